module {
  rc.type @Tree { Leaf, Node(!rc.ref<@Tree>, i64, !rc.ref<@Tree>) }
  func.func private @insert(%arg0: !rc.ref<@Tree>, %arg1: i64) -> !rc.ref<@Tree> attributes {rc.implicit} {
    %0 = rc.match %arg0 : !rc.ref<@Tree> -> !rc.ref<@Tree>
    case @Leaf {
      %1 = rc.new @Tree::@Node(%arg0, %arg1, %arg0 : !rc.ref<@Tree>, i64, !rc.ref<@Tree>)
      rc.yield %1 : !rc.ref<@Tree>
    }
    case @Node(%arg2: !rc.ref<@Tree>, %arg3: i64, %arg4: !rc.ref<@Tree>) {
      %1 = arith.cmpi slt, %arg1, %arg3 : i64
      %2 = scf.if %1 -> (!rc.ref<@Tree>) {
        %3 = func.call @insert(%arg2, %arg1) : (!rc.ref<@Tree>, i64) -> !rc.ref<@Tree>
        %4 = rc.new @Tree::@Node(%3, %arg3, %arg4 : !rc.ref<@Tree>, i64, !rc.ref<@Tree>)
        scf.yield %4 : !rc.ref<@Tree>
      } else {
        %3 = func.call @insert(%arg4, %arg1) : (!rc.ref<@Tree>, i64) -> !rc.ref<@Tree>
        %4 = rc.new @Tree::@Node(%arg2, %arg3, %3 : !rc.ref<@Tree>, i64, !rc.ref<@Tree>)
        scf.yield %4 : !rc.ref<@Tree>
      }
      rc.yield %2 : !rc.ref<@Tree>
    }
    return %0 : !rc.ref<@Tree>
  }
  func.func private @insert_all(%arg0: !rc.ref<@Tree>, %arg1: i64, %arg2: i64) -> !rc.ref<@Tree> attributes {rc.implicit} {
    %c1_i64 = arith.constant 1 : i64
    %c7919_i64 = arith.constant 7919 : i64
    %c10007_i64 = arith.constant 10007 : i64
    %0 = scf.for %arg3 = %arg1 to %arg2 step %c1_i64 iter_args(%arg4 = %arg0) -> (!rc.ref<@Tree>)  : i64 {
      %1 = arith.muli %arg3, %c7919_i64 : i64
      %2 = arith.remsi %1, %c10007_i64 : i64
      %3 = func.call @insert(%arg4, %2) : (!rc.ref<@Tree>, i64) -> !rc.ref<@Tree>
      scf.yield %3 : !rc.ref<@Tree>
    }
    return %0 : !rc.ref<@Tree>
  }
  func.func private @rank(%arg0: !rc.ref<@Tree>, %arg1: i64) -> i64 attributes {rc.implicit} {
    %0 = rc.match %arg0 : !rc.ref<@Tree> -> i64
    case @Leaf {
      %c0_i64 = arith.constant 0 : i64
      rc.yield %c0_i64 : i64
    }
    case @Node(%arg2: !rc.ref<@Tree>, %arg3: i64, %arg4: !rc.ref<@Tree>) {
      %1 = func.call @rank(%arg2, %arg1) : (!rc.ref<@Tree>, i64) -> i64
      %2 = arith.cmpi slt, %arg3, %arg1 : i64
      %3 = scf.if %2 -> (i64) {
        %c1_i64 = arith.constant 1 : i64
        %4 = arith.addi %1, %c1_i64 : i64
        %5 = func.call @rank(%arg4, %arg1) : (!rc.ref<@Tree>, i64) -> i64
        %6 = arith.addi %4, %5 : i64
        scf.yield %6 : i64
      } else {
        scf.yield %1 : i64
      }
      rc.yield %3 : i64
    }
    return %0 : i64
  }
  func.func @main() attributes {rc.implicit} {
    %c0_i64 = arith.constant 0 : i64
    %c1000_i64 = arith.constant 1000 : i64
    %c10007_i64 = arith.constant 10007 : i64
    %c5000_i64 = arith.constant 5000 : i64
    %0 = rc.new @Tree::@Leaf
    %1 = call @insert_all(%0, %c0_i64, %c1000_i64) : (!rc.ref<@Tree>, i64, i64) -> !rc.ref<@Tree>
    %2 = call @insert_all(%1, %c1000_i64, %c10007_i64) : (!rc.ref<@Tree>, i64, i64) -> !rc.ref<@Tree>
    %3 = call @rank(%1, %c5000_i64) : (!rc.ref<@Tree>, i64) -> i64
    vector.print %3 : i64
    %4 = call @rank(%2, %c5000_i64) : (!rc.ref<@Tree>, i64) -> i64
    vector.print %4 : i64
    return
  }
}

