// RUN: %limited pare run -O0 %s | FileCheck %s
// RUN: %limited pare run %s | FileCheck %s

// Every buffer is freed, and once.
// UNSUPPORTED: sanitizer
// RUN: pare build %s --threads=1 --emit=obj -o %t.o
// RUN: %cc %t.o %S/Inputs/count_buffers.c %pare_lib/libPareRuntime.a -lm -o %t \
// RUN:   -Wl,--wrap=_mlir_memref_to_llvm_alloc,--wrap=_mlir_memref_to_llvm_free
// RUN: %limited %t | FileCheck %s --check-prefixes=CHECK,COUNT

// RUN: pare-opt %s --pare-to-loops | FileCheck %s --check-prefix=IR

!Tensor = tensor<?xi64>
!Buffer = memref<?xi64>

// A caller from outside frees both results.
// IR-LABEL: func @doubled_twice
//       IR:   %[[FIRST:.*]] = memref.alloc
//       IR:   memref.copy %[[FIRST]], %[[SECOND:.*]] :
//       IR:   return %[[FIRST]], %[[SECOND]]
func.func @doubled_twice(%a: !Tensor) -> (!Tensor, !Tensor) {
  %sum = arith.addi %a, %a : !Tensor
  return %sum, %sum : !Tensor, !Tensor
}

func.func private @pick_twice(%first: i1, %a: !Tensor, %b: !Tensor) -> (!Tensor, !Tensor) {
  %picked = arith.select %first, %a, %b : !Tensor
  return %picked, %picked : !Tensor, !Tensor
}

func.func private @shifted(%a: !Tensor, %n: index) -> !Tensor {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %isDone = arith.cmpi eq, %n, %c0 : index
  %result = scf.if %isDone -> !Tensor {
    scf.yield %a : !Tensor
  } else {
    %less = arith.subi %n, %c1 : index
    %sum = arith.addi %a, %a : !Tensor
    %rest = func.call @shifted(%sum, %less) : (!Tensor, index) -> !Tensor
    scf.yield %rest : !Tensor
  }
  return %result : !Tensor
}

func.func private @part(%a: !Tensor) -> tensor<2xi64> {
  %sum = arith.addi %a, %a : !Tensor
  %part = tensor.extract_slice %sum[3] [2] [2] : !Tensor to tensor<2xi64>
  return %part : tensor<2xi64>
}

func.func private @as_buffer(%a: !Tensor) -> !Buffer {
  %square = arith.muli %a, %a : !Tensor
  %buffer = bufferization.to_buffer %square : !Tensor to !Buffer
  return %buffer : !Buffer
}

func.func private @show(%a: !Tensor) {
  %c1 = arith.constant 1 : index
  %x = tensor.extract %a[%c1] : !Tensor
  vector.print %x : i64
  return
}

func.func @main() {
  %c1 = arith.constant 1 : index
  %n = arith.constant 10 : index
  %true = arith.constant true
  %seven = arith.constant 7 : i64
  %a = tensor.generate %n {
  ^bb0(%i: index):
    %x = arith.index_cast %i : index to i64
    tensor.yield %x : i64
  } : !Tensor
  %b, %c = func.call @doubled_twice(%a) : (!Tensor) -> (!Tensor, !Tensor)
  %changed = tensor.insert %seven into %b[%c1] : !Tensor
  %p, %q = func.call @pick_twice(%true, %changed, %c) : (i1, !Tensor, !Tensor) -> (!Tensor, !Tensor)
  %shifted = func.call @shifted(%p, %n) : (!Tensor, index) -> !Tensor
  %part = func.call @part(%a) : (!Tensor) -> tensor<2xi64>
  %any = tensor.cast %part : tensor<2xi64> to !Tensor
  %padded = tensor.pad %a low[2] high[1] {
  ^bb0(%i: index):
    tensor.yield %seven : i64
  } : !Tensor to !Tensor
  %joined = tensor.concat dim(0) %a, %c : (!Tensor, !Tensor) -> !Tensor
  //      CHECK: {{^}}2{{$}}
  // CHECK-NEXT: {{^}}7{{$}}
  // CHECK-NEXT: {{^}}7168{{$}}
  // CHECK-NEXT: {{^}}10{{$}}
  // CHECK-NEXT: {{^}}7{{$}}
  // CHECK-NEXT: {{^}}1{{$}}
  func.call @show(%c) : (!Tensor) -> ()
  func.call @show(%q) : (!Tensor) -> ()
  func.call @show(%shifted) : (!Tensor) -> ()
  func.call @show(%any) : (!Tensor) -> ()
  func.call @show(%padded) : (!Tensor) -> ()
  func.call @show(%joined) : (!Tensor) -> ()

  %buffer = func.call @as_buffer(%q) : (!Tensor) -> !Buffer
  %square = memref.load %buffer[%c1] : !Buffer
  // CHECK-NEXT: {{^}}49{{$}}
  vector.print %square : i64
  memref.dealloc %buffer : !Buffer
  // COUNT: {{[1-9][0-9]*}} allocated, 0 left
  return
}
