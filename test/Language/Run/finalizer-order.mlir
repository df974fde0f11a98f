// An object is finalized first, and then what dies of it, from last to first.

// RUN: cat %S/Inputs/file.mlir %s > %t.mlir
// RUN: %each_way %t.mlir | FileCheck %s --match-full-lines

rc.type @Two { Two(!File, !File) }
rc.type @Mixed { Of(!File, i8, !rc.value<@Two>, !rc.ref<@Two>, !rc.any) }
rc.type @Directory finalizer @leave { Empty, Of(!File, !rc.ref<@Directory>, !File), Link(!File) }
!Directory = !rc.ref<@Directory>

// CHECK-LABEL: fields
// CHECK-NEXT: close 6
// CHECK-NEXT: close 5
// CHECK-NEXT: close 4
// CHECK-NEXT: close 3
// CHECK-NEXT: close 2
// CHECK-NEXT: close 1
func.func @fields() attributes {rc.implicit} {
  vector.print str "fields\n"
  %byte = arith.constant 0 : i8
  %a = call @open() : () -> !File
  %b = call @open() : () -> !File
  %c = call @open() : () -> !File
  %d = call @open() : () -> !File
  %e = call @open() : () -> !File
  %f = call @open() : () -> !File
  %inline = rc.new value @Two::@Two(%b, %c : !File, !File)
  %apart = rc.new @Two::@Two(%d, %e : !File, !File)
  %box = rc.box %f : !File
  %mixed = rc.new @Mixed::@Of(%a, %byte, %inline, %apart, %box
      : !File, i8, !rc.value<@Two>, !rc.ref<@Two>, !rc.any)
  return
}

func.func private @open_two() -> !rc.value<@Two> attributes {rc.implicit} {
  %a = call @open() : () -> !File
  %b = call @open() : () -> !File
  %two = rc.new value @Two::@Two(%a, %b : !File, !File)
  return %two : !rc.value<@Two>
}

// CHECK-LABEL: value
// CHECK-NEXT: close 2
// CHECK-NEXT: close 1
func.func @value() attributes {rc.implicit} {
  vector.print str "value\n"
  %two = call @open_two() : () -> !rc.value<@Two>
  return
}

// CHECK-LABEL: elements
// CHECK-NEXT: close 4
// CHECK-NEXT: close 3
// CHECK-NEXT: close 2
// CHECK-NEXT: close 1
func.func @elements() attributes {rc.implicit} {
  vector.print str "elements\n"
  %none = rc.constant [] : !rc.array<!rc.value<@Two>>
  %all = affine.for %i = 0 to 2 iter_args(%some = %none) -> !rc.array<!rc.value<@Two>> {
    %two = func.call @open_two() : () -> !rc.value<@Two>
    %more = rc.array.append %some, %two : !rc.array<!rc.value<@Two>>
    affine.yield %more : !rc.array<!rc.value<@Two>>
  }
  return
}

func.func private @ignore(%a: !File, %b: !File) attributes {rc.implicit} {
  return
}

// CHECK-LABEL: captures
// CHECK-NEXT: close 2
// CHECK-NEXT: close 1
func.func @captures() attributes {rc.implicit} {
  vector.print str "captures\n"
  %a = call @open() : () -> !File
  %b = call @open() : () -> !File
  %closure = rc.closure @ignore(%a, %b : !File, !File) : !rc.closure<() -> ()>
  return
}

// The finalizer sees its constructor and its fields, and may lend its object.
func.func private @leave(%directory: !Directory) attributes {rc.implicit} {
  %file = rc.match %directory : !Directory -> !File
  case @Of(%first: !File, %inner: !Directory, %last: !File) {
    vector.print str "leave "
    rc.yield %first : !File
  }
  default {
    %target = func.call @target(%directory) : (!Directory) -> !File
    vector.print str "unlink "
    rc.yield %target : !File
  }
  %number = rc.field %file as @Open[0] : !File -> i32
  vector.print %number : i32
  return
}

// It counts the dying object up and down, which must not destroy it again.
func.func @target(%link: !Directory {rc.owned}) -> !File attributes {rc.implicit, no_inline} {
  %file = rc.field %link as @Link[0] : !Directory -> !File
  return %file : !File
}

// CHECK-LABEL: nested
// CHECK-NEXT: leave 1
// CHECK-NEXT: close 3
// CHECK-NEXT: unlink 2
// CHECK-NEXT: close 2
// CHECK-NEXT: close 1
func.func @nested() attributes {rc.implicit} {
  vector.print str "nested\n"
  %a = call @open() : () -> !File
  %b = call @open() : () -> !File
  %c = call @open() : () -> !File
  %inner = rc.new @Directory::@Link(%b : !File)
  %outer = rc.new @Directory::@Of(%a, %inner, %c : !File, !Directory, !File)
  return
}

// The object gives up all its references before any is destroyed. So file 3 dies
// of the inner directory, ahead of file 4, and not of the outer one.
// CHECK-LABEL: shared
// CHECK-NEXT: leave 1
// CHECK-NEXT: close 2
// CHECK-NEXT: unlink 1
// CHECK-NEXT: close 1
// CHECK-NEXT: leave 3
// CHECK-NEXT: leave 4
// CHECK-NEXT: close 3
// CHECK-NEXT: close 4
func.func @shared() attributes {rc.implicit} {
  vector.print str "shared\n"
  %a = call @open() : () -> !File
  %b = call @open() : () -> !File
  %link = rc.new @Directory::@Link(%a : !File)
  %first = rc.new @Directory::@Of(%a, %link, %b : !File, !Directory, !File)

  %c = call @open() : () -> !File
  %d = call @open() : () -> !File
  %empty = rc.new @Directory::@Empty
  %closed = rc.new @File::@Closed
  %inner = rc.new @Directory::@Of(%d, %empty, %c : !File, !Directory, !File)
  %second = rc.new @Directory::@Of(%c, %inner, %closed : !File, !Directory, !File)
  return
}

rc.type @Busy finalizer @work { Busy(!File) }

func.func private @work(%busy: !rc.ref<@Busy>) attributes {rc.implicit} {
  %two = call @open_two() : () -> !rc.value<@Two>
  %box = rc.box %two : !rc.value<@Two>
  return
}

// A finalizer destroys objects of its own while others wait.
// CHECK-LABEL: reentrant
// CHECK-NEXT: close 4
// CHECK-NEXT: close 3
// CHECK-NEXT: close 2
// CHECK-NEXT: close 6
// CHECK-NEXT: close 5
// CHECK-NEXT: close 1
// CHECK-NOT: close
func.func @reentrant() attributes {rc.implicit} {
  vector.print str "reentrant\n"
  %none = rc.constant [] : !rc.array<!rc.ref<@Busy>>
  %all = affine.for %i = 0 to 2 iter_args(%some = %none) -> !rc.array<!rc.ref<@Busy>> {
    %file = func.call @open() : () -> !File
    %busy = rc.new @Busy::@Busy(%file : !File)
    %more = rc.array.append %some, %busy : !rc.array<!rc.ref<@Busy>>
    affine.yield %more : !rc.array<!rc.ref<@Busy>>
  }
  return
}

func.func @main() {
  call @fields() : () -> ()
  call @start_section() : () -> ()
  call @value() : () -> ()
  call @start_section() : () -> ()
  call @elements() : () -> ()
  call @start_section() : () -> ()
  call @captures() : () -> ()
  call @start_section() : () -> ()
  call @nested() : () -> ()
  call @start_section() : () -> ()
  call @shared() : () -> ()
  call @start_section() : () -> ()
  call @reentrant() : () -> ()
  return
}
