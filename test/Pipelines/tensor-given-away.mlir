// Each buffer is freed once, whether a callee takes it over or only hands it back.

// UNSUPPORTED: sanitizer
// DEFINE: %{count} = %cc %t.o %S/Inputs/count_buffers.c %pare_lib/libPareRuntime.a -lm -o %t \
// DEFINE:   -Wl,--wrap=_mlir_memref_to_llvm_alloc,--wrap=_mlir_memref_to_llvm_free \
// DEFINE:   && %limited %t | FileCheck %s
// RUN: pare build %s -O0 --emit=obj -o %t.o && %{count}
// RUN: pare build %s --threads=1 --emit=obj -o %t.o && %{count}

// CHECK-COUNT-7: 5
// CHECK-NEXT: allocated, 0 left

!Tensor = tensor<?xindex>
!Buffer = memref<?xindex>

func.func private @drop(%m: !Buffer) attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %x = memref.load %m[%c0] : !Buffer
  vector.print %x : index
  memref.dealloc %m : !Buffer
  return
}

func.func private @ping(%m: !Buffer, %n: index) attributes {no_inline} {
  %c1 = arith.constant 1 : index
  %done = arith.cmpi eq, %n, %c1 : index
  scf.if %done {
    func.call @drop(%m) : (!Buffer) -> ()
  } else {
    %less = arith.subi %n, %c1 : index
    func.call @pong(%m, %less) : (!Buffer, index) -> ()
  }
  return
}

func.func private @pong(%m: !Buffer, %n: index) attributes {no_inline} {
  call @ping(%m, %n) : (!Buffer, index) -> ()
  return
}

func.func private @through_recursion(%n: index) attributes {no_inline} {
  %a = tensor.splat %n[%n] : !Tensor
  %b = tensor.splat %n[%n] : !Tensor
  %first = bufferization.to_buffer %a : !Tensor to !Buffer
  %second = bufferization.to_buffer %b : !Tensor to !Buffer
  call @ping(%first, %n) : (!Buffer, index) -> ()
  call @pong(%second, %n) : (!Buffer, index) -> ()
  return
}

func.func private @through_pointer(%n: index, %sink: (!Buffer) -> ()) attributes {no_inline} {
  %a = tensor.splat %n[%n] : !Tensor
  %m = bufferization.to_buffer %a : !Tensor to !Buffer
  call_indirect %sink(%m) : (!Buffer) -> ()
  return
}

func.func private @sometimes(%n: index, %gives: i1) attributes {no_inline} {
  %a = tensor.splat %n[%n] : !Tensor
  %m = bufferization.to_buffer %a : !Tensor to !Buffer
  scf.if %gives {
    func.call @drop(%m) : (!Buffer) -> ()
  } else {
    vector.print %n : index
    memref.dealloc %m : !Buffer
  }
  return
}

func.func private @measure(%m: !Buffer) -> (!Buffer, index) attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %size = memref.dim %m, %c0 : !Buffer
  return %m, %size : !Buffer, index
}

func.func private @only_lent(%n: index) -> (!Tensor, index) attributes {no_inline} {
  %a = tensor.splat %n[%n] : !Tensor
  %m = bufferization.to_buffer %a : !Tensor to !Buffer
  %same, %size = call @measure(%m) : (!Buffer) -> (!Buffer, index)
  %b = bufferization.to_tensor %same restrict : !Buffer to !Tensor
  return %b, %size : !Tensor, index
}

func.func @main() {
  %n = arith.constant 5 : index
  %c0 = arith.constant 0 : index
  %true = arith.constant true
  %false = arith.constant false
  %drop = func.constant @drop : (!Buffer) -> ()
  call @through_recursion(%n) : (index) -> ()
  call @through_pointer(%n, %drop) : (index, (!Buffer) -> ()) -> ()
  call @sometimes(%n, %true) : (index, i1) -> ()
  call @sometimes(%n, %false) : (index, i1) -> ()
  %b, %size = call @only_lent(%n) : (index) -> (!Tensor, index)
  %x = tensor.extract %b[%c0] : !Tensor
  vector.print %x : index
  vector.print %size : index
  return
}
