// Each entry prints what it does on the host, and moves just so many bytes.
// REQUIRES: opencl
// DEFINE: %{entry} =
// DEFINE: %{flags} = -O0
// DEFINE: %{run} = %limited pare run -O0 --entry=%{entry} %s > %t.host && \
// DEFINE:   %limited pare run %{flags} --entry=%{entry} --target=opencl --stats %s 2> %t.stats \
// DEFINE:   | diff %t.host - && FileCheck %s --match-full-lines --check-prefix=%{entry} < %t.stats

!Bytes = memref<?xi8>

func.func @make(%n: index) -> !Bytes {
  %a = memref.alloc(%n) : !Bytes
  affine.for %i = 0 to %n {
    %x = arith.index_cast %i : index to i8
    affine.store %x, %a[%i] : !Bytes
  }
  return %a : !Bytes
}

func.func @show(%a: !Bytes) {
  %c0 = arith.constant 0 : index
  %c31 = arith.constant 31 : index
  %n = memref.dim %a, %c0 : !Bytes
  %sum = affine.for %i = 0 to %n iter_args(%old = %c0) -> index {
    %x = affine.load %a[%i] : !Bytes
    %wide = arith.index_cast %x : i8 to index
    %scaled = arith.muli %old, %c31 : index
    %new = arith.addi %scaled, %wide : index
    affine.yield %new : index
  }
  vector.print %sum : index
  return
}

// Step t triples %size elements from (t * %stride) % %period on, of a million.
func.func @walk(%steps: index, %size: index, %stride: index, %period: index) {
  %million = arith.constant 1000000 : index
  %three = arith.constant 3 : i8
  %a = call @make(%million) : (index) -> !Bytes
  affine.for %t = 0 to %steps {
    %distance = arith.muli %t, %stride : index
    %first = arith.remui %distance, %period : index
    offload.launch (%i) in (%size) reads(%a[%first][%size] : !Bytes) writes(%a[%first][%size] : !Bytes) {
      %at = arith.addi %first, %i : index
      %x = memref.load %a[%at] : !Bytes
      %y = arith.muli %x, %three : i8
      memref.store %y, %a[%at] : !Bytes
    }
  }
  call @show(%a) : (!Bytes) -> ()
  return
}

// REDEFINE: %{entry} = FAR
// RUN: %{run}
// FAR: bytes to device: 2000
// FAR: bytes from device: 2000
func.func @FAR() {
  %c0 = arith.constant 0 : index
  %steps = arith.constant 2 : index
  %size = arith.constant 1000 : index
  %stride = arith.constant 700000 : index
  %period = arith.constant 1000000 : index
  call @walk(%steps, %size, %stride, %period) : (index, index, index, index) -> ()
  // A loop that does not run moves nothing.
  call @walk(%c0, %size, %stride, %period) : (index, index, index, index) -> ()
  return
}

// Overlapping parts make the window grow, and no element moves twice.
// REDEFINE: %{entry} = GROW
// RUN: %{run}
// GROW: bytes to device: 2500
// GROW: bytes from device: 2500
func.func @GROW() {
  %steps = arith.constant 40 : index
  %size = arith.constant 1000 : index
  %stride = arith.constant 500 : index
  %period = arith.constant 2000 : index
  call @walk(%steps, %size, %stride, %period) : (index, index, index, index) -> ()
  return
}

// Two parts take turns until their hull has become cheaper: four of 1,000 bytes
// move, and then the other 5,000 of the hull.
// REDEFINE: %{entry} = TURNS
// RUN: %{run}
// TURNS: bytes to device: 9000
// TURNS: bytes from device: 9000
func.func @TURNS() {
  %steps = arith.constant 100 : index
  %size = arith.constant 1000 : index
  %stride = arith.constant 5000 : index
  %period = arith.constant 10000 : index
  call @walk(%steps, %size, %stride, %period) : (index, index, index, index) -> ()
  return
}

// After four exact steps the window doubles, so it moves 9 times and not 99.
// REDEFINE: %{entry} = CREEP
// RUN: %{run}
// CREEP: kernel launches: 119
// CREEP: bytes to device: 16000
// CREEP: bytes from device: 10000
func.func @CREEP() {
  %c100 = arith.constant 100 : index
  %period = arith.constant 1000000 : index
  call @walk(%c100, %c100, %c100, %period) : (index, index, index, index) -> ()
  return
}

// Two buffers take turns, and a third is only read. In each of 10 steps, the
// host loads one element and stores another.
// REDEFINE: %{entry} = SWAP
// RUN: %{run}
// SWAP: bytes to device: 3010
// SWAP: bytes from device: 2010
func.func @SWAP() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %steps = arith.constant 10 : index
  %n = arith.constant 1000 : index
  %a = call @make(%n) : (index) -> !Bytes
  %b = call @make(%n) : (index) -> !Bytes
  %c = call @make(%n) : (index) -> !Bytes
  scf.for %t = %c0 to %steps step %c1 iter_args(%from = %a, %to = %b) -> (!Bytes, !Bytes) {
    offload.launch (%i) in (%n) reads(%from[%c0][%n] : !Bytes, %c[%c0][%n] : !Bytes)
        writes(%to[%c0][%n] : !Bytes) {
      %x = memref.load %from[%i] : !Bytes
      %y = memref.load %c[%i] : !Bytes
      %sum = arith.addi %x, %y : i8
      memref.store %sum, %to[%i] : !Bytes
    }
    %x = memref.load %to[%t] : !Bytes
    vector.print %x : i8
    memref.store %x, %to[%steps] : !Bytes
    scf.yield %to, %from : !Bytes, !Bytes
  }
  call @show(%a) : (!Bytes) -> ()
  call @show(%b) : (!Bytes) -> ()
  return
}

// A discarded part does not go out, and what is freed does not come back. The
// second launch reads one mirror under two names, in parts far apart.
// REDEFINE: %{entry} = SCRATCH
// RUN: %{run}
// SCRATCH: bytes to device: 1010
// SCRATCH: bytes from device: 10
func.func @SCRATCH() {
  %c0 = arith.constant 0 : index
  %c10 = arith.constant 10 : index
  %far = arith.constant 990 : index
  %n = arith.constant 1000 : index
  %a = call @make(%c10) : (index) -> !Bytes
  %table = call @make(%n) : (index) -> !Bytes
  %scratch = memref.alloc(%c10) : !Bytes
  %first = memref.subview %table[0][%n][1] : !Bytes to memref<?xi8, strided<[1]>>
  %second = memref.subview %table[0][%n][1] : !Bytes to memref<?xi8, strided<[1]>>
  offload.prefetch discard %scratch[%c0][%c10] : !Bytes
  offload.launch (%i) in (%c10) writes(%scratch[%c0][%c10] : !Bytes) {
    %x = arith.index_cast %i : index to i8
    memref.store %x, %scratch[%i] : !Bytes
  }
  offload.launch (%i) in (%c10)
      reads(%scratch[%c0][%c10] : !Bytes, %first[%c0][%c10] : memref<?xi8, strided<[1]>>,
            %second[%far][%c10] : memref<?xi8, strided<[1]>>)
      writes(%a[%c0][%c10] : !Bytes) {
    %at = arith.addi %far, %i : index
    %x = memref.load %first[%i] : memref<?xi8, strided<[1]>>
    %y = memref.load %second[%at] : memref<?xi8, strided<[1]>>
    %z = memref.load %scratch[%i] : !Bytes
    %product = arith.muli %x, %y : i8
    %sum = arith.addi %product, %z : i8
    memref.store %sum, %a[%i] : !Bytes
  }
  memref.dealloc %scratch : !Bytes
  call @show(%a) : (!Bytes) -> ()
  return
}

// The array stays on the device until it is shared and then copied.
// REDEFINE: %{entry} = ARRAY
// RUN: %{run}
// ARRAY: bytes to device: 1000
// ARRAY: bytes from device: 1000
func.func @ARRAY() {
  %c0 = arith.constant 0 : index
  %n = arith.constant 1000 : index
  %one = arith.constant 1 : i8
  %new = rc.array.new %n, %one : !rc.array<i8>
  %other = rc.array.new %n, %one : !rc.array<i8>
  %array, %a = rc.array.mutable_view %new : !rc.array<i8>
  affine.for %t = 0 to 5 {
    offload.launch (%i) in (%n) reads(%a[%c0][%n] : !Bytes) writes(%a[%c0][%n] : !Bytes) {
      %x = memref.load %a[%i] : !Bytes
      %y = arith.addi %x, %x : i8
      memref.store %y, %a[%i] : !Bytes
    }
    rc.retain %other : !rc.array<i8>
    rc.release %other : !rc.array<i8>
  }
  rc.retain %array : !rc.array<i8>
  %copy, %b = rc.array.mutable_view %array : !rc.array<i8>
  offload.prefetch %a[%c0][%n] : !Bytes
  rc.release %array : !rc.array<i8>
  call @show(%b) : (!Bytes) -> ()
  rc.release %copy : !rc.array<i8>
  rc.release %other : !rc.array<i8>
  return
}

// A vector store sends its whole row, which must come back first. So must the
// row of a subscript that is not affine.
// REDEFINE: %{entry} = ROW
// RUN: %{run}
// ROW: bytes to device: 1900
// ROW: bytes from device: 1900
func.func @ROW() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %rows = arith.constant 10 : index
  %columns = arith.constant 100 : index
  %n = arith.constant 1000 : index
  %five = arith.constant 5 : i8
  %fives = arith.constant dense<5> : vector<4xi8>
  %mask = vector.create_mask %c2 : vector<4xi1>
  %a = call @make(%n) : (index) -> !Bytes
  %grid = memref.expand_shape %a [[0, 1]] output_shape [%rows, 100] : !Bytes into memref<?x100xi8>
  affine.for %t = 0 to 3 {
    offload.launch (%i, %j) in (%rows, %columns) reads(%grid[%c0, %c0][%rows, %columns] : memref<?x100xi8>)
        writes(%grid[%c0, %c0][%rows, %columns] : memref<?x100xi8>) {
      %x = memref.load %grid[%i, %j] : memref<?x100xi8>
      %y = arith.addi %x, %five : i8
      memref.store %y, %grid[%i, %j] : memref<?x100xi8>
    }
    vector.store %fives, %grid[%c0, %c0] : memref<?x100xi8>, vector<4xi8>
    vector.maskedstore %grid[%c1, %c0], %mask, %fives : memref<?x100xi8>, vector<4xi1>, vector<4xi8>
    affine.store %five, %grid[2, %t mod symbol(%c2)] : memref<?x100xi8>
  }
  call @show(%a) : (!Bytes) -> ()
  return
}

// Flat buffers that take turns stay, though each step views them as rows. The
// host loads one element and stores another, by their flat indices.
// REDEFINE: %{entry} = FLAT
// RUN: %{run}
// FLAT: bytes to device: 2010
// FLAT: bytes from device: 2010
func.func @FLAT() {
  %n = arith.constant 1000 : index
  %columns = arith.constant 50 : index
  %a = call @make(%n) : (index) -> !Bytes
  %b = call @make(%n) : (index) -> !Bytes
  call @swap_rows(%a, %b, %columns) : (!Bytes, !Bytes, index) -> ()
  call @show(%a) : (!Bytes) -> ()
  call @show(%b) : (!Bytes) -> ()
  return
}

!Rows = memref<?x?xi8>
func.func @swap_rows(%a: !Bytes, %b: !Bytes, %columns: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  affine.for %t = 0 to 10 iter_args(%from = %a, %to = %b) -> (!Bytes, !Bytes) {
    %divisor = arith.maxsi %columns, %c1 : index
    %old_size = memref.dim %from, %c0 : !Bytes
    %old_rows = arith.divui %old_size, %divisor : index
    %old = memref.reinterpret_cast %from to offset: [0], sizes: [%old_rows, %columns], strides: [%columns, 1] : !Bytes to !Rows
    %size = memref.dim %to, %c0 : !Bytes
    %rows = arith.divui %size, %divisor : index
    %new = memref.reinterpret_cast %to to offset: [0], sizes: [%rows, %columns], strides: [%columns, 1] : !Bytes to !Rows
    offload.launch (%i, %j) in (%rows, %columns) reads(%old[%c0, %c0][%rows, %columns] : !Rows)
        writes(%new[%c0, %c0][%rows, %columns] : !Rows) {
      %x = memref.load %old[%i, %j] : !Rows
      %y = arith.index_cast %i : index to i8
      %sum = arith.addi %x, %y : i8
      memref.store %sum, %new[%i, %j] : !Rows
    }
    %x = affine.load %to[%t * 77] : !Bytes
    vector.print %x : i8
    affine.store %x, %to[%t * 77 + 77] : !Bytes
    affine.yield %to, %from : !Bytes, !Bytes
  }
  return
}

// The second buffer may get the address of the first, but not its mirror.
// REDEFINE: %{entry} = REUSE
// RUN: %{run}
// REUSE: bytes from device: 3
func.func @REUSE() {
  %no = arith.constant false
  call @reuse(%no) : (i1) -> ()
  return
}

func.func @reuse(%keeps: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i8
  %a = memref.alloc(%c1) : !Bytes
  scf.if %keeps {} else { memref.dealloc %a : !Bytes }
  %b = memref.alloc(%c1) : !Bytes
  %yes = arith.constant true
  %drops = arith.xori %keeps, %yes : i1
  %chosen = arith.select %drops, %b, %a : !Bytes
  %zero = arith.constant 0 : i8
  memref.store %zero, %b[%c0] : !Bytes
  affine.for %t = 0 to 3 {
    offload.launch (%i) in (%c1) reads(%chosen[%c0][%c1] : !Bytes) writes(%chosen[%c0][%c1] : !Bytes) {
      %x = memref.load %chosen[%i] : !Bytes
      %y = arith.addi %x, %one : i8
      memref.store %y, %chosen[%i] : !Bytes
    }
    %x = memref.load %b[%c0] : !Bytes
    vector.print %x : i8
  }
  return
}

// A local buffer that nothing reads again does not come back, even from a
// branch. One that is returned or has escaped does.
// REDEFINE: %{entry} = LOCAL
// RUN: %{run}
// LOCAL: bytes from device: 20
func.func @LOCAL() {
  %yes = arith.constant true
  %slot = memref.alloca() : memref<!Bytes>
  %returned = call @local(%yes, %slot) : (i1, memref<!Bytes>) -> !Bytes
  %escaped = memref.load %slot[] : memref<!Bytes>
  call @show(%returned) : (!Bytes) -> ()
  call @show(%escaped) : (!Bytes) -> ()
  return
}

func.func @local(%runs: i1, %slot: memref<!Bytes>) -> !Bytes {
  %c0 = arith.constant 0 : index
  %n = arith.constant 10 : index
  %forgotten = memref.alloc(%n) : !Bytes
  %returned = memref.alloc(%n) : !Bytes
  %escaped = memref.alloc(%n) : !Bytes
  memref.store %escaped, %slot[] : memref<!Bytes>
  scf.if %runs {
    offload.launch (%i) in (%n)
        writes(%forgotten[%c0][%n] : !Bytes, %returned[%c0][%n] : !Bytes, %escaped[%c0][%n] : !Bytes) {
      %x = arith.index_cast %i : index to i8
      memref.store %x, %forgotten[%i] : !Bytes
      memref.store %x, %returned[%i] : !Bytes
      memref.store %x, %escaped[%i] : !Bytes
    }
  }
  return %returned : !Bytes
}

!Array = !rc.array<i8>
func.func @show_and_release(%array: !Array {rc.owned}) {
  %view = rc.array.view %array : !Array
  call @show(%view) : (!Bytes) -> ()
  rc.release %array : !Array
  return
}

// Three arrays take turns and a fourth is only read. At first all are one
// array, which must keep its elements.
// REDEFINE: %{entry} = ROTATE
// RUN: %{run}
// ROTATE: bytes to device: 4000
// ROTATE: bytes from device: 3000
func.func @ROTATE() {
  %c0 = arith.constant 0 : index
  %n = arith.constant 1000 : index
  %one = arith.constant 1 : i8
  %first = rc.array.new %n, %one : !Array
  rc.retain %first : !Array
  rc.retain %first : !Array
  rc.retain %first : !Array
  %last:4 = affine.for %t = 0 to 10 iter_args(%a = %first, %b = %first, %c = %first, %d = %first)
      -> (!Array, !Array, !Array, !Array) {
    %older = rc.array.view %a : !Array
    %old = rc.array.view %b : !Array
    %fixed = rc.array.view %d : !Array
    %size = rc.array.length %c : !Array
    %unique, %new = rc.array.mutable_view %c : !Array
    offload.launch (%i) in (%size)
        reads(%older[%c0][%n] : !Bytes, %old[%c0][%n] : !Bytes, %fixed[%c0][%n] : !Bytes)
        writes(%new[%c0][%n] : !Bytes) {
      %x = memref.load %older[%i] : !Bytes
      %y = memref.load %old[%i] : !Bytes
      %z = memref.load %fixed[%i] : !Bytes
      %sum = arith.addi %x, %y : i8
      %next = arith.addi %sum, %z : i8
      memref.store %next, %new[%i] : !Bytes
    }
    affine.yield %b, %unique, %a, %d : !Array, !Array, !Array, !Array
  }
  call @show_and_release(%last#0) : (!Array) -> ()
  call @show_and_release(%last#1) : (!Array) -> ()
  call @show_and_release(%last#2) : (!Array) -> ()
  call @show_and_release(%last#3) : (!Array) -> ()
  return
}

// In each of 3 steps, host loops touch 10 + 8 + 4 elements, at places that are
// constant, move, and lie partly outside the buffer.
// REDEFINE: %{entry} = PATCH
// REDEFINE: %{flags} = -O0 --unchecked
// RUN: %{run}
// PATCH: bytes to device: 1066
// PATCH: bytes from device: 1066
func.func @PATCH() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %n = arith.constant 1000 : index
  %from = arith.constant 100 : i32
  %to = arith.constant 110 : i32
  %step = arith.constant 1 : i32
  %five = arith.constant 5 : i8
  %a = call @make(%n) : (index) -> !Bytes
  affine.for %t = 1 to 4 {
    offload.launch (%i) in (%n) reads(%a[%c0][%n] : !Bytes) writes(%a[%c0][%n] : !Bytes) {
      %x = memref.load %a[%i] : !Bytes
      %y = arith.muli %x, %five : i8
      memref.store %y, %a[%i] : !Bytes
    }
    scf.for %i = %from to %to step %step : i32 {
      %at = arith.index_cast %i : i32 to index
      %x = memref.load %a[%at] : !Bytes
      %y = arith.addi %x, %five : i8
      memref.store %y, %a[%at] : !Bytes
    }
    %begin = arith.muli %t, %c8 : index
    %end = arith.addi %begin, %c8 : index
    scf.for %i = %begin to %end step %c1 {
      %at = arith.subi %i, %c1 : index
      memref.store %five, %a[%at] : !Bytes
    }
    affine.for %i = 0 to 8 step 3 {
      affine.if affine_set<(i) : (3 - i >= 0)>(%i) {
        affine.store %five, %a[%i + 996] : !Bytes
      }
    }
  }
  // The device's copy has had the last stores too.
  offload.launch (%i) in (%n) reads(%a[%c0][%n] : !Bytes) writes(%a[%c0][%n] : !Bytes) {
    %x = memref.load %a[%i] : !Bytes
    %y = arith.addi %x, %five : i8
    memref.store %y, %a[%i] : !Bytes
  }
  call @show(%a) : (!Bytes) -> ()
  return
}
