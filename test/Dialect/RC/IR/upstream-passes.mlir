// RUN: pare-opt --cse --canonicalize --loop-invariant-code-motion --control-flow-sink %s \
// RUN:   | FileCheck %s
// RUN: pare-opt --inline %s | FileCheck %s --check-prefix=INLINE
// RUN: pare-opt --int-range-optimizations %s | FileCheck %s --check-prefix=RANGE

// CHECK-LABEL: func @neither_merged_nor_hoisted
// CHECK: scf.for
// CHECK-COUNT-2: rc.array.new
// CHECK-COUNT-2: rc.retain
// CHECK-COUNT-2: rc.array.mutable_view
// CHECK-COUNT-4: rc.release
func.func @neither_merged_nor_hoisted(%a: !rc.array<f32>, %n: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %b = rc.array.new %n, %x : !rc.array<f32>
    %c = rc.array.new %n, %x : !rc.array<f32>
    rc.retain %a : !rc.array<f32>
    rc.retain %a : !rc.array<f32>
    %d, %v = rc.array.mutable_view %a : !rc.array<f32>
    %e, %w = rc.array.mutable_view %a : !rc.array<f32>
    rc.release %b : !rc.array<f32>
    rc.release %c : !rc.array<f32>
    rc.release %d : !rc.array<f32>
    rc.release %e : !rc.array<f32>
  }
  return
}

// CHECK-LABEL: func @length_stays_above_release
// CHECK: rc.array.length
// CHECK-NEXT: rc.release
func.func @length_stays_above_release(%a: !rc.array<f32> {rc.owned}, %c: i1) {
  %n = rc.array.length %a : !rc.array<f32>
  rc.release %a : !rc.array<f32>
  scf.if %c {
    vector.print %n : index
  }
  return
}

// The callee's release moves into the caller, whose parameter stays borrowed.
// INLINE-LABEL: func @inlines_a_consumer(%{{.*}}: !rc.array<f32>, %{{.*}}: i1)
// INLINE-NEXT: rc.retain
// INLINE-NEXT: rc.array.length
// INLINE-NEXT: rc.release
func.func @inlines_a_consumer(%a: !rc.array<f32>, %c: i1) {
  rc.retain %a : !rc.array<f32>
  call @length_stays_above_release(%a, %c) : (!rc.array<f32>, i1) -> ()
  return
}

// RANGE-LABEL: func @length_is_not_negative
// RANGE: %[[TRUE:.*]] = arith.constant true
// RANGE: return %[[TRUE]]
func.func @length_is_not_negative(%a: !rc.array<f32>) -> i1 {
  %c0 = arith.constant 0 : index
  %n = rc.array.length %a : !rc.array<f32>
  %valid = arith.cmpi sge, %n, %c0 : index
  return %valid : i1
}
