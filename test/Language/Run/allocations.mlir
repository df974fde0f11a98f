// What is promised to need no memory allocates none, even without optimization.

// DEFINE: %{entry} =
// DEFINE: %{run} = %limited pare run %s --stats --entry=%{entry}
// DEFINE: %{check} = FileCheck %s --match-full-lines --check-prefix=%{entry}
// DEFINE: %{test} = %{run} -O0 2>&1 | %{check} && %{run} 2>&1 | %{check}

rc.type @Color { Red, Green, Blue }
rc.type @Name { Of(!rc.array<i8>) }
rc.type @Meters { Of(i64) }
rc.type @Option { None, Some(i64) }
rc.type @Result { Ok(!rc.value<@Option>), Error(!rc.array<i8>) }
!String = !rc.array<i8>
!Option = !rc.value<@Option>
!Result = !rc.value<@Result>

rc.global @sink : !rc.array<!rc.any> = []
rc.global @count : i64 = 0

// The optimizer has to make whatever goes here. This allocates once.
func.func @open_sink() attributes {rc.implicit, no_inline} {
  %room = arith.constant 100 : index
  %sink = rc.get_global @sink : !rc.cell<!rc.array<!rc.any>>
  %empty = rc.cell.get %sink : !rc.cell<!rc.array<!rc.any>>
  %roomy = rc.array.reserve %empty, %room : !rc.array<!rc.any>
  rc.cell.set %sink, %roomy : !rc.cell<!rc.array<!rc.any>>
  return
}

func.func @keep(%box: !rc.any {rc.owned}) attributes {rc.implicit, no_inline} {
  %sink = rc.get_global @sink : !rc.cell<!rc.array<!rc.any>>
  %empty = rc.constant [] : !rc.array<!rc.any>
  %old = rc.cell.set %sink, %empty : !rc.cell<!rc.array<!rc.any>> -> !rc.array<!rc.any>
  %new = rc.array.append %old, %box : !rc.array<!rc.any>
  rc.cell.set %sink, %new : !rc.cell<!rc.array<!rc.any>>
  return
}

func.func @keep_number(%x: i64) attributes {rc.implicit, no_inline} {
  %box = rc.box %x : i64
  call @keep(%box) : (!rc.any) -> ()
  return
}

// REDEFINE: %{entry} = free_boxes
// RUN: %{test}
// free_boxes: allocations: 1
func.func @free_boxes() attributes {rc.implicit} {
  call @open_sink() : () -> ()
  %greatest = arith.constant 4611686018427387903 : i64
  %least = arith.constant -4611686018427387904 : i64
  call @keep_number(%greatest) : (i64) -> ()
  call @keep_number(%least) : (i64) -> ()
  %narrow = arith.constant -1 : i63
  %a = rc.box %narrow : i63
  call @keep(%a) : (!rc.any) -> ()
  %float = arith.constant -1.5 : f32
  %b = rc.box %float : f32
  call @keep(%b) : (!rc.any) -> ()
  %index = arith.constant -1 : index
  %c = rc.box %index : index
  call @keep(%c) : (!rc.any) -> ()
  %null = llvm.mlir.zero : !llvm.ptr
  %d = rc.box %null : !llvm.ptr
  call @keep(%d) : (!rc.any) -> ()
  %text = rc.constant "text" : !String
  %e = rc.box %text : !String
  call @keep(%e) : (!rc.any) -> ()
  %count = rc.get_global @count : !rc.cell<i64>
  %f = rc.box %count : !rc.cell<i64>
  call @keep(%f) : (!rc.any) -> ()
  %blue = rc.new value @Color::@Blue
  %g = rc.box %blue : !rc.value<@Color>
  call @keep(%g) : (!rc.any) -> ()
  %name = rc.new value @Name::@Of(%text : !String)
  %h = rc.box %name : !rc.value<@Name>
  call @keep(%h) : (!rc.any) -> ()
  %meters = rc.new value @Meters::@Of(%least : i64)
  %i = rc.box %meters : !rc.value<@Meters>
  call @keep(%i) : (!rc.any) -> ()
  return
}

// REDEFINE: %{entry} = allocated_boxes
// RUN: %{test}
// allocated_boxes: allocations: 5
func.func @allocated_boxes() attributes {rc.implicit} {
  call @open_sink() : () -> ()
  %above = arith.constant 4611686018427387904 : i64
  %below = arith.constant -4611686018427387905 : i64
  call @keep_number(%above) : (i64) -> ()
  call @keep_number(%below) : (i64) -> ()
  %double = arith.constant 1.5 : f64
  %a = rc.box %double : f64
  call @keep(%a) : (!rc.any) -> ()
  %some = rc.new value @Option::@Some(%above : i64)
  %b = rc.box %some : !Option
  call @keep(%b) : (!rc.any) -> ()
  return
}

func.func @halve(%x: i64) -> !Result attributes {rc.implicit, no_inline} {
  %is_odd = arith.trunci %x : i64 to i1
  %one = arith.constant 1 : i64
  %half = arith.shrsi %x, %one : i64
  %some = rc.new value @Option::@Some(%half : i64)
  %ok = rc.new value @Result::@Ok(%some : !Option)
  %why = rc.constant "odd" : !String
  %error = rc.new value @Result::@Error(%why : !String)
  %result = arith.select %is_odd, %error, %ok : !Result
  return %result : !Result
}

// REDEFINE: %{entry} = values
// RUN: %{test}
// values: 1225
// values-NEXT: allocations: 0
func.func @values() attributes {rc.implicit} {
  %zero = arith.constant 0 : i64
  %total = affine.for %i = 0 to 100 iter_args(%before = %zero) -> i64 {
    %x = arith.index_cast %i : index to i64
    %result = func.call @halve(%x) : (i64) -> !Result
    %after = rc.match %result : !Result -> i64
    case @Error(%why: !String) { rc.yield %before : i64 }
    case @Ok(%some: !Option) {
      %half = rc.field %some as @Some[0] : !Option -> i64
      %sum = arith.addi %before, %half : i64
      rc.yield %sum : i64
    }
    affine.yield %after : i64
  }
  vector.print %total : i64
  return
}

func.func @print_length(%text: !String) attributes {rc.implicit, no_inline} {
  %n = rc.array.length %text : !String
  vector.print %n : index
  return
}

// The substring allocates once, and so does the room for all that follows.
// REDEFINE: %{entry} = in_place
// RUN: %{test}
// in_place: 5
// in_place-NEXT: 3005
// in_place-NEXT: allocations: 2
func.func @in_place() attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %room = arith.constant 3005 : index
  %dot = arith.constant 46 : i8
  %empty = rc.constant [] : !String
  %text = rc.constant "hello, world" : !String
  %hello = rc.array.copy %empty[%c0], %text[%c0], %c5 : !String
  call @print_length(%hello) : (!String) -> ()
  %roomy = rc.array.reserve %hello, %room : !String
  %long = affine.for %round = 0 to 3 iter_args(%used = %roomy) -> !String {
    %short = rc.array.truncate %used, %c5 : !String
    %filled = affine.for %i = 0 to 500 iter_args(%before = %short) -> !String {
      %dotted = rc.array.append %before, %dot : !String
      %end = rc.array.length %dotted : !String
      %after = rc.array.copy %dotted[%end], %text[%c0], %c5 : !String
      affine.yield %after : !String
    }
    %same = rc.array.reserve %filled, %room : !String
    affine.yield %same : !String
  }
  call @print_length(%long) : (!String) -> ()
  return
}

// Each array grows by a factor, so a million steps take fewer than 100.
// REDEFINE: %{entry} = growth
// RUN: %{test}
// growth: 1000000
// growth-NEXT: 3000000
// growth-NEXT: allocations: {{[1-9][0-9]?}}
func.func @growth() attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %dot = arith.constant 46 : i8
  %empty = rc.constant [] : !String
  %text = rc.constant "abc" : !String
  %dots, %texts = affine.for %i = 0 to 1000000 iter_args(%a = %empty, %b = %empty) -> (!String, !String) {
    %appended = rc.array.append %a, %dot : !String
    %end = rc.array.length %b : !String
    %joined = rc.array.copy %b[%end], %text[%c0], %c3 : !String
    affine.yield %appended, %joined : !String, !String
  }
  call @print_length(%dots) : (!String) -> ()
  call @print_length(%texts) : (!String) -> ()
  return
}
