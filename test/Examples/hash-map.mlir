// The map of the examples, on other types than the word counter's: integers whose
// hashes collide, and arrays.

// DEFINE: %{flags} =
// DEFINE: %{run} = pare build %root/examples/hash-map.mlir %{flags} --emit=obj -o %t.o && \
// DEFINE:   %limited pare run %s %t.o %{flags}
// REDEFINE: %{flags} = --check-rc -O0
// RUN: %{run} | FileCheck %s --match-full-lines
// REDEFINE: %{flags} = --check-rc
// RUN: %{run} | FileCheck %s --match-full-lines

// The 100,000 updates of the arrays are in place.
// REDEFINE: %{flags} = --stats
// RUN: %{run} 2>&1 | FileCheck %s --check-prefix=STATS
// STATS: allocations: {{[0-9]?[0-9]?[0-9]?[0-9]$}}

!Hash = !rc.closure<(!rc.any) -> i64>
!Equal = !rc.closure<(!rc.any, !rc.any) -> i1>
!Change = !rc.closure<(!rc.any) -> !rc.any>
rc.type @Option { None, Some(!rc.any) }
!Option = !rc.value<@Option>
rc.type @Slot { Free, Entry(i32, !rc.any, !rc.any) }
rc.type @Map { Map(!rc.array<!rc.value<@Slot>>, index, !Hash, !Equal) }
!Map = !rc.value<@Map>
func.func private @map_new(!Hash, !Equal) -> !Map
func.func private @map_size(!Map) -> index
func.func private @map_get(!Map, !rc.any) -> !Option
func.func private @map_update(!Map {rc.owned}, !rc.any, !rc.any, !Change) -> !Map

!Marks = !rc.array<i1>

func.func private @hash(%key: !rc.any) -> i64 attributes {rc.implicit} {
  %c3 = arith.constant 3 : i64
  %number = rc.unbox %key : i64
  %hash = arith.andi %number, %c3 : i64
  return %hash : i64
}

func.func private @equal(%left: !rc.any, %right: !rc.any) -> i1 attributes {rc.implicit} {
  %a = rc.unbox %left : i64
  %b = rc.unbox %right : i64
  %equal = arith.cmpi eq, %a, %b : i64
  return %equal : i1
}

func.func private @lengthen(%value: !rc.any {rc.owned}) -> !rc.any attributes {rc.implicit} {
  %true = arith.constant true
  %marks = rc.unbox %value : !Marks
  %longer = rc.array.append %marks, %true : !Marks
  %boxed = rc.box %longer : !Marks
  return %boxed : !rc.any
}

// Adds %number with an empty array, or lengthens its array.
func.func private @mark(%map: !Map {rc.owned}, %number: i64) -> !Map attributes {rc.implicit} {
  %key = rc.box %number : i64
  %empty = rc.constant [] : !Marks
  %initial = rc.box %empty : !Marks
  %lengthen = rc.closure @lengthen : !Change
  %marked = call @map_update(%map, %key, %initial, %lengthen)
      : (!Map, !rc.any, !rc.any, !Change) -> !Map
  return %marked : !Map
}

func.func private @show(%map: !Map, %number: i64) attributes {rc.implicit} {
  %key = rc.box %number : i64
  %found = call @map_get(%map, %key) : (!Map, !rc.any) -> !Option
  rc.match %found : !Option
  case @Some(%value: !rc.any) {
    %marks = rc.unbox %value : !Marks
    %length = rc.array.length %marks : !Marks
    vector.print %length : index
  }
  case @None { vector.print str "none\n" }
  return
}

func.func @main() attributes {rc.implicit} {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c7 = arith.constant 7 : i64
  %keys = arith.constant 100 : i64
  %updates = arith.constant 100000 : i64
  %hasher = rc.closure @hash : !Hash
  %equal = rc.closure @equal : !Equal
  %empty = call @map_new(%hasher, %equal) : (!Hash, !Equal) -> !Map
  %old = scf.for %i = %c0 to %updates step %c1 iter_args(%map = %empty) -> !Map : i64 {
    %number = arith.remui %i, %keys : i64
    %next = func.call @mark(%map, %number) : (!Map, i64) -> !Map
    scf.yield %next : !Map
  }
  %changed = call @mark(%old, %c7) : (!Map, i64) -> !Map
  %new = call @mark(%changed, %keys) : (!Map, i64) -> !Map

  // CHECK:      101
  // CHECK-NEXT: 1000
  // CHECK-NEXT: 0
  %size = call @map_size(%new) : (!Map) -> index
  vector.print %size : index
  call @show(%new, %c7) : (!Map, i64) -> ()
  call @show(%new, %keys) : (!Map, i64) -> ()

  // The maps that were shared have stayed as they were.
  // CHECK-NEXT: 999
  // CHECK-NEXT: none
  // CHECK-NEXT: none
  call @show(%old, %c7) : (!Map, i64) -> ()
  call @show(%old, %keys) : (!Map, i64) -> ()
  call @show(%empty, %c7) : (!Map, i64) -> ()
  return
}
