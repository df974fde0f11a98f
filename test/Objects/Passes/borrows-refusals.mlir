// Counts that cannot be placed anew stay, and so do the signatures they rely on.

// RUN: pare-opt %s --allow-unregistered-dialect -o %t.before
// RUN: pare-opt %s --allow-unregistered-dialect --rc-infer-borrows -o %t.after \
// RUN:   --remarks-filter=rc-infer-borrows 2>&1 | FileCheck %s
// RUN: diff %t.before %t.after

rc.type @Box { Of(i64) }
!Box = !rc.ref<@Box>

func.func private @declared(!Box {rc.owned})

func.func private @callee(%box: !Box {rc.owned}) attributes {rc.implicit} {
  return
}

// CHECK: Function=leaks {{.*}}its counts cannot be placed anew, so it and its callees keep their signatures
func.func private @leaks(%box: !Box {rc.owned}) {
  rc.retain %box : !Box
  call @callee(%box) : (!Box) -> ()
  return
}

// CHECK: Function=precise {{.*}}cannot be placed anew
func.func private @precise(%box: !Box {rc.owned}) {
  rc.release precise %box : !Box
  return
}

// CHECK: Function=unpacks {{.*}}cannot be placed anew
func.func private @unpacks(%box: !Box {rc.owned}) {
  rc.unpack %box as @Of : !Box
  return
}

// CHECK: Function=on_stack {{.*}}cannot be placed anew
func.func private @on_stack(%unused: !Box {rc.owned}, %x: i64) {
  rc.release %unused : !Box
  %box = rc.new @Box::@Of(%x : i64) {on_stack}
  rc.release %box : !Box
  return
}

// CHECK: Function=unknown_user {{.*}}cannot be placed anew
func.func private @unknown_user(%box: !Box {rc.owned}) {
  "test.unknown"(%box) : (!Box) -> ()
  rc.release %box : !Box
  return
}

"test.table"() {entry = @named_elsewhere} : () -> ()

func.func private @named_elsewhere(%box: !Box {rc.owned}) attributes {rc.implicit} {
  return
}
