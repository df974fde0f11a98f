// Constructors without fields and closures without captures need no memory and
// no counts, even where they escape and nothing is optimized.

// RUN: %limited pare run %s --stats -O0 2>&1 | FileCheck %s --match-full-lines
// RUN: %limited pare run %s --stats --check-rc 2>&1 | FileCheck %s --match-full-lines
// RUN: pare build %s --stats -o %t && %limited %t 2>&1 | FileCheck %s --match-full-lines
// RUN: pare build %s --stats -O0 -o %t && %limited %t 2>&1 | FileCheck %s --match-full-lines

rc.type @Color { Red, Green, Blue }
rc.type @Answer { No, Some(i64), Unknown, Pair(i64, i64) }
!Color = !rc.ref<@Color>
!Answer = !rc.ref<@Answer>
!Question = !rc.closure<(!Color) -> !Answer>

func.func @next(%color: !Color) -> !Color attributes {rc.implicit, no_inline} {
  %result = rc.match %color : !Color -> !Color
  case @Red {
    %green = rc.new @Color::@Green
    rc.yield %green : !Color
  }
  case @Green {
    %blue = rc.new @Color::@Blue
    rc.yield %blue : !Color
  }
  default {
    %red = rc.new @Color::@Red
    rc.yield %red : !Color
  }
  return %result : !Color
}

func.func @deny(%color: !Color) -> !Answer attributes {rc.implicit} {
  %no = rc.new @Answer::@No
  return %no : !Answer
}

func.func @shrug(%color: !Color) -> !Answer attributes {rc.implicit} {
  %unknown = rc.new @Answer::@Unknown
  return %unknown : !Answer
}

func.func @choose(%color: !Color) -> !Question attributes {rc.implicit, no_inline} {
  %result = rc.match %color : !Color -> !Question
  case @Blue {
    %shrug = rc.closure @shrug : !Question
    rc.yield %shrug : !Question
  }
  default {
    %deny = rc.closure @deny : !Question
    rc.yield %deny : !Question
  }
  return %result : !Question
}

func.func @twice(%f: !Question) -> (!Question, !Question)
    attributes {rc.implicit, no_inline} {
  return %f, %f : !Question, !Question
}

// The tags of the color and of the answer.
// CHECK:      1
// CHECK-NEXT: 0
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: allocations: 0
// CHECK-NEXT: retains: 0
// CHECK-NEXT: releases: 0
func.func @main() attributes {rc.implicit} {
  %red = rc.new @Color::@Red
  affine.for %i = 0 to 3 iter_args(%before = %red) -> !Color {
    %color = func.call @next(%before) : (!Color) -> !Color
    %position = rc.tag %color : !Color
    vector.print %position : index
    %f = func.call @choose(%color) : (!Color) -> !Question
    %g, %h = func.call @twice(%f) : (!Question) -> (!Question, !Question)
    %answer = rc.apply %h(%color) : !Question
    %tag = rc.tag %answer : !Answer
    vector.print %tag : index
    affine.yield %color : !Color
  }
  return
}
