module {
  rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
  func.func @main() {
    %c0_i64 = arith.constant 0 : i64
    %c1_i64 = arith.constant 1 : i64
    %c3_i64 = arith.constant 3 : i64
    %c7_i64 = arith.constant 7 : i64
    %0 = rc.context.empty : !rc.context<!rc.ref<@List>>
    %c10001_i64 = arith.constant 10001 : i64
    %1 = scf.for %arg0 = %c1_i64 to %c10001_i64 step %c1_i64 iter_args(%arg1 = %0) -> (!rc.context<!rc.ref<@List>>)  : i64 {
      %14 = ub.poison : !rc.ref<@List>
      %15 = rc.new @List::@Cons(%arg0, %14 : i64, !rc.ref<@List>)
      %16 = rc.context.extend %arg1, %15 as @Cons[1] : !rc.context<!rc.ref<@List>>, !rc.ref<@List>
      scf.yield %16 : !rc.context<!rc.ref<@List>>
    }
    %2 = rc.new @List::@Nil
    %3 = rc.context.fill %1, %2 : !rc.context<!rc.ref<@List>>
    %4 = rc.context.empty : !rc.context<!rc.ref<@List>>
    %c0 = arith.constant 0 : index
    %5:2 = scf.while (%arg0 = %3, %arg1 = %4) : (!rc.ref<@List>, !rc.context<!rc.ref<@List>>) -> (!rc.ref<@List>, !rc.context<!rc.ref<@List>>) {
      %14 = rc.tag %arg0 : !rc.ref<@List>
      %15 = arith.cmpi ne, %14, %c0 : index
      scf.condition(%15) %arg0, %arg1 : !rc.ref<@List>, !rc.context<!rc.ref<@List>>
    } do {
    ^bb0(%arg0: !rc.ref<@List>, %arg1: !rc.context<!rc.ref<@List>>):
      %14 = rc.field %arg0 as @Cons[0] : !rc.ref<@List> -> i64
      %15 = rc.field %arg0 as @Cons[1] : !rc.ref<@List> -> !rc.ref<@List>
      %16 = rc.unpack %arg0 as @Cons keeping [1](%15 : !rc.ref<@List>) : !rc.ref<@List> -> !rc.token<24>
      %17 = arith.muli %14, %14 : i64
      %18 = ub.poison : !rc.ref<@List>
      %19 = rc.new @List::@Cons(%17, %18 : i64, !rc.ref<@List>) in %16 : !rc.token<24> {unchanged = array<i32>}
      %20 = rc.context.extend %arg1, %19 as @Cons[1] : !rc.context<!rc.ref<@List>>, !rc.ref<@List>
      scf.yield %15, %20 : !rc.ref<@List>, !rc.context<!rc.ref<@List>>
    }
    %6 = rc.context.fill %5#1, %5#0 : !rc.context<!rc.ref<@List>>
    %7 = rc.context.empty : !rc.context<!rc.ref<@List>>
    %8:2 = scf.while (%arg0 = %6, %arg1 = %7) : (!rc.ref<@List>, !rc.context<!rc.ref<@List>>) -> (!rc.ref<@List>, !rc.context<!rc.ref<@List>>) {
      %14 = rc.tag %arg0 : !rc.ref<@List>
      %15 = arith.cmpi ne, %14, %c0 : index
      scf.condition(%15) %arg0, %arg1 : !rc.ref<@List>, !rc.context<!rc.ref<@List>>
    } do {
    ^bb0(%arg0: !rc.ref<@List>, %arg1: !rc.context<!rc.ref<@List>>):
      %14 = rc.field %arg0 as @Cons[0] : !rc.ref<@List> -> i64
      %15 = rc.field %arg0 as @Cons[1] : !rc.ref<@List> -> !rc.ref<@List>
      %16 = rc.unpack %arg0 as @Cons keeping [1](%15 : !rc.ref<@List>) : !rc.ref<@List> -> !rc.token<24>
      %17 = arith.remsi %14, %c3_i64 : i64
      %18 = arith.cmpi ne, %17, %c0_i64 : i64
      %19 = scf.if %18 -> (!rc.context<!rc.ref<@List>>) {
        %20 = ub.poison : !rc.ref<@List>
        %21 = rc.new @List::@Cons(%14, %20 : i64, !rc.ref<@List>) in %16 : !rc.token<24> {unchanged = array<i32: 0>}
        %22 = rc.context.extend %arg1, %21 as @Cons[1] : !rc.context<!rc.ref<@List>>, !rc.ref<@List>
        scf.yield %22 : !rc.context<!rc.ref<@List>>
      } else {
        rc.free %16 : !rc.token<24>
        scf.yield %arg1 : !rc.context<!rc.ref<@List>>
      }
      scf.yield %15, %19 : !rc.ref<@List>, !rc.context<!rc.ref<@List>>
    }
    %9 = rc.context.fill %8#1, %8#0 : !rc.context<!rc.ref<@List>>
    %10 = rc.context.empty : !rc.context<!rc.ref<@List>>
    %11:2 = scf.while (%arg0 = %9, %arg1 = %10) : (!rc.ref<@List>, !rc.context<!rc.ref<@List>>) -> (!rc.ref<@List>, !rc.context<!rc.ref<@List>>) {
      %14 = rc.tag %arg0 : !rc.ref<@List>
      %15 = arith.cmpi ne, %14, %c0 : index
      scf.condition(%15) %arg0, %arg1 : !rc.ref<@List>, !rc.context<!rc.ref<@List>>
    } do {
    ^bb0(%arg0: !rc.ref<@List>, %arg1: !rc.context<!rc.ref<@List>>):
      %14 = rc.field %arg0 as @Cons[0] : !rc.ref<@List> -> i64
      %15 = rc.field %arg0 as @Cons[1] : !rc.ref<@List> -> !rc.ref<@List>
      %16 = rc.unpack %arg0 as @Cons keeping [1](%15 : !rc.ref<@List>) : !rc.ref<@List> -> !rc.token<24>
      %17 = arith.addi %14, %c7_i64 : i64
      %18 = ub.poison : !rc.ref<@List>
      %19 = rc.new @List::@Cons(%17, %18 : i64, !rc.ref<@List>) in %16 : !rc.token<24> {unchanged = array<i32>}
      %20 = rc.context.extend %arg1, %19 as @Cons[1] : !rc.context<!rc.ref<@List>>, !rc.ref<@List>
      scf.yield %15, %20 : !rc.ref<@List>, !rc.context<!rc.ref<@List>>
    }
    %12 = rc.context.fill %11#1, %11#0 : !rc.context<!rc.ref<@List>>
    %13:2 = scf.while (%arg0 = %c0_i64, %arg1 = %12) : (i64, !rc.ref<@List>) -> (i64, !rc.ref<@List>) {
      %14 = rc.tag %arg1 : !rc.ref<@List>
      %15 = arith.cmpi ne, %14, %c0 : index
      scf.condition(%15) %arg0, %arg1 : i64, !rc.ref<@List>
    } do {
    ^bb0(%arg0: i64, %arg1: !rc.ref<@List>):
      %14 = rc.field %arg1 as @Cons[0] : !rc.ref<@List> -> i64
      %15 = rc.field %arg1 as @Cons[1] : !rc.ref<@List> -> !rc.ref<@List>
      rc.unpack %arg1 as @Cons keeping [1](%15 : !rc.ref<@List>) : !rc.ref<@List>
      %16 = arith.addi %arg0, %14 : i64
      scf.yield %16, %15 : i64, !rc.ref<@List>
    }
    rc.unpack %13#1 as @Nil : !rc.ref<@List>
    vector.print %13#0 : i64
    return
  }
}

