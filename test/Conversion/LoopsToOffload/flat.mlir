// Launches name a flat buffer itself, so nests that see different rows in it share its copy.

// RUN: pare-opt %s --convert-loops-to-offload=threshold=0 --remarks-filter=.*offload -o %t.mlir 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK
// RUN: FileCheck %s < %t.mlir
// RUN: %limited pare run -O0 %s > %t.expected
// RUN: %if opencl %{ %limited pare run --target=opencl --offload-threshold=0 --stats %s 2> %t.stats \
// RUN:   | diff %t.expected - && FileCheck %s --check-prefix=STATS < %t.stats %}

// Each array of 64 bytes moves at most once each way.
// STATS: bytes to device: {{([0-9]?[0-9]|1[01][0-9]|12[0-8])$}}
// STATS: bytes from device: {{([0-9]?[0-9]|1[01][0-9]|12[0-8])$}}
// STATS: nests on device: 40
// STATS: nests on host out of range: 0

// The copy would leave its row in a model of the whole, so each nest gets its own.
// REMARK: it takes a buffer for one row here, and for several elsewhere
// CHECK-LABEL: func @steps
// CHECK-SAME: (%[[A:[a-z0-9]+]]: memref<?xi32>, %[[B:[a-z0-9]+]]: memref<?xi32>
// CHECK: offload.launch (%{{[a-z0-9]+}}, %{{[a-z0-9]+}}) in {{.*}} reads(%[[A]][{{.*}} writes(%[[B]][
// CHECK: offload.launch (%{{[a-z0-9]+}}) in {{.*}} reads(%[[B]][{{.*}} writes(%[[A]][
func.func @steps(%a: memref<?xi32>, %b: memref<?xi32>, %n: index) attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c20 = arith.constant 20 : index
  %last = arith.subi %n, %c1 : index
  %all = arith.muli %n, %n : index
  scf.for %step = %c0 to %c20 step %c1 {
    scf.for %i = %c1 to %n step %c1 {
      scf.for %j = %c0 to %last step %c1 {
        %row = arith.muli %i, %n : index
        %here = arith.addi %row, %j : index
        %above = arith.subi %here, %n : index
        %right = arith.addi %here, %c1 : index
        %x = memref.load %a[%above] : memref<?xi32>
        %y = memref.load %a[%right] : memref<?xi32>
        %sum = arith.addi %x, %y : i32
        memref.store %sum, %b[%here] : memref<?xi32>
      }
    }
    scf.for %k = %c0 to %all step %c1 {
      %x = memref.load %b[%k] : memref<?xi32>
      memref.store %x, %a[%k] : memref<?xi32>
    }
  }
  return
}

memref.global "private" @a : memref<16xi32> = dense<[3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 3]>
memref.global "private" @b : memref<16xi32> = dense<[2, 7, 1, 8, 2, 8, 1, 8, 2, 8, 4, 5, 9, 0, 4, 5]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %n = arith.constant 4 : index
  %0 = memref.get_global @a : memref<16xi32>
  %1 = memref.get_global @b : memref<16xi32>
  %a = memref.cast %0 : memref<16xi32> to memref<?xi32>
  %b = memref.cast %1 : memref<16xi32> to memref<?xi32>
  call @steps(%a, %b, %n) : (memref<?xi32>, memref<?xi32>, index) -> ()
  %result = vector.load %0[%c0] : memref<16xi32>, vector<16xi32>
  vector.print %result : vector<16xi32>
  return
}
