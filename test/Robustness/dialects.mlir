// RUN: %limited %python %S/Inputs/survive.py %s

// INSIDE:
gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %i, %sy = %i, %sz = %i) {
  affine.for %k = 0 to 64 {
    %x = memref.load %m[%tx] : memref<?xf32>
    memref.store %x, %m[%k] : memref<?xf32>
  }
  gpu.barrier
  gpu.terminator
}

// -----
// INSIDE:
%token, %value = async.execute -> !async.value<index> {
  %x = memref.load %m[%i] : memref<?xf32>
  memref.store %x, %m[%n] : memref<?xf32>
  async.yield %i : index
}
%j = async.await %value : !async.value<index>

// -----
// A wrapper may hold nothing but its loop.
// INSIDE:
omp.parallel {
  omp.wsloop {
    omp.loop_nest (%k) : index = (%i) to (%n) step (%n) {
      %x = memref.load %m[%k] : memref<?xf32>
      memref.store %x, %m[%i] : memref<?xf32>
      omp.yield
    }
  }
  omp.terminator
}

// -----
// INSIDE: %p: memref<i32>, %d: i32
omp.atomic.update %p : memref<i32> {
^bb0(%old: i32):
  %new = arith.divsi %old, %d : i32
  omp.yield(%new : i32)
}
acc.parallel {
  %x = memref.load %m[%i] : memref<?xf32>
  memref.store %x, %m[%n] : memref<?xf32>
  acc.yield
}

// -----
// INSIDE: %a: i32
%s = spirv.IAdd %a, %a : i32
%e = emitc.expression %s : (i32) -> i32 {
  %t = emitc.mul %s, %s : (i32, i32) -> i32
  emitc.yield %t : i32
}
%w = shape.cstr_require %c, "holds"
%j = shape.assuming %w -> index {
  %k = arith.index_cast %e : i32 to index
  %q = arith.divui %k, %i : index
  shape.assuming_yield %q : index
}

// -----
// INSIDE: %p: !llvm.ptr, %one: i64
%slot = llvm.alloca %one x i0 : (i64) -> !llvm.ptr
%x = llvm.load volatile %p : !llvm.ptr -> i64
llvm.store %x, %slot : i64, !llvm.ptr
llvm.intr.assume %c : i1
llvm.call %p(%slot) : !llvm.ptr, (!llvm.ptr) -> ()
%y = llvm.inline_asm has_side_effects "", "=r,0" %x : (i64) -> i64
%j = arith.index_cast %y : i64 to index

// -----
// INSIDE: %a: tensor<4xi32>
%t = tosa.add %a, %a : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
%x = tensor.extract %t[%i] : tensor<4xi32>
%j = arith.index_cast %x : i32 to index

// -----
#sparse = #sparse_tensor.encoding<{map = (d) -> (d : compressed)}>
// INSIDE: %a: tensor<?xf32, #sparse>
sparse_tensor.foreach in %a : tensor<?xf32, #sparse> do {
^bb0(%k: index, %x: f32):
  memref.store %x, %m[%k] : memref<?xf32>
}
%j = sparse_tensor.number_of_entries %a : tensor<?xf32, #sparse>

// -----
// INSIDE: %a: tensor<?xf32>
%t = "keep.tensor"(%a) : (tensor<?xf32>) -> tensor<?xf32>
%x = tensor.extract %t[%i] : tensor<?xf32>
memref.store %x, %m[%i] : memref<?xf32>

// -----
// INSIDE: %a: tensor<*xf32>, %none: tensor<0xf32>
%j = tensor.rank %a : tensor<*xf32>
%t = tensor.cast %a : tensor<*xf32> to tensor<?xf32>
%x = tensor.extract %t[%i] : tensor<?xf32>
%u = tensor.insert %x into %none[%i] : tensor<0xf32>
%y = tensor.extract %u[%n] : tensor<0xf32>
memref.store %y, %m[%i] : memref<?xf32>

// -----
// Tensors and unknown ops that have nothing to do with each other.
// EACH OP: "keep.plain"() : () -> () | "keep.region"() ({}) : () -> () | omp.parallel { omp.terminator }
func.func @beside(%a: tensor<?xf32>, %i: index) -> f32 {
  $OP
  %x = tensor.extract %a[%i] : tensor<?xf32>
  return %x : f32
}

// -----
// INSIDE: %s: memref<f32>, %e: memref<0x?xf32>, %x: f32
linalg.fill ins(%x : f32) outs(%s : memref<f32>)
linalg.fill ins(%x : f32) outs(%e : memref<0x?xf32>)
linalg.generic {indexing_maps = [affine_map<(d) -> (d)>], iterator_types = ["parallel"]} outs(%m : memref<?xf32>) {
^bb0(%old: f32):
  %k = linalg.index 0 : index
  %y = memref.load %m[%k] : memref<?xf32>
  %z = "keep.scalar"(%y) : (f32) -> f32
  linalg.yield %z : f32
}

// -----
// INSIDE:
%j = scf.parallel (%k) = (%i) to (%n) step (%n) init (%i) -> index {
  scf.reduce(%k : index) {
  ^bb0(%a: index, %b: index):
    %q = arith.divui %a, %b : index
    scf.reduce.return %q : index
  }
}

// -----
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @fill(%m: memref<?xf32>, %n: index, %x: f32) workgroup(%w: memref<8xf32, 3>) kernel {
      affine.for %i = 0 to %n {
        affine.store %x, %w[%i] : memref<8xf32, 3>
        affine.store %x, %m[%i] : memref<?xf32>
      }
      gpu.return
    }
  }
  func.func @start(%m: memref<?xf32>, %n: index, %x: f32) {
    affine.for %i = 0 to %n { affine.store %x, %m[%i] : memref<?xf32> }
    gpu.launch_func @kernels::@fill blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%m : memref<?xf32>, %n : index, %x : f32)
    return
  }
}

// -----
// Recursion in other dialects' functions.
spirv.module Logical GLSL450 {
  spirv.func @again(%c: i1, %x: i32) -> i32 "None" {
    spirv.BranchConditional %c, ^done, ^more
  ^done:
    spirv.ReturnValue %x : i32
  ^more:
    %r = spirv.FunctionCall @again(%c, %x) : (i1, i32) -> i32
    spirv.ReturnValue %r : i32
  }
}

// -----
async.func @again(%x: i32) -> !async.value<i32> {
  %v = async.call @again(%x) : (i32) -> !async.value<i32>
  %r = async.await %v : !async.value<i32>
  async.return %r : i32
}

// -----
emitc.func @again(%x: i32) -> i32 {
  %r = emitc.call @again(%x) : (i32) -> i32
  emitc.return %r : i32
}

// -----
llvm.func @again(%x: i32, ...) -> i32 {
  %r = llvm.call @again(%x, %x) vararg(!llvm.func<i32 (i32, ...)>) : (i32, i32) -> i32
  llvm.return %r : i32
}

// -----
ml_program.subgraph @graph(%a: i32) -> i32 {
  %x = arith.divsi %y, %a : i32
  %y = func.call @helper(%x) : (i32) -> i32
  ml_program.output %y : i32
}
func.func private @helper(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  return %y : i32
}

// -----
module attributes {transform.with_named_sequence} {
  transform.named_sequence private @step(%op: !transform.any_op {transform.readonly}) {
    transform.print %op : !transform.any_op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.include @step failures(propagate) (%root) : (!transform.any_op) -> ()
    transform.yield
  }
  pdl.pattern : benefit(1) {
    %op = pdl.operation "any.op"
    pdl.rewrite %op with "rewriter"
  }
}

// -----
// Pure ops of other dialects, in a loop that would be vectorized or launched.
// EACH OP: spirv.FAdd %x, %x : f32 | llvm.fadd %x, %x : f32 | builtin.unrealized_conversion_cast %x : f32 to f32 | emitc.add %x, %x : (f32, f32) -> f32 | arith.scaling_extf %h, %h : f16, f16 to f32 | vector.extract %v[%i] : f32 from vector<[4]xf32> | tensor.extract %t[%i] : tensor<?xf32>
func.func @map(%m: memref<?xf32>, %n: index, %h: f16, %v: vector<[4]xf32>, %t: tensor<?xf32>) {
  affine.for %i = 0 to %n {
    %x = affine.load %m[%i] : memref<?xf32>
    %y = $OP
    affine.store %y, %m[%i] : memref<?xf32>
  }
  return
}

// -----
// A pointer and a struct that derive from themselves.
llvm.func @own_source(%p: !llvm.ptr, %c: i1) {
  %one = llvm.mlir.constant(1 : i64) : i64
  %slot = llvm.alloca %one x i64 : (i64) -> !llvm.ptr
  llvm.cond_br %c, ^again(%slot : !llvm.ptr), ^out
^dead:
  %q = llvm.getelementptr inbounds %q[1] : (!llvm.ptr) -> !llvm.ptr, i64
  %s = llvm.insertvalue %q, %s[0] : !llvm.struct<(ptr, ptr)>
  %t = llvm.extractvalue %s[1] : !llvm.struct<(ptr, ptr)>
  llvm.store %one, %t : i64, !llvm.ptr
  llvm.br ^again(%q : !llvm.ptr)
^again(%r: !llvm.ptr):
  llvm.call @own_source(%r, %c) : (!llvm.ptr, i1) -> ()
  llvm.br ^out
^out:
  llvm.return
}

// -----
// Runtime functions that are declared in odd ways, or not only called.
llvm.func @objc_retain(i32, i32) -> f32
llvm.func @objc_release()
llvm.func @user(%x: i32) -> !llvm.ptr {
  %y = llvm.call @objc_retain(%x, %x) : (i32, i32) -> f32
  llvm.call @objc_release() : () -> ()
  %f = llvm.mlir.addressof @objc_retain : !llvm.ptr
  llvm.return %f : !llvm.ptr
}

// -----
// References that are captured by regions which run later, or several times at once.
func.func @captured(%a: !rc.array<f32>, %n: index) {
  rc.retain %a : !rc.array<f32>
  %token = async.execute {
    rc.release %a : !rc.array<f32>
    async.yield
  }
  scf.forall (%i) in (%n) {
    rc.retain %a : !rc.array<f32>
    %v = rc.array.view %a : !rc.array<f32>
    %x = memref.load %v[%i] : memref<?xf32>
    rc.release %a : !rc.array<f32>
  }
  return
}
