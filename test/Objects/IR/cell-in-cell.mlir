// A cell that is the content of another is no variable.

// RUN: pare-opt %s --canonicalize | FileCheck %s
// CHECK:      %[[INNER:.+]] = rc.cell.new
// CHECK-NEXT: rc.cell.set %arg0, %[[INNER]]
func.func @nest(%outer: !rc.cell<!rc.cell<f64>>, %x: f64) attributes {rc.implicit} {
  %inner = rc.cell.new %x : !rc.cell<f64>
  rc.cell.set %outer, %inner : !rc.cell<!rc.cell<f64>>
  return
}
