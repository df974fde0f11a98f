// RUN: pare-opt %s --hoist-checks | FileCheck %s --check-prefix=IR
// DEFINE: %{run} = %exits 3 %limited pare run -O0 --unchecked - 2>&1 | FileCheck %s
// RUN: cat %s | %{run}
// RUN: pare-opt %s --hoist-checks | %{run}

// Both ends fail if their flag is set, so no guard could hold.
// IR-LABEL: func @neighbours
//       IR:   %[[FIRST:.*]] = scf.for
//       IR:     cf.assert
//       IR:   {pare.final}
//       IR:   %[[MIDDLE:.*]] = scf.for {{.*}} = %[[FIRST]])
//   IR-NOT:     cf.assert
//       IR:   %[[LAST:.*]] = scf.for {{.*}} = %[[MIDDLE]])
//       IR:     cf.assert
//       IR:   {pare.final}
//       IR:   return %[[LAST]]
func.func @neighbours(%flags: memref<?xi8>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %flags, %c0 : memref<?xi8>
  %total = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %c0) -> index {
    %byte = memref.load %flags[%i] : memref<?xi8>
    %flag = arith.trunci %byte : i8 to i1
    %next = scf.if %flag -> index {
      %left = arith.subi %i, %c1 : index
      %has_left = arith.cmpi ult, %left, %n : index
      cf.assert %has_left, "no left neighbour"
      %right = arith.addi %i, %c1 : index
      %has_right = arith.cmpi ult, %right, %n : index
      cf.assert %has_right, "no right neighbour"
      %added = arith.addi %sum, %i : index
      scf.yield %added : index
    } else {
      scf.yield %sum : index
    }
    scf.yield %next : index
  }
  return %total : index
}

// Only the last iteration fails, so there is no loop ahead of the main one.
// IR-LABEL: func @off_by_one
//       IR:   affine.for
//   IR-NOT:     cf.assert
//       IR:   affine.for
//       IR:     cf.assert
//       IR:   {pare.final}
func.func @off_by_one(%n: index) {
  affine.for %i = 0 to %n {
    vector.print %i : index
    %next = affine.apply affine_map<(i) -> (i + 1)>(%i)
    %inside = arith.cmpi slt, %next, %n : index
    cf.assert %inside, "one too far"
  }
  return
}

memref.global @flags : memref<6xi8> = dense<[0, 1, 0, 1, 1, 0]>

func.func @main() {
  %all = memref.get_global @flags : memref<6xi8>
  %flags = memref.cast %all : memref<6xi8> to memref<?xi8>
  %sum = func.call @neighbours(%flags) : (memref<?xi8>) -> index
  // CHECK: 8
  vector.print %sum : index
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  func.call @off_by_one(%c0) : (index) -> ()
  // CHECK-NEXT: 0
  // CHECK-NEXT: 1
  // CHECK-NEXT: 2
  // CHECK-NEXT: check failed: one too far
  func.call @off_by_one(%c3) : (index) -> ()
  return
}
