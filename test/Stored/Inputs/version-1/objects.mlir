module {
  rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
  func.func private @add(i64, i64) -> i64
  func.func @all(%arg0: !rc.array<i64> {rc.owned}, %arg1: index, %arg2: !rc.ref<@List> {rc.owned}) -> !rc.array<i64> {
    %0 = rc.array.get %arg0[%arg1] : !rc.array<i64>
    %1 = rc.closure @add(%0 : i64) : !rc.closure<(i64) -> i64>
    %2 = rc.apply %1(%0) : !rc.closure<(i64) -> i64>
    %3 = rc.cell.new %2 : !rc.cell<i64>
    rc.cell.set %3, %0 : !rc.cell<i64>
    %4 = rc.cell.get %3 : !rc.cell<i64>
    %5 = rc.array.set %arg0[%arg1], %4 : !rc.array<i64>
    %6 = rc.placeholder : !rc.ref<@List>
    rc.forget %6 : !rc.ref<@List>
    rc.abandon %arg2 : !rc.ref<@List>
    return %5 : !rc.array<i64>
  }
}

