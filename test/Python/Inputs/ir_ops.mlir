// Upstream's ops with verifiers of their own, for test_ir_mutations.py to damage.

memref.global @g : memref<2xi32> = dense<[4, 5]>
func.func @u(%m: memref<?x?xf32>, %v: memref<8xf32>, %b: memref<64xi8>, %s: memref<2xindex>, %t: memref<1xi32>, %n: index, %c: i1, %k: i32, %x: f32, %T: tensor<8xf32>, %w: vector<4xf32>) -> f32 {
  %a = memref.alloc(%n) : memref<?xf32>
  %aa = memref.alloca() : memref<2xf32>
  %re = memref.realloc %a(%n) : memref<?xf32> to memref<?xf32>
  %sv = memref.subview %m[%n,0][2,%n][1,1] : memref<?x?xf32> to memref<2x?xf32, strided<[?,1], offset: ?>>
  %rc = memref.reinterpret_cast %v to offset: [0], sizes: [%n], strides: [1] : memref<8xf32> to memref<?xf32>
  %e = memref.expand_shape %v [[0,1]] output_shape [2,4] : memref<8xf32> into memref<2x4xf32>
  %co = memref.collapse_shape %e [[0,1]] : memref<2x4xf32> into memref<8xf32>
  %tr = memref.transpose %e (i,j)->(j,i) : memref<2x4xf32> to memref<4x2xf32, strided<[1,4]>>
  %vw = memref.view %b[%n][%n] : memref<64xi8> to memref<?xf32>
  %rs = memref.reshape %v(%s) : (memref<8xf32>, memref<2xindex>) -> memref<?x?xf32>
  %ca = memref.cast %v : memref<8xf32> to memref<?xf32>
  %ms = memref.memory_space_cast %v : memref<8xf32> to memref<8xf32,1>
  %md:4 = memref.extract_strided_metadata %v : memref<8xf32> -> memref<f32>, index, index, index
  %gg = memref.get_global @g : memref<2xi32>
  %al = memref.assume_alignment %v, 4 : memref<8xf32>
  %do:2 = memref.distinct_objects %v, %m : memref<8xf32>, memref<?x?xf32>
  %d = memref.dim %m, %n : memref<?x?xf32>
  memref.copy %v, %v : memref<8xf32> to memref<8xf32>
  memref.prefetch %v[%n], read, locality<1>, data : memref<8xf32>
  memref.dma_start %v[%n], %ms[%n], %n, %t[%n] : memref<8xf32>, memref<8xf32,1>, memref<1xi32>
  memref.dma_wait %t[%n], %n : memref<1xi32>
  %ar = memref.atomic_rmw addf %x, %v[%n] : (f32, memref<8xf32>) -> f32
  %ga = memref.generic_atomic_rmw %v[%n] : memref<8xf32> { ^bb0(%o: f32): memref.atomic_yield %o : f32 }
  %sc = memref.alloca_scope -> f32 { memref.alloca_scope.return %x : f32 }
  %wh = scf.while (%p = %x) : (f32) -> f32 { scf.condition(%c) %p : f32 } do { ^bb0(%q: f32): scf.yield %q : f32 }
  %pa = scf.parallel (%i) = (%n) to (%n) step (%n) init(%x) -> f32 { scf.reduce(%x : f32) { ^bb0(%l: f32, %r: f32): scf.reduce.return %l : f32 } }
  %fa = scf.forall (%i) in (%n) shared_outs(%o = %T) -> tensor<8xf32> { scf.forall.in_parallel { tensor.parallel_insert_slice %T into %o[0][8][1] : tensor<8xf32> into tensor<8xf32> } }
  %fo = scf.for %i = %n to %n step %n iter_args(%p = %x) -> f32 { scf.yield %p : f32 }
  %if = scf.if %c -> f32 { scf.yield %x : f32 } else { scf.yield %x : f32 }
  %is = scf.index_switch %n -> f32 case 1 { scf.yield %x : f32 } default { scf.yield %x : f32 }
  %er = scf.execute_region -> f32 { scf.yield %x : f32 }
  %f = func.constant @h : (f32) -> f32
  %ci = func.call_indirect %f(%x) : (f32) -> f32
  %cl = func.call @h(%x) : (f32) -> f32
  %ex = arith.extf %x : f32 to f64
  %tf = arith.truncf %x : f32 to f16
  %ei = arith.extsi %k : i32 to i64
  %ti = arith.trunci %k : i32 to i8
  %bc = arith.bitcast %k : i32 to f32
  %ic = arith.index_cast %k : i32 to index
  %se = arith.select %c, %w, %w : vector<4xf32>
  %cm = arith.cmpf olt, %x, %x : f32
  %cs = arith.constant dense<1.0> : vector<4xf32>
  %ae:2 = arith.addui_extended %k, %k : i32, i1
  %fp = math.fpowi %x, %k : f32, i32
  %nn = math.isnan %x : f32
  %sn:2 = math.sincos %x : f32
  cf.switch %k : i32, [default: ^a(%x : f32), 1: ^b(%x : f32), 2: ^a(%x : f32)]
^a(%y: f32):
  cf.cond_br %c weights([1,2]), ^b(%y : f32), ^b(%y : f32)
^b(%z: f32):
  return %z : f32
}
func.func private @h(f32) -> f32
