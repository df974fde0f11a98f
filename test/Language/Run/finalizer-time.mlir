// A resource is destroyed right after its last use, at any level of optimization.

// RUN: cat %S/Inputs/file.mlir %s > %t.mlir
// RUN: %each_way %t.mlir | FileCheck %s --match-full-lines

rc.type @Holder { Of(!File, i32) }
rc.type @Files { Nil, Cons(!File, !rc.ref<@Files>) }
!Holder = !rc.ref<@Holder>
!Files = !rc.ref<@Files>

// Even one that nothing uses is made and finalized, unless it has no fields.
// CHECK-LABEL: unused
// CHECK-NEXT: close 1
// CHECK-NEXT: between
// CHECK-NEXT: close 2
// CHECK-NEXT: end
func.func @unused() attributes {rc.implicit} {
  vector.print str "unused\n"
  %unused = call @open() : () -> !File
  %closed = rc.new @File::@Closed
  %kept = call @open() : () -> !File
  vector.print str "between\n"
  rc.keep_alive %kept : !File
  vector.print str "end\n"
  return
}

// CHECK-LABEL: field
// CHECK-NEXT: 2
// CHECK-NEXT: close 1
// CHECK-NEXT: end
func.func @field() attributes {rc.implicit} {
  vector.print str "field\n"
  %file = call @open() : () -> !File
  %number = rc.field %file as @Open[0] : !File -> i32
  %twice = arith.addi %number, %number : i32
  vector.print %twice : i32
  vector.print str "end\n"
  return
}

// CHECK-LABEL: matched field
// CHECK-NEXT: 1
// CHECK-NEXT: close 1
// CHECK-NEXT: end
func.func @matched_field() attributes {rc.implicit} {
  vector.print str "matched field\n"
  %file = call @open() : () -> !File
  rc.match %file : !File
  case @Open(%number: i32) { vector.print %number : i32 }
  default {}
  vector.print str "end\n"
  return
}

// Folding would remove each of these uses.
// CHECK-LABEL: folded uses
// CHECK-NEXT: before the tag
// CHECK-NEXT: close 1
// CHECK-NEXT: 0
// CHECK-NEXT: close 2
// CHECK-NEXT: before the select
// CHECK-NEXT: close 4
// CHECK-NEXT: close 3
func.func @folded_uses() attributes {rc.implicit} {
  vector.print str "folded uses\n"
  %first = call @open() : () -> !File
  vector.print str "before the tag\n"
  %unused = rc.tag %first : !File

  %second = call @open() : () -> !File
  %number = rc.field %second as @Open[0] : !File -> i32
  %zero = arith.subi %number, %number : i32
  vector.print %zero : i32

  %yes = arith.constant true
  %third = call @open() : () -> !File
  %fourth = call @open() : () -> !File
  vector.print str "before the select\n"
  %chosen = arith.select %yes, %third, %fourth : !File
  rc.keep_alive %chosen : !File
  return
}

func.func private @number_of_new_file() -> i32 attributes {rc.implicit} {
  %file = call @open() : () -> !File
  %number = rc.field %file as @Open[0] : !File -> i32
  return %number : i32
}

// Inlining must not carry the use past the return.
// CHECK-LABEL: returned field
// CHECK-NEXT: close 1
// CHECK-NEXT: 1
func.func @returned_field() attributes {rc.implicit} {
  vector.print str "returned field\n"
  %number = call @number_of_new_file() : () -> i32
  vector.print %number : i32
  return
}

func.func private @lend(%file: !File) attributes {rc.implicit} {
  vector.print str "lent\n"
  return
}

func.func private @give(%file: !File {rc.owned}) attributes {rc.implicit} {
  vector.print str "given\n"
  return
}

// Neither function needs its file, so only the signature decides.
// CHECK-LABEL: signatures
// CHECK-NEXT: lent
// CHECK-NEXT: close 1
// CHECK-NEXT: close 2
// CHECK-NEXT: given
func.func @signatures() attributes {rc.implicit} {
  vector.print str "signatures\n"
  %first = call @open() : () -> !File
  call @lend(%first) : (!File) -> ()
  %second = call @open() : () -> !File
  call @give(%second) : (!File) -> ()
  return
}

// CHECK-LABEL: branches
// CHECK-NEXT: then
// CHECK-NEXT: close 1
// CHECK-NEXT: close 2
// CHECK-NEXT: else
func.func @branches() attributes {rc.implicit} {
  vector.print str "branches\n"
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to 2 {
    %file = func.call @open() : () -> !File
    %is_first = arith.cmpi eq, %i, %c0 : index
    scf.if %is_first {
      vector.print str "then\n"
      rc.keep_alive %file : !File
    } else {
      vector.print str "else\n"
    }
  }
  return
}

// To make an object, box or closure and take it apart at once is still a use.
// CHECK-LABEL: holders
// CHECK-NEXT: held
// CHECK-NEXT: close 1
// CHECK-NEXT: 7
// CHECK-NEXT: boxed
// CHECK-NEXT: close 2
// CHECK-NEXT: captured
// CHECK-NEXT: lent
// CHECK-NEXT: close 3
// CHECK-NEXT: end
func.func @holders() attributes {rc.implicit} {
  vector.print str "holders\n"
  %seven = arith.constant 7 : i32
  %first = call @open() : () -> !File
  %holder = rc.new @Holder::@Of(%first, %seven : !File, i32)
  vector.print str "held\n"
  %number = rc.field %holder as @Of[1] : !Holder -> i32
  vector.print %number : i32

  %second = call @open() : () -> !File
  %box = rc.box %second : !File
  vector.print str "boxed\n"
  rc.keep_alive %box : !rc.any

  %third = call @open() : () -> !File
  %closure = rc.closure @lend(%third : !File) : !rc.closure<() -> ()>
  vector.print str "captured\n"
  rc.apply %closure() : !rc.closure<() -> ()>
  vector.print str "end\n"
  return
}

// CHECK-LABEL: overwritten
// CHECK-NEXT: close 1
// CHECK-NEXT: set
// CHECK-NEXT: close 2
// CHECK-NEXT: close 4
// CHECK-NEXT: truncated
// CHECK-NEXT: close 3
// CHECK-NEXT: replaced
func.func @overwritten() attributes {rc.implicit} {
  vector.print str "overwritten\n"
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = call @open() : () -> !File
  %second = call @open() : () -> !File
  %cell = rc.cell.new %first : !rc.cell<!File>
  rc.cell.set %cell, %second : !rc.cell<!File>
  vector.print str "set\n"
  rc.keep_alive %cell : !rc.cell<!File>

  %third = call @open() : () -> !File
  %fourth = call @open() : () -> !File
  %none = rc.constant [] : !rc.array<!File>
  %one = rc.array.append %none, %third : !rc.array<!File>
  %two = rc.array.append %one, %fourth : !rc.array<!File>
  %short = rc.array.truncate %two, %c1 : !rc.array<!File>
  vector.print str "truncated\n"
  %closed = rc.new @File::@Closed
  %changed = rc.array.set %short[%c0], %closed : !rc.array<!File>
  vector.print str "replaced\n"
  rc.keep_alive %changed : !rc.array<!File>
  return
}

func.func private @nest(%depth: index) attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %deeper = arith.cmpi ne, %depth, %c0 : index
  scf.if %deeper {
    %file = func.call @open() : () -> !File
    %less = arith.subi %depth, %c1 : index
    func.call @nest(%less) : (index) -> ()
    rc.keep_alive %file : !File
  }
  return
}

// The release after the call keeps it from becoming a loop.
// CHECK-LABEL: recursion
// CHECK-NEXT: close 3
// CHECK-NEXT: close 2
// CHECK-NEXT: close 1
func.func @recursion() attributes {rc.implicit} {
  vector.print str "recursion\n"
  %c3 = arith.constant 3 : index
  call @nest(%c3) : (index) -> ()
  return
}

func.func private @reopen(%files: !Files {rc.owned}) -> !Files attributes {rc.implicit, no_inline} {
  %r = rc.match %files : !Files -> !Files
  case @Nil { rc.yield %files : !Files }
  case @Cons(%old: !File, %rest: !Files) {
    %new = func.call @open() : () -> !File
    %cell = rc.new @Files::@Cons(%new, %rest : !File, !Files)
    rc.yield %cell : !Files
  }
  return %r : !Files
}

// CHECK-LABEL: rebuilt
// CHECK-NEXT: close 1
// CHECK-NEXT: reopened
// CHECK-NEXT: close 2
func.func @rebuilt() attributes {rc.implicit} {
  vector.print str "rebuilt\n"
  %nil = rc.new @Files::@Nil
  %file = call @open() : () -> !File
  %files = rc.new @Files::@Cons(%file, %nil : !File, !Files)
  %reopened = call @reopen(%files) : (!Files) -> !Files
  vector.print str "reopened\n"
  rc.keep_alive %reopened : !Files
  return
}

rc.global @current : !File = @Closed

// CHECK-LABEL: global
// CHECK-NEXT: close 1
// CHECK-NOT: close
func.func @global() attributes {rc.implicit} {
  vector.print str "global\n"
  %current = rc.get_global @current : !rc.cell<!File>
  affine.for %i = 0 to 2 {
    %file = func.call @open() : () -> !File
    rc.cell.set %current, %file : !rc.cell<!File>
  }
  return
}

func.func @main() {
  call @unused() : () -> ()
  call @start_section() : () -> ()
  call @field() : () -> ()
  call @start_section() : () -> ()
  call @matched_field() : () -> ()
  call @start_section() : () -> ()
  call @folded_uses() : () -> ()
  call @start_section() : () -> ()
  call @returned_field() : () -> ()
  call @start_section() : () -> ()
  call @signatures() : () -> ()
  call @start_section() : () -> ()
  call @branches() : () -> ()
  call @start_section() : () -> ()
  call @holders() : () -> ()
  call @start_section() : () -> ()
  call @overwritten() : () -> ()
  call @start_section() : () -> ()
  call @recursion() : () -> ()
  call @start_section() : () -> ()
  call @rebuilt() : () -> ()
  call @start_section() : () -> ()
  call @global() : () -> ()
  return
}
