// RUN: pare-opt %s | pare-opt | FileCheck %s
// RUN: pare-opt %s --mlir-print-op-generic | pare-opt | FileCheck %s
// RUN: pare-opt %s --emit-bytecode | pare-opt | FileCheck %s
// A finalizer that only its type names must stay, but an unused global goes.
// RUN: pare-opt %s --symbol-dce | FileCheck %s --check-prefix=DCE --implicit-check-not=@ratio

#handles = #rc.runtime<{retain = @incref, release = @decref}>

// CHECK: rc.type @Option { None, Some(!rc.any) }
rc.type @Option { None, Some(!rc.any) }
!Option = !rc.value<@Option>

// CHECK: rc.type @Json { Null, Maybe(!rc.value<@Option>), List(!rc.array<!rc.value<@Json>>) }
rc.type @Json { Null, Maybe(!Option), List(!rc.array<!rc.value<@Json>>) }

// CHECK: rc.type @File finalizer @close { File(!llvm.ptr, !rc.foreign<#{{.+}}>) }
rc.type @File finalizer @close { File(!llvm.ptr, !rc.foreign<#handles>) }
// DCE: func.func private @close
func.func private @close(!rc.ref<@File>)

// CHECK:      rc.global @count : i64 = -1{{$}}
// CHECK-NEXT: rc.global @flag : i1 = true{{$}}
// CHECK-NEXT: rc.global @size : index = 7{{$}}
// CHECK-NEXT: rc.global private @ratio : f32 = 5.000000e-01{{$}}
// CHECK-NEXT: rc.global @whole : f64 = 0x7FF0000000000000{{$}}
// CHECK-NEXT: rc.global private @log : !rc.array<i8> = "a\0A"{{$}}
// CHECK-NEXT: rc.global @table : !rc.array<index> = array<i64: 1, 2>{{$}}
// CHECK-NEXT: rc.global @boxes : !rc.array<!rc.any> = []{{$}}
// CHECK-NEXT: rc.global @on_heap : !rc.ref<@Option> = @None{{$}}
// CHECK-NEXT: rc.global @inline : !rc.value<@Option> = @None attributes {note}{{$}}
// CHECK-NEXT: rc.global @"odd name" : !rc.any{{$}}
// DCE: rc.global private @log
rc.global @count : i64 = -1
rc.global @flag : i1 = true
rc.global @size : index = 7
rc.global private @ratio : f32 = 0.5
rc.global @whole : f64 = 0x7FF0000000000000
rc.global private @log : !rc.array<i8> = "a\n"
rc.global @table : !rc.array<index> = array<i64: 1, 2>
rc.global @boxes : !rc.array<!rc.any> = []
rc.global @on_heap : !rc.ref<@Option> = @None
rc.global @inline : !Option = @None attributes {note}
rc.global @"odd name" : !rc.any

// CHECK-LABEL: @statics
func.func @statics() -> !rc.cell<!rc.array<i8>> {
  // CHECK-NEXT: rc.constant "a\00\FF\22" : !rc.array<i8>
  %text = rc.constant "a\00\FF\"" : !rc.array<i8>
  // CHECK-NEXT: rc.constant "" {note} : !rc.array<i8>
  %nothing = rc.constant "" {note} : !rc.array<i8>
  // CHECK-NEXT: rc.constant array<f64: 1.000000e+00, 2.500000e+00> : !rc.array<f64>
  %floats = rc.constant array<f64: 1.0, 2.5> : !rc.array<f64>
  // CHECK-NEXT: rc.constant array<i64: -1> : !rc.array<index>
  %indices = rc.constant array<i64: -1> : !rc.array<index>
  // CHECK-NEXT: rc.constant [] : !rc.array<!rc.value<@Option>>
  %empty = rc.constant [] : !rc.array<!Option>
  // CHECK-NEXT: rc.get_global @log : !rc.cell<!rc.array<i8>>
  %log = rc.get_global @log : !rc.cell<!rc.array<i8>>
  return %log : !rc.cell<!rc.array<i8>>
}

// CHECK-LABEL: @arrays
func.func @arrays(%a: !rc.array<i8>, %b: !rc.array<i8>, %x: i8, %i: index, %j: index, %m: index, %n: index)
    attributes {rc.implicit} {
  // CHECK-NEXT: rc.array.append %arg0, %arg2 : !rc.array<i8>
  %appended = rc.array.append %a, %x : !rc.array<i8>
  // CHECK-NEXT: rc.array.copy %arg0[%arg3], %arg1[%arg4], %arg5 : !rc.array<i8>
  %copied = rc.array.copy %a[%i], %b[%j], %m : !rc.array<i8>
  // CHECK-NEXT: rc.array.truncate %arg0, %arg5 : !rc.array<i8>
  %truncated = rc.array.truncate %a, %m : !rc.array<i8>
  // CHECK-NEXT: rc.array.reserve %arg0, %arg6 : !rc.array<i8>
  %reserved = rc.array.reserve %a, %n : !rc.array<i8>
  // CHECK-NEXT: rc.array.compare %arg0[%arg3, %arg5], %arg1[%arg4, %arg6] : !rc.array<i8>
  %order = rc.array.compare %a[%i, %m], %b[%j, %n] : !rc.array<i8>
  return
}

// CHECK-LABEL: @values_and_boxes
func.func @values_and_boxes(%x: f32) attributes {rc.implicit} {
  // CHECK-NEXT: %[[BOX:.*]] = rc.box %arg0 : f32
  %box = rc.box %x : f32
  // CHECK-NEXT: rc.new value @Option::@None{{$}}
  %none = rc.new value @Option::@None
  // CHECK-NEXT: %[[SOME:.*]] = rc.new value @Option::@Some(%[[BOX]] : !rc.any)
  %some = rc.new value @Option::@Some(%box : !rc.any)
  // CHECK-NEXT: rc.tag %[[SOME]] : !rc.value<@Option>
  %tag = rc.tag %some : !Option
  // CHECK-NEXT: %[[FIELD:.*]] = rc.field %[[SOME]] as @Some[0] : !rc.value<@Option> -> !rc.any
  %field = rc.field %some as @Some[0] : !Option -> !rc.any
  // CHECK-NEXT: rc.unbox %[[FIELD]] : f32
  %y = rc.unbox %field : f32
  // CHECK-NEXT: rc.match %[[SOME]] : !rc.value<@Option>
  // CHECK-NEXT: case @Some(%{{.*}}: !rc.any)
  rc.match %some : !Option
  case @Some(%inside: !rc.any) {}
  default {}
  return
}

// CHECK-LABEL: @resources
func.func @resources(%pointer: !llvm.ptr) attributes {rc.implicit} {
  // CHECK-NEXT: %[[FILE:.*]] = rc.new @File::@File(%arg0, %arg0 : !llvm.ptr, !llvm.ptr)
  %file = rc.new @File::@File(%pointer, %pointer : !llvm.ptr, !llvm.ptr)
  // CHECK-NEXT: rc.field %[[FILE]] as @File[1] : !rc.ref<@File> -> !llvm.ptr
  %handle = rc.field %file as @File[1] : !rc.ref<@File> -> !llvm.ptr
  // CHECK-NEXT: rc.keep_alive %[[FILE]] : !rc.ref<@File>
  rc.keep_alive %file : !rc.ref<@File>
  return
}

// CHECK-LABEL: @counts
func.func @counts(%option: !Option, %box: !rc.any) {
  // CHECK-NEXT: rc.retain %arg0 : !rc.value<@Option>
  rc.retain %option : !Option
  // CHECK-NEXT: rc.release precise %arg1 : !rc.any
  rc.release precise %box : !rc.any
  return
}
