// Upstream's conversions pass over blocks that nothing reaches.
// RUN: %limited pare run -O0 %s | FileCheck %s

func.func @stranded(%x: index) -> index {
  return %x : index
^never:
  %twice = arith.addi %x, %x : index
  return %twice : index
}

// Such blocks appear only as the loop is lowered.
func.func @cut_off(%n: index) {
  affine.for %i = 0 to %n {
    scf.execute_region {
      ub.unreachable
    }
    vector.print %i : index
  }
  return
}

func.func @main() {
  %zero = arith.constant 0 : index
  call @cut_off(%zero) : (index) -> ()
  // CHECK: 0
  %same = call @stranded(%zero) : (index) -> index
  vector.print %same : index
  return
}
