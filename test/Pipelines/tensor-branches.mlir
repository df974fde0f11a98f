// Upstream's deallocation refuses these functions.

// RUN: %limited pare run -O0 %s | FileCheck %s
// RUN: %limited pare run %s | FileCheck %s
// RUN: pare-opt %s --pare-to-loops --verify-diagnostics -o /dev/null

// UNSUPPORTED: sanitizer
// RUN: pare build %s --threads=1 --emit=obj -o %t.o
// RUN: %cc %t.o %S/Inputs/count_buffers.c %pare_lib/libPareRuntime.a -lm -o %t \
// RUN:   -Wl,--wrap=_mlir_memref_to_llvm_alloc,--wrap=_mlir_memref_to_llvm_free
// RUN: %limited %t | FileCheck %s --check-prefixes=CHECK,COUNT

!Tensor = tensor<?xindex>

func.func private @show(%a: !Tensor) attributes {no_inline} {
  %c1 = arith.constant 1 : index
  %x = tensor.extract %a[%c1] : !Tensor
  vector.print %x : index
  return
}

// One buffer lasts for the function, and one for an iteration.
func.func private @looping(%a: !Tensor, %n: index) -> !Tensor attributes {no_inline} {
  %c1 = arith.constant 1 : index
  %twice = arith.addi %a, %a : !Tensor
  cf.br ^next(%c1 : index)
^next(%i: index):
  %counter = tensor.splat %i[%n] : !Tensor
  call @show(%counter) : (!Tensor) -> ()
  %j = arith.addi %i, %c1 : index
  %more = arith.cmpi ult, %j, %n : index
  cf.cond_br %more, ^next(%j : index), ^done
^done:
  return %twice : !Tensor
}

// The caller frees the result, which must not be the argument.
func.func private @switching(%a: !Tensor, %key: i32, %n: index) -> !Tensor attributes {no_inline} {
  cf.switch %key : i32, [default: ^join(%a : !Tensor), 1: ^make]
^make:
  // expected-warning @below {{the buffer of this tensor is never freed}}
  %new = tensor.splat %n[%n] : !Tensor
  cf.br ^join(%new : !Tensor)
^join(%result: !Tensor):
  return %result : !Tensor
}

// Blocks that look alike must not become one, which the switch would then name twice.
func.func private @pick(%a: !Tensor, %b: !Tensor, %key: i32) -> !Tensor attributes {no_inline} {
  cf.switch %key : i32, [default: ^first, 1: ^second]
^first:
  return %a : !Tensor
^second:
  return %b : !Tensor
}

!Buffer = memref<?xindex>
func.func private @same(%m: !Buffer) -> !Buffer attributes {no_inline} { return %m : !Buffer }
func.func private @drop(%m: !Buffer) attributes {no_inline} {
  memref.dealloc %m : !Buffer
  return
}

// The program takes over the first two buffers, and gives the tensor the third.
func.func private @exchange(%n: index) -> !Buffer attributes {no_inline} {
  %a = tensor.splat %n[%n] : !Tensor
  %first = bufferization.to_buffer %a : !Tensor to !Buffer
  %kept = call @same(%first) : (!Buffer) -> !Buffer
  %b = tensor.empty(%n) : !Tensor
  %second = bufferization.to_buffer %b : !Tensor to !Buffer
  call @drop(%second) : (!Buffer) -> ()
  %third = memref.alloc(%n) : !Buffer
  %c = bufferization.to_tensor %third restrict writable : !Buffer to !Tensor
  bufferization.dealloc_tensor %c : !Tensor
  return %kept : !Buffer
}

func.func @main() {
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %fives = tensor.splat %c5[%c3] : !Tensor
  //      CHECK: 1
  // CHECK-NEXT: 2
  // CHECK-NEXT: 10
  %tens = call @looping(%fives, %c3) : (!Tensor, index) -> !Tensor
  call @show(%tens) : (!Tensor) -> ()
  // CHECK-NEXT: 10
  %same = call @switching(%tens, %zero, %c3) : (!Tensor, i32, index) -> !Tensor
  call @show(%same) : (!Tensor) -> ()
  // CHECK-NEXT: 3
  %other = call @switching(%fives, %one, %c3) : (!Tensor, i32, index) -> !Tensor
  call @show(%other) : (!Tensor) -> ()
  // CHECK-NEXT: 10
  %picked = call @pick(%fives, %tens, %one) : (!Tensor, !Tensor, i32) -> !Tensor
  call @show(%picked) : (!Tensor) -> ()
  // CHECK-NEXT: 5
  %kept = call @exchange(%c5) : (index) -> !Buffer
  %x = memref.load %kept[%c3] : !Buffer
  vector.print %x : index
  memref.dealloc %kept : !Buffer
  // Freed once, though the program does so too.
  %buffer = bufferization.to_buffer %other : !Tensor to memref<?xindex>
  memref.dealloc %buffer : memref<?xindex>
  return
}
// COUNT-NEXT: allocated, 1 left
