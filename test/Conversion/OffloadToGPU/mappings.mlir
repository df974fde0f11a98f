// RUN: pare-opt %s --convert-offload-to-gpu --remarks-filter=convert-offload-to-gpu -o %t.mlir 2>&1 \
// RUN:   | grep 'Name=\|Kernel\|NoTiles' | FileCheck %s
// RUN: FileCheck %s --check-prefix=IR < %t.mlir
// RUN: pare-opt %s --convert-offload-to-gpu=tune=false \
// RUN:   | FileCheck %s --check-prefix=PLAIN --implicit-check-not=workgroup

// PLAIN: gpu.func @kernel_product
// PLAIN-NOT: gpu.func @kernel_product

!matrix = memref<?x?xf32>
!vector = memref<?xf32>

// CHECK: Function=product{{.*}} take 128x128 points, 8x8 for each thread, with tiles in 8320 bytes
// CHECK-NEXT: take 64x64 points, 4x4 for each thread, with tiles in 8448 bytes
// CHECK-NEXT: take 16x64 points, 4x1 for each thread"

// The next tiles are fetched ahead of the arithmetic, which sees only shared memory.
// IR-LABEL: gpu.func @kernel_product
// IR-SAME: workgroup(%[[A:[a-z0-9]+]] : memref<1056xf32, #gpu.address_space<workgroup>>
// IR: scf.for {{.*}} iter_args({{.*}} : i32 {
// IR: memref.store %{{.*}}, %[[A]]
// IR-COUNT-8: memref.load {{.*}} : memref<?xf32>
// IR-NEXT: gpu.barrier
// IR-NOT: memref<?xf32>
// IR: arith.mulf
// IR-NOT: memref<?xf32>
// IR: gpu.barrier
func.func @product(%c: !matrix, %a: !matrix, %b: !matrix, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  offload.launch (%i, %j) in (%n, %n)
      reads(%a[%c0, %c0][%n, %n] : !matrix, %b[%c0, %c0][%n, %n] : !matrix)
      writes(%c[%c0, %c0][%n, %n] : !matrix) {
    %dot = scf.for %k = %c0 to %n step %c1 iter_args(%sum = %zero) -> f32 {
      %x = memref.load %a[%i, %k] : !matrix
      %y = memref.load %b[%k, %j] : !matrix
      %term = arith.mulf %x, %y : f32
      %next = arith.addf %sum, %term : f32
      scf.yield %next : f32
    }
    memref.store %dot, %c[%i, %j] : !matrix
  }
  return
}

// Flat matrices get the same tiles.
// CHECK-NEXT: Function=flat_product{{.*}} take 128x128 points, 8x8 for each thread, with tiles in 8320 bytes
// CHECK-NEXT: take 64x64 points
// CHECK-NEXT: take 16x64 points
func.func @flat_product(%c: !matrix, %a: !vector, %b: !vector, %n: index, %all: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %width = arith.constant 4096 : index
  %zero = arith.constant 0.0 : f32
  offload.launch (%i, %j) in (%n, %width)
      reads(%a[%c0][%all] : !vector, %b[%c0][%all] : !vector) writes(%c[%c0, %c0][%n, %width] : !matrix) {
    %row = arith.muli %i, %n : index
    %dot = scf.for %k = %c0 to %n step %c1 iter_args(%sum = %zero) -> f32 {
      %left = arith.addi %row, %k : index
      %start = arith.muli %k, %width : index
      %right = arith.addi %start, %j : index
      %x = memref.load %a[%left] : !vector
      %y = memref.load %b[%right] : !vector
      %term = arith.mulf %x, %y : f32
      %next = arith.addf %sum, %term : f32
      scf.yield %next : f32
    }
    memref.store %dot, %c[%i, %j] : !matrix
  }
  return
}

// Without `reassoc`, one thread adds a row up, and the others fetch for it.
// CHECK-NEXT: Function=ordered_rows{{.*}} take 32 points, with tiles in 8448 bytes
// CHECK-NEXT: take 256 points"
func.func @ordered_rows(%y: !vector, %a: !matrix, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  offload.launch (%i) in (%n) reads(%a[%c0, %c0][%n, %n] : !matrix) writes(%y[%c0][%n] : !vector) {
    %total = scf.for %k = %c0 to %n step %c1 iter_args(%sum = %zero) -> f32 {
      %x = memref.load %a[%i, %k] : !matrix
      %next = arith.addf %sum, %x : f32
      scf.yield %next : f32
    }
    memref.store %total, %y[%i] : !vector
  }
  return
}

// A partial sum may be infinite where the whole is not.
// CHECK-NEXT: Function=reordered_rows{{.*}} take 1 points, each reduced by 256 threads
// CHECK-NEXT: take 8 points, each reduced by 32 threads
// CHECK-NEXT: take 256 points"
// IR-LABEL: gpu.func @kernel_reordered_rows
// IR: arith.addf {{.*}} fastmath<reassoc> : f32
func.func @reordered_rows(%y: !vector, %a: !matrix, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  offload.launch (%i) in (%n) reads(%a[%c0, %c0][%n, %n] : !matrix) writes(%y[%c0][%n] : !vector) {
    %total = scf.for %k = %c0 to %n step %c1 iter_args(%sum = %zero) -> f32 {
      %x = memref.load %a[%i, %k] : !matrix
      %next = arith.addf %sum, %x fastmath<reassoc, ninf> : f32
      scf.yield %next : f32
    }
    memref.store %total, %y[%i] : !vector
  }
  return
}

// Each partial sum is stored, so the flag allows nothing.
// CHECK-NEXT: Function=running_sums{{.*}} take 32 points, with tiles
// CHECK-NEXT: take 256 points"
func.func @running_sums(%b: !matrix, %a: !matrix, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  offload.launch (%i) in (%n)
      reads(%a[%c0, %c0][%n, %n] : !matrix) writes(%b[%c0, %c0][%n, %n] : !matrix) {
    %total = scf.for %k = %c0 to %n step %c1 iter_args(%sum = %zero) -> f32 {
      %x = memref.load %a[%i, %k] : !matrix
      %next = arith.addf %sum, %x fastmath<reassoc> : f32
      memref.store %next, %b[%i, %k] : !matrix
      scf.yield %next : f32
    }
  }
  return
}

// The rows of the tile are padded.
// CHECK-NEXT: Function=transpose{{.*}} take 32x32 points, 4x1 for each thread, with tiles in 4224 bytes
func.func @transpose(%b: !matrix, %a: !matrix, %n: index) {
  %c0 = arith.constant 0 : index
  offload.launch (%i, %j) in (%n, %n)
      reads(%a[%c0, %c0][%n, %n] : !matrix) writes(%b[%c0, %c0][%n, %n] : !matrix) {
    %x = memref.load %a[%j, %i] : !matrix
    memref.store %x, %b[%i, %j] : !matrix
  }
  return
}

// A full tile loads all of a thread's points before it stores any. Only the
// general kernel has 64-bit loops.
// CHECK-NEXT: Function=copy{{.*}} take 1024 points, 4 for each thread"
// IR-LABEL: gpu.func @kernel_copy
// IR-NOT: scf.for
// IR: arith.cmpi slt, {{.*}} : i32
// IR: scf.if
// IR-NOT: memref.store
// IR-COUNT-4: memref.load
// IR-COUNT-4: memref.store
// IR-NEXT: } else {
// IR-LABEL: gpu.func @kernel_copy
// IR: gpu.grid_dim x
// IR: scf.for {{.*}} step %{{[0-9]+}} {
func.func @copy(%b: !vector, %a: !vector, %n: index) {
  %c0 = arith.constant 0 : index
  offload.launch (%i) in (%n) reads(%a[%c0][%n] : !vector) writes(%b[%c0][%n] : !vector) {
    %x = memref.load %a[%i] : !vector
    memref.store %x, %b[%i] : !vector
  }
  return
}

// A square may not fit, though it serves as a subscript.
// CHECK-NEXT: Function=squares
// IR-LABEL: gpu.func @kernel_squares
// IR: %[[SQUARE:.*]] = arith.muli %[[I:.*]], %[[I]] : index
// IR: arith.remui %[[SQUARE]], %{{.*}} : index
func.func @squares(%b: !vector, %a: !vector, %n: index) {
  %c0 = arith.constant 0 : index
  offload.launch (%i) in (%n) reads(%a[%c0][%n] : !vector) writes(%b[%c0][%n] : !vector) {
    %square = arith.muli %i, %i : index
    %place = arith.remui %square, %n : index
    %x = memref.load %a[%place] : !vector
    memref.store %x, %b[%i] : !vector
  }
  return
}

// CHECK-NEXT: Function=in_place{{.*}}no shared memory: {{.*}}buffers that the launch writes
// CHECK-NEXT: take 256 points"
func.func @in_place(%a: !matrix, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  offload.launch (%i) in (%n)
      reads(%a[%c0, %c0][%n, %n] : !matrix) writes(%a[%c0, %c0][%n, %n] : !matrix) {
    scf.for %k = %c1 to %n step %c1 {
      %before = arith.subi %k, %c1 : index
      %x = memref.load %a[%i, %before] : !matrix
      memref.store %x, %a[%i, %k] : !matrix
    }
  }
  return
}

// CHECK-NEXT: Function=ragged{{.*}}no shared memory: neighbouring points may run the loop over different
// CHECK-NEXT: take 256 points"
func.func @ragged(%y: !vector, %a: !vector, %ends: memref<?xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  offload.launch (%i) in (%n)
      reads(%a[%c0][%n] : !vector, %ends[%c0][%n] : memref<?xindex>) writes(%y[%c0][%n] : !vector) {
    %end = memref.load %ends[%i] : memref<?xindex>
    scf.for %k = %c0 to %end step %c1 {
      %x = memref.load %a[%k] : !vector
      memref.store %x, %y[%i] : !vector
    }
  }
  return
}

// CHECK-NEXT: Function=in_an_else{{.*}}no shared memory: the threads of a block do not reach the loop together
func.func @in_an_else(%y: !vector, %a: !vector, %n: index, %skip: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  offload.launch (%i) in (%n) reads(%a[%c0][%n] : !vector) writes(%y[%c0][%n] : !vector) {
    scf.if %skip {
    } else {
      scf.for %k = %c0 to %n step %c1 {
        %x = memref.load %a[%k] : !vector
        memref.store %x, %y[%i] : !vector
      }
    }
  }
  return
}

// The block's own loops are signed.
// CHECK: Function=in_an_unsigned_loop{{.*}}no shared memory
func.func @in_an_unsigned_loop(%y: !vector, %a: !vector, %n: index, %from: i8, %to: i8) {
  %by = arith.constant 1 : i8
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  offload.launch (%i) in (%n) reads(%a[%c0][%n] : !vector) writes(%y[%c0][%n] : !vector) {
    scf.for unsigned %round = %from to %to step %by : i8 {
      scf.for %k = %c0 to %n step %c1 {
        %x = memref.load %a[%k] : !vector
        memref.store %x, %y[%i] : !vector
      }
    }
  }
  return
}

// Where no point passes the guard, the step may be zero.
// CHECK: Function=under_a_guard_on_data{{.*}}no shared memory
func.func @under_a_guard_on_data(%y: !vector, %a: !vector, %n: index, %step: index, %limit: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  offload.launch (%i) in (%n) reads(%a[%c0][%n] : !vector) writes(%y[%c0][%n] : !vector) {
    %own = memref.load %a[%i] : !vector
    %isLarge = arith.cmpf ogt, %own, %limit : f32
    scf.if %isLarge {
      scf.for %round = %c0 to %n step %step {
        scf.for %k = %c0 to %n step %c1 {
          %x = memref.load %a[%k] : !vector
          memref.store %x, %y[%i] : !vector
        }
      }
    }
  }
  return
}
