// RUN: pare-opt --convert-rc-to-llvm --verify-diagnostics %s

// expected-error @below {{has a name that the lowering of 'rc.release' needs}}
func.func private @pare_rc_free(i32)

func.func @drop(%a: !rc.array<f32> {rc.owned}) {
  // expected-error @below {{failed to legalize}}
  rc.release %a : !rc.array<f32>
  return
}
