// An object retains its foreign fields, lends them, and releases them at its end.

// RUN: %cc -c -fPIC %S/Inputs/counting.c -o %t.o
// RUN: %each_way %s %t.o | FileCheck %s --match-full-lines

#handles = #rc.runtime<{retain = @retainHandle, release = @releaseHandle}>
!Handle = !rc.foreign<#handles>

rc.type @Wrapper { None, One(!Handle), Raw(!llvm.ptr), Two(!Handle, !Handle) }
rc.type @Owner finalizer @finalize { Owner(!Handle, !rc.ref<@Wrapper>, i8, !Handle) }
!Wrapper = !rc.ref<@Wrapper>
!Owner = !rc.ref<@Owner>

func.func private @makeHandle() -> !llvm.ptr
func.func private @retainHandle(!llvm.ptr)
func.func private @releaseHandle(!llvm.ptr)
func.func private @printHandle(!llvm.ptr)

func.func private @wrap_new() -> !Wrapper attributes {rc.implicit} {
  %handle = call @makeHandle() : () -> !llvm.ptr
  %wrapper = rc.new @Wrapper::@One(%handle : !llvm.ptr)
  call @releaseHandle(%handle) : (!llvm.ptr) -> ()
  return %wrapper : !Wrapper
}

// The use of the field keeps the wrapper alive.
// CHECK-LABEL: lent
// CHECK-NEXT: handle 1, count 1
// CHECK-NEXT: destroy 1
// CHECK-NEXT: end
func.func @lent() attributes {rc.implicit} {
  vector.print str "lent\n"
  %wrapper = call @wrap_new() : () -> !Wrapper
  %handle = rc.field %wrapper as @One[0] : !Wrapper -> !llvm.ptr
  call @printHandle(%handle) : (!llvm.ptr) -> ()
  vector.print str "end\n"
  return
}

func.func @double(%wrapper: !Wrapper {rc.owned}) -> !Wrapper attributes {rc.implicit, no_inline} {
  %r = rc.match %wrapper : !Wrapper -> !Wrapper
  case @One(%handle: !llvm.ptr) {
    %two = rc.new @Wrapper::@Two(%handle, %handle : !llvm.ptr, !llvm.ptr)
    rc.yield %two : !Wrapper
  }
  default { rc.yield %wrapper : !Wrapper }
  return %r : !Wrapper
}

// The new object has its references before the old one gives up its own.
// CHECK-LABEL: moved
// CHECK-NEXT: handle 2, count 2
// CHECK-NEXT: destroy 2
func.func @moved() attributes {rc.implicit} {
  vector.print str "moved\n"
  %one = call @wrap_new() : () -> !Wrapper
  %two = call @double(%one) : (!Wrapper) -> !Wrapper
  %handle = rc.field %two as @Two[1] : !Wrapper -> !llvm.ptr
  call @printHandle(%handle) : (!llvm.ptr) -> ()
  return
}

// A raw pointer is not counted, even in a type with foreign fields.
// CHECK-LABEL: raw
// CHECK-NEXT: handle 3, count 1
// CHECK-NEXT: handle 3, count 1
func.func @raw() attributes {rc.implicit} {
  vector.print str "raw\n"
  %handle = call @makeHandle() : () -> !llvm.ptr
  %raw = rc.new @Wrapper::@Raw(%handle : !llvm.ptr)
  call @printHandle(%handle) : (!llvm.ptr) -> ()
  rc.keep_alive %raw : !Wrapper
  %null = llvm.mlir.zero : !llvm.ptr
  %nothing = rc.new @Wrapper::@One(%null : !llvm.ptr)
  call @printHandle(%handle) : (!llvm.ptr) -> ()
  return
}

func.func private @finalize(%owner: !Owner) attributes {rc.implicit} {
  %last = rc.field %owner as @Owner[3] : !Owner -> !llvm.ptr
  call @printHandle(%last) : (!llvm.ptr) -> ()
  return
}

// The finalizer, then the foreign fields from the last, then the references.
// CHECK-LABEL: order
// CHECK-NEXT: handle 6, count 1
// CHECK-NEXT: destroy 6
// CHECK-NEXT: destroy 4
// CHECK-NEXT: destroy 5
// CHECK-NOT: destroy
func.func @order() attributes {rc.implicit} {
  vector.print str "order\n"
  %byte = arith.constant 0 : i8
  %first = call @makeHandle() : () -> !llvm.ptr
  %wrapper = call @wrap_new() : () -> !Wrapper
  %last = call @makeHandle() : () -> !llvm.ptr
  %owner = rc.new @Owner::@Owner(%first, %wrapper, %byte, %last : !llvm.ptr, !Wrapper, i8, !llvm.ptr)
  call @releaseHandle(%first) : (!llvm.ptr) -> ()
  call @releaseHandle(%last) : (!llvm.ptr) -> ()
  rc.keep_alive %owner : !Owner
  return
}

func.func @main() {
  call @lent() : () -> ()
  call @moved() : () -> ()
  call @raw() : () -> ()
  call @order() : () -> ()
  return
}
