rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
rc.type @Option { None, Some(i64, !rc.ref<@List>) }
!List = !rc.ref<@List>
!Option = !rc.value<@Option>
!Numbers = !rc.array<f64>
rc.global private @kept : !List = @Nil

func.func @count_down(%n: i64) -> !List attributes {rc.implicit} {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %done = arith.cmpi eq, %n, %zero : i64
  %list = scf.if %done -> !List {
    %nil = rc.new @List::@Nil
    scf.yield %nil : !List
  } else {
    %fewer = arith.subi %n, %one : i64
    %rest = func.call @count_down(%fewer) : (i64) -> !List
    %cell = rc.new @List::@Cons(%n, %rest : i64, !List)
    scf.yield %cell : !List
  }
  return %list : !List
}

func.func @sum(%xs: !List) -> i64 attributes {rc.implicit} {
  %sum = rc.match %xs : !List -> i64
  case @Nil {
    %zero = arith.constant 0 : i64
    rc.yield %zero : i64
  }
  case @Cons(%x: i64, %rest: !List) {
    %others = func.call @sum(%rest) : (!List) -> i64
    %all = arith.addi %x, %others : i64
    rc.yield %all : i64
  }
  return %sum : i64
}

// Each element becomes 1000 / (element - shift).
func.func @divide(%xs: !List {rc.owned}, %shift: i64) -> !List attributes {rc.implicit} {
  %list = rc.match %xs : !List -> !List
  case @Nil { rc.yield %xs : !List }
  case @Cons(%x: i64, %rest: !List) {
    %thousand = arith.constant 1000 : i64
    %divisor = arith.subi %x, %shift : i64
    %y = arith.divsi %thousand, %divisor : i64
    %tail = func.call @divide(%rest, %shift) : (!List, i64) -> !List
    %cell = rc.new @List::@Cons(%y, %tail : i64, !List)
    rc.yield %cell : !List
  }
  return %list : !List
}

func.func @prepend(%x: i64, %xs: !List {rc.owned}) -> !List attributes {rc.implicit} {
  %cell = rc.new @List::@Cons(%x, %xs : i64, !List)
  return %cell : !List
}

func.func @some(%x: i64, %xs: !List) -> !Option attributes {rc.implicit} {
  %some = rc.new value @Option::@Some(%x, %xs : i64, !List)
  return %some : !Option
}

func.func @open(%option: !Option {rc.owned}) -> (i64, !List) attributes {rc.implicit} {
  %x = rc.field %option as @Some[0] : !Option -> i64
  %xs = rc.field %option as @Some[1] : !Option -> !List
  return %x, %xs : i64, !List
}

func.func @exchange(%xs: !List {rc.owned}) -> !List attributes {rc.implicit} {
  %cell = rc.get_global @kept : !rc.cell<!List>
  %old = rc.cell.get %cell : !rc.cell<!List>
  rc.cell.set %cell, %xs : !rc.cell<!List>
  return %old : !List
}

func.func @set(%a: !Numbers {rc.owned}, %i: index, %x: f64) -> !Numbers attributes {rc.implicit} {
  %new = rc.array.set %a[%i], %x : !Numbers
  return %new : !Numbers
}

func.func @length(%text: !rc.array<i8>) -> index attributes {rc.implicit} {
  %n = rc.array.length %text : !rc.array<i8>
  return %n : index
}

func.func @greeting() -> !rc.array<i8> attributes {rc.implicit} {
  %text = rc.constant "hello" : !rc.array<i8>
  return %text : !rc.array<i8>
}

// It holds a list and a buffer when its check fails.
func.func @scratch(%n: index, %i: index) -> (memref<?xi64>, !List) attributes {rc.implicit} {
  %length = arith.index_cast %n : index to i64
  %list = func.call @count_down(%length) : (i64) -> !List
  %buffer = memref.alloc(%n) : memref<?xi64>
  linalg.fill ins(%length : i64) outs(%buffer : memref<?xi64>)
  memref.store %length, %buffer[%i] : memref<?xi64>
  return %buffer, %list : memref<?xi64>, !List
}
