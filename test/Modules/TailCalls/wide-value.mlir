// A value with an i128 has padding, and its tag lies past that.

// RUN: %limited pare run -O0 --check-rc %s | FileCheck %s --match-full-lines
// RUN: %limited pare run --check-rc %s | FileCheck %s --match-full-lines
// CHECK: 2

rc.type @Wide { None, Text(!rc.array<i8>), Both(i128, !rc.array<i8>) }
!Wide = !rc.value<@Wide>

func.func @tag(%again: i1, %wide: !Wide) -> index attributes {rc.implicit} {
  %tag = scf.if %again -> index {
    %false = arith.constant false
    %later = func.call @tag(%false, %wide) {pare.musttail} : (i1, !Wide) -> index
    scf.yield %later : index
  } else {
    %now = rc.tag %wide : !Wide
    scf.yield %now : index
  }
  return %tag : index
}

func.func @main() attributes {rc.implicit} {
  %true = arith.constant true
  %number = arith.constant -1 : i128
  %text = rc.constant "a" : !rc.array<i8>
  %wide = rc.new value @Wide::@Both(%number, %text : i128, !rc.array<i8>)
  %tag = call @tag(%true, %wide) : (i1, !Wide) -> index
  vector.print %tag : index
  return
}
