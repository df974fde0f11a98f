// An address that comes back from a callee, even as an integer, is good while its array is lent or
// held. Inlining, placing the counts anew and making loops may not end that. The arrays are so large
// that freeing unmaps them.

// RUN: %limited pare run -O0 %s | FileCheck %s --match-full-lines
// RUN: %limited pare run %s | FileCheck %s --match-full-lines
//      CHECK: 1
// CHECK-NEXT: 2
// CHECK-NEXT: 3
// CHECK-NEXT: 3
// CHECK-NEXT: 3
// CHECK-NEXT: 2
// CHECK-NEXT: 1

!Array = !rc.array<i64>

func.func private @inner(%view: memref<?xi64>) -> index attributes {no_inline} {
  %address = memref.extract_aligned_pointer_as_index %view : memref<?xi64> -> index
  return %address : index
}

func.func private @address(%view: memref<?xi64>) -> index attributes {no_inline} {
  %address = call @inner(%view) : (memref<?xi64>) -> index
  return %address : index
}

func.func private @show(%address: index) attributes {no_inline} {
  %number = arith.index_cast %address : index to i64
  %pointer = llvm.inttoptr %number : i64 to !llvm.ptr
  %x = llvm.load volatile %pointer : !llvm.ptr -> i64
  vector.print %x : i64
  return
}

func.func private @make(%x: i64) -> !Array attributes {no_inline, rc.implicit} {
  %n = arith.constant 10000000 : index
  %a = rc.array.new %n, %x : !Array
  return %a : !Array
}

func.func private @lent_view(%view: memref<?xi64>) {
  %address = call @address(%view) : (memref<?xi64>) -> index
  call @show(%address) : (index) -> ()
  return
}

func.func private @lent_array(%a: !Array) attributes {rc.implicit} {
  %view = rc.array.view %a : !Array
  %address = call @address(%view) : (memref<?xi64>) -> index
  call @show(%address) : (index) -> ()
  return
}

func.func private @held(%x: i64) attributes {no_inline} {
  %a = call @make(%x) : (i64) -> !Array
  %view = rc.array.view %a : !Array
  %address = call @address(%view) : (memref<?xi64>) -> index
  call @show(%address) : (index) -> ()
  rc.release %a : !Array
  return
}

func.func private @by_pointer(%x: i64, %find: (memref<?xi64>) -> index) attributes {no_inline} {
  %a = call @make(%x) : (i64) -> !Array
  %view = rc.array.view %a : !Array
  %address = call_indirect %find(%view) : (memref<?xi64>) -> index
  call @show(%address) : (index) -> ()
  rc.release %a : !Array
  return
}

func.func private @put(%view: memref<?xi64>, %slot: memref<index>) attributes {no_inline} {
  %address = memref.extract_aligned_pointer_as_index %view : memref<?xi64> -> index
  memref.store %address, %slot[] : memref<index>
  return
}

func.func private @by_slot(%x: i64) attributes {no_inline} {
  %slot = memref.alloca() : memref<index>
  %a = call @make(%x) : (i64) -> !Array
  %view = rc.array.view %a : !Array
  call @put(%view, %slot) : (memref<?xi64>, memref<index>) -> ()
  %address = memref.load %slot[] : memref<index>
  call @show(%address) : (index) -> ()
  rc.release %a : !Array
  return
}

// Each level reads the array of the one above.
func.func private @descend(%x: i64, %above: index) attributes {no_inline} {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %null = arith.constant 0 : index
  %has = arith.cmpi ne, %above, %null : index
  scf.if %has {
    func.call @show(%above) : (index) -> ()
  }
  %more = arith.cmpi ne, %x, %zero : i64
  scf.if %more {
    %a = func.call @make(%x) : (i64) -> !Array
    %view = rc.array.view %a : !Array
    %address = func.call @address(%view) : (memref<?xi64>) -> index
    %less = arith.subi %x, %one : i64
    func.call @descend(%less, %address) : (i64, index) -> ()
    rc.release %a : !Array
  }
  return
}

func.func @main() attributes {rc.implicit} {
  %one = arith.constant 1 : i64
  %two = arith.constant 2 : i64
  %three = arith.constant 3 : i64
  %a = call @make(%one) : (i64) -> !Array
  %view = rc.array.view %a : !Array
  call @lent_view(%view) : (memref<?xi64>) -> ()
  %b = call @make(%two) : (i64) -> !Array
  call @lent_array(%b) : (!Array) -> ()
  call @held(%three) : (i64) -> ()
  %find = func.constant @inner : (memref<?xi64>) -> index
  call @by_pointer(%three, %find) : (i64, (memref<?xi64>) -> index) -> ()
  call @by_slot(%three) : (i64) -> ()
  %null = arith.constant 0 : index
  call @descend(%two, %null) : (i64, index) -> ()
  return
}
