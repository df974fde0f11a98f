// A hash map for keys and values of any type, compiled once. It is a library:
// word-count.mlir shows how to use it.
//
// A map is immutable, as every object is. One that nothing else holds is updated
// in place, and a shared one is copied first.

!Hash = !rc.closure<(!rc.any) -> i64>
!Equal = !rc.closure<(!rc.any, !rc.any) -> i1>
!Change = !rc.closure<(!rc.any) -> !rc.any>
!Visit = !rc.closure<(!rc.any, !rc.any, !rc.any) -> !rc.any>

rc.type @Option { None, Some(!rc.any) }
!Option = !rc.value<@Option>

// An entry has its key's hash, its key and its value. It lies inline in the table.
rc.type @Slot { Free, Entry(i32, !rc.any, !rc.any) }
!Slot = !rc.value<@Slot>

// The length of a table is a power of two, and at most 7/8 of it is in use. An
// entry lies where its hash points, or in the next slot that was free.
!Table = !rc.array<!Slot>

// The index is the number of entries.
rc.type @Map { Map(!Table, index, !Hash, !Equal) }
!Map = !rc.value<@Map>

// An empty map. Keys that are equal must have the same hash.
func.func @map_new(%hasher: !Hash, %equal: !Equal) -> !Map attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %free = rc.new value @Slot::@Free
  %table = rc.array.new %c8, %free : !Table
  %map = rc.new value @Map::@Map(%table, %c0, %hasher, %equal : !Table, index, !Hash, !Equal)
  return %map : !Map
}

func.func @map_size(%map: !Map) -> index attributes {rc.implicit} {
  %size = rc.field %map as @Map[1] : !Map -> index
  return %size : index
}

func.func @map_get(%map: !Map, %key: !rc.any) -> !Option attributes {rc.implicit} {
  %table = rc.field %map as @Map[0] : !Map -> !Table
  %hasher = rc.field %map as @Map[2] : !Map -> !Hash
  %equal = rc.field %map as @Map[3] : !Map -> !Equal
  %hash = call @hash(%hasher, %key) : (!Hash, !rc.any) -> i32
  %at = call @probe(%table, %equal, %hash, %key) : (!Table, !Equal, i32, !rc.any) -> index
  %slot = rc.array.get %table[%at] : !Table
  %found = rc.match %slot : !Slot -> !Option
  case @Entry(%its_hash: i32, %its_key: !rc.any, %value: !rc.any) {
    %some = rc.new value @Option::@Some(%value : !rc.any)
    rc.yield %some : !Option
  }
  case @Free {
    %none = rc.new value @Option::@None
    rc.yield %none : !Option
  }
  return %found : !Option
}

// Applies %change to the value of %key, or adds %key with the value %initial.
// It keeps %key only in the second case.
func.func @map_update(%map: !Map {rc.owned}, %key: !rc.any, %initial: !rc.any, %change: !Change)
    -> !Map attributes {rc.implicit} {
  %c1 = arith.constant 1 : index
  %table = rc.field %map as @Map[0] : !Map -> !Table
  %size = rc.field %map as @Map[1] : !Map -> index
  %hasher = rc.field %map as @Map[2] : !Map -> !Hash
  %equal = rc.field %map as @Map[3] : !Map -> !Equal
  %hash = call @hash(%hasher, %key) : (!Hash, !rc.any) -> i32
  %at = call @probe(%table, %equal, %hash, %key) : (!Table, !Equal, i32, !rc.any) -> index
  %slot = rc.array.get %table[%at] : !Table
  %new_table, %new_size = rc.match %slot : !Slot -> (!Table, index)
  case @Entry(%its_hash: i32, %its_key: !rc.any, %old: !rc.any) {
    // The table lets go of the value, so that %change can update it in place.
    %free = rc.new value @Slot::@Free
    %without = rc.array.set %table[%at], %free : !Table
    %new = rc.apply %change(%old) : !Change
    %entry = rc.new value @Slot::@Entry(%hash, %its_key, %new : i32, !rc.any, !rc.any)
    %with = rc.array.set %without[%at], %entry : !Table
    rc.yield %with, %size : !Table, index
  }
  case @Free {
    %entry = rc.new value @Slot::@Entry(%hash, %key, %initial : i32, !rc.any, !rc.any)
    %with = rc.array.set %table[%at], %entry : !Table
    %more = arith.addi %size, %c1 : index
    %roomy = func.call @make_room(%with, %more) : (!Table, index) -> !Table
    rc.yield %roomy, %more : !Table, index
  }
  %updated = rc.new value @Map::@Map(%new_table, %new_size, %hasher, %equal
                                     : !Table, index, !Hash, !Equal)
  return %updated : !Map
}

// Passes a state through %visit(state, key, value) for each entry, in no
// particular order.
func.func @map_fold(%map: !Map, %initial: !rc.any {rc.owned}, %visit: !Visit) -> !rc.any
    attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %table = rc.field %map as @Map[0] : !Map -> !Table
  %length = rc.array.length %table : !Table
  %final = scf.for %at = %c0 to %length step %c1 iter_args(%state = %initial) -> !rc.any {
    %slot = rc.array.get %table[%at] : !Table
    %next = rc.match %slot : !Slot -> !rc.any
    case @Entry(%hash: i32, %key: !rc.any, %value: !rc.any) {
      %visited = rc.apply %visit(%state, %key, %value) : !Visit
      rc.yield %visited : !rc.any
    }
    case @Free { rc.yield %state : !rc.any }
    scf.yield %next : !rc.any
  }
  return %final : !rc.any
}

// Mixes the bits of the user's hash, so that even the identity spreads its keys.
func.func private @hash(%hasher: !Hash, %key: !rc.any) -> i32 attributes {rc.implicit} {
  %golden_ratio = arith.constant 0x9E3779B97F4A7C15 : i64
  %c32 = arith.constant 32 : i64
  %raw = rc.apply %hasher(%key) : !Hash
  %raw_high = arith.shrui %raw, %c32 : i64
  %folded = arith.xori %raw, %raw_high : i64
  %mixed = arith.muli %folded, %golden_ratio : i64
  %high = arith.shrui %mixed, %c32 : i64
  %hash = arith.trunci %high : i64 to i32
  return %hash : i32
}

// The position of the entry of %key, or else of the free slot where it belongs.
func.func private @probe(%table: !Table, %equal: !Equal, %hash: i32, %key: !rc.any) -> index
    attributes {rc.implicit} {
  %c1 = arith.constant 1 : index
  %true = arith.constant true
  %false = arith.constant false
  %length = rc.array.length %table : !Table
  %mask = arith.subi %length, %c1 : index
  %home = arith.index_castui %hash : i32 to index
  cf.br ^try(%home : index)

^try(%unwrapped: index):
  %at = arith.andi %unwrapped, %mask : index
  %slot = rc.array.get %table[%at] : !Table
  %stop = rc.match %slot : !Slot -> i1
  case @Entry(%its_hash: i32, %its_key: !rc.any, %value: !rc.any) {
    %may_match = arith.cmpi eq, %its_hash, %hash : i32
    %matches = scf.if %may_match -> i1 {
      %same = rc.apply %equal(%its_key, %key) : !Equal
      scf.yield %same : i1
    } else {
      scf.yield %false : i1
    }
    rc.yield %matches : i1
  }
  case @Free { rc.yield %true : i1 }
  %next = arith.addi %at, %c1 : index
  cf.cond_br %stop, ^done, ^try(%next : index)

^done:
  return %at : index
}

// Doubles a table that its %size entries fill by more than 7/8.
func.func private @make_room(%table: !Table {rc.owned}, %size: index) -> !Table
    attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %length = rc.array.length %table : !Table
  %c3 = arith.constant 3 : index
  %eighth = arith.shrui %length, %c3 : index
  %needed = arith.addi %size, %eighth : index
  %is_crowded = arith.cmpi ugt, %needed, %length : index
  cf.cond_br %is_crowded, ^grow, ^keep

^keep:
  return %table : !Table

^grow:
  %doubled = arith.addi %length, %length : index
  %free = rc.new value @Slot::@Free
  %empty = rc.array.new %doubled, %free : !Table
  %grown = scf.for %from = %c0 to %length step %c1 iter_args(%new = %empty) -> !Table {
    %slot = rc.array.get %table[%from] : !Table
    %next = rc.match %slot : !Slot -> !Table
    case @Entry(%hash: i32, %key: !rc.any, %value: !rc.any) {
      %to = func.call @find_free(%new, %hash) : (!Table, i32) -> index
      %with = rc.array.set %new[%to], %slot : !Table
      rc.yield %with : !Table
    }
    case @Free { rc.yield %new : !Table }
    scf.yield %next : !Table
  }
  return %grown : !Table
}

// As @probe, for a key that is known to be missing.
func.func private @find_free(%table: !Table, %hash: i32) -> index attributes {rc.implicit} {
  %c1 = arith.constant 1 : index
  %free_tag = arith.constant 0 : index
  %length = rc.array.length %table : !Table
  %mask = arith.subi %length, %c1 : index
  %home = arith.index_castui %hash : i32 to index
  cf.br ^try(%home : index)

^try(%unwrapped: index):
  %at = arith.andi %unwrapped, %mask : index
  %slot = rc.array.get %table[%at] : !Table
  %tag = rc.tag %slot : !Slot
  %is_free = arith.cmpi eq, %tag, %free_tag : index
  %next = arith.addi %at, %c1 : index
  cf.cond_br %is_free, ^done, ^try(%next : index)

^done:
  return %at : index
}
