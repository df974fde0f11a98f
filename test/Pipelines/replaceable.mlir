// The linker may replace a weak body, so nothing is learnt from it.

// RUN: rm -rf %t && split-file %s %t && cd %t
// RUN: pare build strong.mlir --emit=obj -o strong.o
// RUN: pare build -O0 weak.mlir strong.o -o plain && %limited ./plain | FileCheck %s --check-prefix=OUT
// RUN: pare build weak.mlir strong.o -o fast && %limited ./fast | FileCheck %s --check-prefix=OUT
// OUT-COUNT-2: 42

// RUN: pare-opt objects.mlir --rc-pair --rc-use-stack | FileCheck %s

//--- strong.mlir
func.func @hook(%x: index) -> index {
  %answer = arith.constant 42 : index
  return %answer : index
}

//--- weak.mlir
func.func @hook(%x: index) -> index attributes {llvm.linkage = #llvm.linkage<weak>} {
  return %x : index
}
func.func @main() {
  affine.for %i = 0 to 2 {
    %x = func.call @hook(%i) : (index) -> index
    vector.print %x : index
  }
  return
}

//--- objects.mlir
rc.type @Box { Box(i64) }
func.func @weak(%x: !rc.ref<@Box>) attributes {llvm.linkage = #llvm.linkage<weak>} { return }
func.func @known(%x: !rc.ref<@Box>) { return }

// CHECK-LABEL: func @lend
//       CHECK:   rc.new {{.*}}on_stack
//   CHECK-NOT:   on_stack
func.func @lend(%x: i64) {
  %first = rc.new @Box::@Box(%x : i64)
  call @known(%first) : (!rc.ref<@Box>) -> ()
  rc.release %first : !rc.ref<@Box>
  %second = rc.new @Box::@Box(%x : i64)
  call @weak(%second) : (!rc.ref<@Box>) -> ()
  rc.release %second : !rc.ref<@Box>
  return
}
