// RUN: pare-opt %s --place-transfers --remarks-filter=place-transfers --rc-insert --rc-verify \
// RUN:   -o /dev/null 2>&1 | FileCheck %s

!Line = memref<?xindex>

func.func private @implicit(%a: !Line, %n: index) attributes {rc.implicit} {
  %array = rc.array.new %n, %n : !rc.array<index>
  offload.launch (%i) in (%n) writes(%a[%n][%n] : !Line) {}
  return
}

func.func @weak(%a: !Line, %n: index) attributes {llvm.linkage = #llvm.linkage<weak>} {
  offload.launch (%i) in (%n) writes(%a[%n][%n] : !Line) {}
  return
}

func.func @steps(%a: !Line, %n: index) {
  affine.for %step = 0 to %n {
    // CHECK-DAG: :[[@LINE+1]]:5: remark: {{.*}} only one of it and its caller has counts
    func.call @implicit(%a, %n) : (!Line, index) -> ()
    // CHECK-DAG: :[[@LINE+1]]:5: remark: {{.*}} the linker may replace it
    func.call @weak(%a, %n) : (!Line, index) -> ()
  }
  return
}
