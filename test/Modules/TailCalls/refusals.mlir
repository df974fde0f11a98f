// RUN: pare-opt %s --split-input-file --verify-diagnostics --pare-to-llvm -o /dev/null

// The verdict is the same when optimizing, which could remove most obstacles.
// RUN: pare-opt %s --split-input-file --verify-diagnostics --pare-optimize --pare-to-llvm -o /dev/null

func.func private @next(i64) -> i64

func.func @op_follows(%x: i64) -> i64 {
  // expected-error @below {{this call is marked 'pare.musttail', but control does not run from it straight to a return of its results}}
  %r = call @next(%x) {pare.musttail} : (i64) -> i64
  %dead = arith.addi %r, %r : i64
  return %r : i64
}

// -----

func.func private @next(i64) -> i64

func.func @returns_another_value(%x: i64) -> i64 {
  // expected-error @below {{control does not run from it straight to a return}}
  %r = call @next(%x) {pare.musttail} : (i64) -> i64
  return %x : i64
}

// -----

func.func private @next(i64) -> i64

func.func @drops_result(%x: i64) {
  // expected-error @below {{control does not run from it straight to a return}}
  %r = call @next(%x) {pare.musttail} : (i64) -> i64
  return
}

// -----

func.func private @next() -> (i64, i64)

func.func @swaps_results() -> (i64, i64) {
  // expected-error @below {{control does not run from it straight to a return}}
  %a, %b = call @next() {pare.musttail} : () -> (i64, i64)
  return %b, %a : i64, i64
}

// -----

func.func private @next()

func.func @in_loop() {
  affine.for %i = 0 to 1 {
    // expected-error @below {{control does not run from it straight to a return}}
    func.call @next() {pare.musttail} : () -> ()
  }
  return
}

// -----

func.func private @next()

func.func @in_while(%again: i1) {
  scf.while : () -> () {
    scf.condition(%again)
  } do {
    // expected-error @below {{control does not run from it straight to a return}}
    func.call @next() {pare.musttail} : () -> ()
    scf.yield
  }
  return
}

// -----

func.func private @next()

func.func @conditional_branch(%c: i1) {
  // expected-error @below {{control does not run from it straight to a return}}
  call @next() {pare.musttail} : () -> ()
  cf.cond_br %c, ^exit, ^exit
^exit:
  return
}

// -----

func.func private @next()

func.func @never_returns() {
  // expected-error @below {{control does not run from it straight to a return}}
  call @next() {pare.musttail} : () -> ()
  cf.br ^spin
^spin:
  cf.br ^spin
}

// -----

func.func @kept_alive(%f: !rc.closure<() -> ()>) attributes {rc.implicit} {
  // expected-error @below {{control does not run from it straight to a return}}
  rc.apply %f() {pare.musttail} : !rc.closure<() -> ()>
  rc.keep_alive %f : !rc.closure<() -> ()>
  return
}

// -----

func.func private @next(memref<4xf32>)

func.func @stack_buffer() {
  %buffer = memref.alloca() : memref<4xf32>
  // expected-error @below {{it passes a memref that is no parameter of its function}}
  call @next(%buffer) {pare.musttail} : (memref<4xf32>) -> ()
  return
}

// -----

func.func private @next(memref<?xf32>)

func.func @view(%a: !rc.array<f32> {rc.owned}) attributes {rc.implicit} {
  %view = rc.array.view %a : !rc.array<f32>
  // expected-error @below {{it passes a memref that is no parameter of its function}}
  call @next(%view) {pare.musttail} : (memref<?xf32>) -> ()
  return
}

// -----

func.func private @next() -> memref<*xf32>

func.func @unranked_result() -> memref<*xf32> {
  // expected-error @below {{its caller has to copy the unranked memref that it returns}}
  %r = call @next() {pare.musttail} : () -> memref<*xf32>
  return %r : memref<*xf32>
}

// -----

func.func private @next(!llvm.ptr)

func.func @stack_slot(%n: i64) {
  %slot = llvm.alloca %n x i8 : (i64) -> !llvm.ptr
  // expected-error @below {{its function has an 'llvm.alloca'}}
  call @next(%slot) {pare.musttail} : (!llvm.ptr) -> ()
  return
}

// -----

func.func @has_counts(%f: !rc.closure<() -> ()>) {
  // expected-error @below {{its function has references, and is not marked 'rc.implicit'}}
  rc.apply %f() {pare.musttail} : !rc.closure<() -> ()>
  return
}

// -----

func.func private @next()

func.func @in_scope(%n: index) {
  memref.alloca_scope {
    %buffer = memref.alloca(%n) : memref<?xi8>
    func.call @fill(%buffer) : (memref<?xi8>) -> ()
    // expected-error @below {{this call is marked 'pare.musttail', but}}
    func.call @next() {pare.musttail} : () -> ()
  }
  return
}

func.func private @fill(memref<?xi8>)

// -----

// The file would be closed while its descriptor is in use.
rc.type @File finalizer @close_file { File(i32) }
func.func private @close_file(!rc.ref<@File>)
func.func private @next(i32)

func.func @field_of_resource(%file: !rc.ref<@File>) attributes {rc.implicit} {
  %descriptor = rc.field %file as @File[0] : !rc.ref<@File> -> i32
  // expected-error @below {{this call is marked 'pare.musttail', but}}
  call @next(%descriptor) {pare.musttail} : (i32) -> ()
  return
}

// -----

func.func private @next()

llvm.func @other_function() {
  // expected-error @below {{it is no 'func.call' or 'rc.apply' in a 'func.func'}}
  func.call @next() {pare.musttail} : () -> ()
  llvm.return
}

// -----

func.func @through_pointer(%f: () -> ()) {
  // expected-error @below {{it is no 'func.call' or 'rc.apply' in a 'func.func'}}
  call_indirect %f() {pare.musttail} : () -> ()
  return
}

// -----

func.func private @next()
func.func private @rival.tail()

// expected-error @below {{has marked tail calls, and needs the name @rival.tail for them}}
func.func @rival() {
  call @next() {pare.musttail} : () -> ()
  return
}
