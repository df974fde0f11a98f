// RUN: %trap -O0
// RUN: %trap
// RUN: %trap --threads=1
// RUN: %if opencl %{ %trap --target=opencl --offload-threshold=0 --stats %}

// Catches parallelising, interchanging or tiling a stencil that reads the array it writes: one that
// needs new values, one with dependence (1, -1), and one that needs only old values.
// LAUNCHES

func.func @relax(%a: memref<?x?xi64>, %n: index, %steps: index) {
  %c2_i64 = arith.constant 2 : i64
  affine.for %t = 0 to %steps {
    affine.for %i = 1 to affine_map<()[n] -> (n - 1)>()[%n] {
      affine.for %j = 1 to affine_map<()[n] -> (n - 1)>()[%n] {
        %up = affine.load %a[%i - 1, %j] : memref<?x?xi64>
        %down = affine.load %a[%i + 1, %j] : memref<?x?xi64>
        %left = affine.load %a[%i, %j - 1] : memref<?x?xi64>
        %right = affine.load %a[%i, %j + 1] : memref<?x?xi64>
        %vertical = arith.addi %up, %down : i64
        %horizontal = arith.addi %left, %right : i64
        %sum = arith.addi %vertical, %horizontal : i64
        %w = arith.shrsi %sum, %c2_i64 : i64
        affine.store %w, %a[%i, %j] : memref<?x?xi64>
      }
    }
  }
  return
}

func.func @from_upper_right(%a: memref<?x?xi64>, %n: index) {
  affine.for %i = 1 to %n {
    affine.for %j = 0 to affine_map<()[n] -> (n - 1)>()[%n] {
      %own = affine.load %a[%i, %j] : memref<?x?xi64>
      %other = affine.load %a[%i - 1, %j + 1] : memref<?x?xi64>
      %w = arith.addi %own, %other : i64
      affine.store %w, %a[%i, %j] : memref<?x?xi64>
    }
  }
  return
}

func.func @reads_ahead(%a: memref<?x?xi64>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = arith.subi %n, %c1 : index
  scf.for %i = %c0 to %last step %c1 {
    scf.for %j = %c0 to %last step %c1 {
      %i1 = arith.addi %i, %c1 : index
      %j1 = arith.addi %j, %c1 : index
      %down = memref.load %a[%i1, %j] : memref<?x?xi64>
      %right = memref.load %a[%i, %j1] : memref<?x?xi64>
      %w = arith.subi %down, %right : i64
      memref.store %w, %a[%i, %j] : memref<?x?xi64>
    }
  }
  return
}

// A new matrix of scattered values in [-512, 511].
func.func private @filled(%rows: index, %cols: index, %seed: index) -> memref<?x?xi64> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %c1023 = arith.constant 1023 : index
  %c2654435761 = arith.constant 2654435761 : index
  %c512_i64 = arith.constant 512 : i64
  %a = memref.alloc(%rows, %cols) : memref<?x?xi64>
  scf.for %i = %c0 to %rows step %c1 {
    scf.for %j = %c0 to %cols step %c1 {
      %start = arith.muli %i, %cols : index
      %flat = arith.addi %start, %j : index
      %key = arith.addi %flat, %seed : index
      %hash = arith.muli %key, %c2654435761 : index
      %high = arith.shrui %hash, %c16 : index
      %bits = arith.andi %high, %c1023 : index
      %wide = arith.index_cast %bits : index to i64
      %v = arith.subi %wide, %c512_i64 : i64
      memref.store %v, %a[%i, %j] : memref<?x?xi64>
    }
  }
  return %a : memref<?x?xi64>
}

// Prints the wrapping sum of each element times its row-major position plus 1, then frees the matrix.
func.func private @report(%a: memref<?x?xi64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %rows = memref.dim %a, %c0 : memref<?x?xi64>
  %cols = memref.dim %a, %c1 : memref<?x?xi64>
  %r = scf.for %i = %c0 to %rows step %c1 iter_args(%outer = %c0_i64) -> i64 {
    %s = scf.for %j = %c0 to %cols step %c1 iter_args(%sum = %outer) -> i64 {
      %v = memref.load %a[%i, %j] : memref<?x?xi64>
      %start = arith.muli %i, %cols : index
      %flat = arith.addi %start, %j : index
      %position = arith.index_cast %flat : index to i64
      %weight = arith.addi %position, %c1_i64 : i64
      %term = arith.muli %v, %weight : i64
      %next = arith.addi %sum, %term : i64
      scf.yield %next : i64
    }
    scf.yield %s : i64
  }
  vector.print %r : i64
  memref.dealloc %a : memref<?x?xi64>
  return
}

memref.global @relax_args : memref<3x2xi64> = dense<[[2, 1], [33, 2], [300, 3]]>
memref.global @from_upper_right_args : memref<3x1xi64> = dense<[[1], [33], [300]]>
memref.global @reads_ahead_args : memref<3x1xi64> = dense<[[1], [33], [300]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %relax_args = memref.get_global @relax_args : memref<3x2xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %n_raw = memref.load %relax_args[%row, %c0] : memref<3x2xi64>
    %n = arith.index_cast %n_raw : i64 to index
    %steps_raw = memref.load %relax_args[%row, %c1] : memref<3x2xi64>
    %steps = arith.index_cast %steps_raw : i64 to index
    %a = func.call @filled(%n, %n, %c1) : (index, index, index) -> memref<?x?xi64>
    func.call @relax(%a, %n, %steps) : (memref<?x?xi64>, index, index) -> ()
    func.call @report(%a) : (memref<?x?xi64>) -> ()
  }

  %from_upper_right_args = memref.get_global @from_upper_right_args : memref<3x1xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %n_raw = memref.load %from_upper_right_args[%row, %c0] : memref<3x1xi64>
    %n = arith.index_cast %n_raw : i64 to index
    %a = func.call @filled(%n, %n, %c1) : (index, index, index) -> memref<?x?xi64>
    func.call @from_upper_right(%a, %n) : (memref<?x?xi64>, index) -> ()
    func.call @report(%a) : (memref<?x?xi64>) -> ()
  }

  %reads_ahead_args = memref.get_global @reads_ahead_args : memref<3x1xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %n_raw = memref.load %reads_ahead_args[%row, %c0] : memref<3x1xi64>
    %n = arith.index_cast %n_raw : i64 to index
    %a = func.call @filled(%n, %n, %c1) : (index, index, index) -> memref<?x?xi64>
    func.call @reads_ahead(%a, %n) : (memref<?x?xi64>, index) -> ()
    func.call @report(%a) : (memref<?x?xi64>) -> ()
  }
  return
}
