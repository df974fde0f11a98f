// --check-rc reports each fault with the place of allocation. The helpers hide
// the faults from the optimizer, which may assume that there are none.

// DEFINE: %{entry} =
// DEFINE: %{run} = %exits 3 %limited pare run %s --check-rc --entry=%{entry}
// DEFINE: %{check} = FileCheck %s --check-prefix=%{entry} --implicit-check-not=error
// DEFINE: %{test} = %{run} -O0 2>&1 | %{check} && %{run} 2>&1 | %{check} && \
// DEFINE:   %{run} --atomic-rc 2>&1 | %{check}

rc.type @Box { Box(i64) }
rc.type @Three { Three(!rc.ref<@Box>, !rc.ref<@Box>, !rc.ref<@Box>) }
rc.type @Ring { End, Link(!rc.cell<!rc.ref<@Ring>>) }
!Box = !rc.ref<@Box>
!Three = !rc.ref<@Three>
!Ring = !rc.ref<@Ring>
!Array = !rc.array<i64>
!Thunk = !rc.closure<() -> i64>

func.func @box() -> !Box attributes {no_inline} {
  %x = arith.constant 7 : i64
  %box = rc.new @Box::@Box(%x : i64) loc("box":1:2)
  return %box : !Box
}

func.func @array() -> !Array attributes {no_inline} {
  %n = arith.constant 3 : index
  %x = arith.constant 7 : i64
  %array = rc.array.new %n, %x : !Array loc("array":3:4)
  return %array : !Array
}

// These free what they only borrow.
func.func @free_box(%box: !Box) attributes {no_inline} {
  rc.release %box : !Box
  return
}

func.func @free_array(%array: !Array) attributes {no_inline} {
  rc.release %array : !Array
  return
}

func.func @free_thunk(%thunk: !Thunk) attributes {no_inline} {
  rc.release %thunk : !Thunk
  return
}

// REDEFINE: %{entry} = leaks
// RUN: %{test}
// leaks:      done
// leaks-NEXT: array:3:4: error: leak: 1 of the objects allocated here is never freed
// leaks-NEXT: box:1:2: error: leak: 2 of the objects allocated here are never freed
func.func @leaks() {
  %a = call @box() : () -> !Box
  %b = call @box() : () -> !Box
  %c = call @box() : () -> !Box
  %array = call @array() : () -> !Array
  rc.release %b : !Box
  vector.print str "done\n"
  return
}

// An executable reports the same.
// RUN: pare build %s --check-rc --entry=leaks -o %t && %exits 3 %limited %t 2>&1 | %{check}

// The copy of an array is allocated by its update.
// REDEFINE: %{entry} = leaked_copy
// RUN: %{test}
func.func @leaked_copy() {
  %array = call @array() : () -> !Array
  rc.retain %array : !Array
  %copy = call @update(%array) : (!Array) -> !Array
  rc.release %array : !Array
  return
}

func.func @update(%array: !Array {rc.owned}) -> !Array attributes {no_inline} {
  %i = arith.constant 0 : index
  %x = arith.constant 9 : i64
  // leaked_copy: .mlir:[[@LINE+1]]:11: error: leak: 1 of
  %copy = rc.array.set %array[%i], %x : !Array
  return %copy : !Array
}

// REDEFINE: %{entry} = double_free
// RUN: %{test}
func.func @double_free() {
  %box = call @box() : () -> !Box
  call @free_box(%box) : (!Box) -> ()
  // double_free: .mlir:[[@LINE+2]]:3: error: double free
  // double_free-NEXT: box:1:2: note: the object was allocated here
  rc.release %box : !Box
  return
}

func.func @three(%a: !Box, %b: !Box, %c: !Box) -> !Three attributes {no_inline} {
  %three = rc.new @Three::@Three(%a, %b, %c : !Box, !Box, !Box)
  return %three : !Three
}

// A field was freed behind the back of its object.
// REDEFINE: %{entry} = dead_field
// RUN: %{test}
// dead_field: error: double free
// dead_field-NEXT: box:1:2: note: the object was allocated here
func.func @dead_field() {
  %a = call @box() : () -> !Box
  %b = call @box() : () -> !Box
  %c = call @box() : () -> !Box
  %three = call @three(%a, %b, %c) : (!Box, !Box, !Box) -> !Three
  call @free_box(%b) : (!Box) -> ()
  rc.release %three : !Three
  return
}

// Two fields hold one reference, so the second release finds an object that
// still waits to be freed.
// REDEFINE: %{entry} = field_twice
// RUN: %{test}
// field_twice: error: double free
// field_twice-NEXT: box:1:2: note: the object was allocated here
func.func @field_twice() {
  %a = call @box() : () -> !Box
  %b = call @box() : () -> !Box
  %three = call @three(%a, %b, %a) : (!Box, !Box, !Box) -> !Three
  rc.release %three : !Three
  return
}

// REDEFINE: %{entry} = use_field
// RUN: %{test}
func.func @use_field() {
  %box = call @box() : () -> !Box
  call @free_box(%box) : (!Box) -> ()
  // use_field: .mlir:[[@LINE+2]]:8: error: use after free
  // use_field-NEXT: box:1:2: note: the object was allocated here
  %x = rc.field %box as @Box[0] : !Box -> i64
  vector.print %x : i64
  return
}

// REDEFINE: %{entry} = use_view
// RUN: %{test}
func.func @use_view() {
  %i = arith.constant 0 : index
  %array = call @array() : () -> !Array
  %view = rc.array.view %array : !Array
  call @free_array(%array) : (!Array) -> ()
  // use_view: .mlir:[[@LINE+2]]:8: error: use after free
  // use_view-NEXT: array:3:4: note: the object was allocated here
  %x = memref.load %view[%i] : memref<?xi64>
  vector.print %x : i64
  return
}

// REDEFINE: %{entry} = use_mutable_view
// RUN: %{test}
func.func @use_mutable_view() {
  %i = arith.constant 0 : index
  %x = arith.constant 9 : i64
  %array = call @array() : () -> !Array
  %unique, %view = rc.array.mutable_view %array : !Array
  call @free_array(%unique) : (!Array) -> ()
  // use_mutable_view: .mlir:[[@LINE+2]]:3: error: use after free
  // use_mutable_view-NEXT: array:3:4: note: the object was allocated here
  memref.store %x, %view[%i] : memref<?xi64>
  return
}

func.func @identity(%x: i64) -> i64 {
  return %x : i64
}

func.func @thunk() -> !Thunk attributes {no_inline} {
  %x = arith.constant 7 : i64
  %thunk = rc.closure @identity(%x : i64) : !Thunk loc("thunk":5:6)
  return %thunk : !Thunk
}

// REDEFINE: %{entry} = use_closure
// RUN: %{test}
func.func @use_closure() {
  %thunk = call @thunk() : () -> !Thunk
  call @free_thunk(%thunk) : (!Thunk) -> ()
  // use_closure: .mlir:[[@LINE+2]]:8: error: use after free
  // use_closure-NEXT: thunk:5:6: note: the object was allocated here
  %x = rc.apply %thunk() : !Thunk
  return
}

func.func @print(%cell: !rc.cell<i64>) attributes {no_inline} {
  %x = rc.cell.get %cell : !rc.cell<i64> loc("print":7:8)
  vector.print %x : i64
  return
}

// An object that does not escape is watched like any other.
// REDEFINE: %{entry} = use_local
// RUN: %{test}
// use_local: print:7:8: error: use after free
func.func @use_local() {
  %x = arith.constant 7 : i64
  // use_local-NEXT: .mlir:[[@LINE+1]]:11: note: the object was allocated here
  %cell = rc.cell.new %x : !rc.cell<i64>
  rc.release %cell : !rc.cell<i64>
  call @print(%cell) : (!rc.cell<i64>) -> ()
  return
}

func.func @ring() -> !rc.cell<!Ring> attributes {rc.implicit, no_inline} {
  %end = rc.new @Ring::@End
  // cycle: .mlir:[[@LINE+1]]:11: error: leak: 1 of the objects allocated here is never freed
  %cell = rc.cell.new %end : !rc.cell<!Ring>
  // cycle: .mlir:[[@LINE+1]]:11: error: leak: 1 of the objects allocated here is never freed
  %link = rc.new @Ring::@Link(%cell : !rc.cell<!Ring>)
  rc.cell.set %cell, %link : !rc.cell<!Ring>
  return %cell : !rc.cell<!Ring>
}

// REDEFINE: %{entry} = cycle
// RUN: %{test}
func.func @cycle() attributes {rc.implicit} {
  %cell = call @ring() : () -> !rc.cell<!Ring>
  return
}

// RUN: %limited pare run %s --check-rc --entry=broken_cycle -O0 2>&1 | count 0
// RUN: %limited pare run %s --check-rc --entry=broken_cycle 2>&1 | count 0
func.func @broken_cycle() attributes {rc.implicit} {
  %cell = call @ring() : () -> !rc.cell<!Ring>
  %end = rc.new @Ring::@End
  rc.cell.set %cell, %end : !rc.cell<!Ring>
  return
}
