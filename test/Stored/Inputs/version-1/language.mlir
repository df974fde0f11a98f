#runtime = #rc.runtime<{release = @decref, retain = @incref}>
module {
  rc.type @Option { None, Some(!rc.any) }
  rc.type @Json { Null, Maybe(!rc.value<@Option>), List(!rc.array<!rc.value<@Json>>) }
  rc.type @File finalizer @close { File(!llvm.ptr, !rc.foreign<#runtime>) }
  func.func private @close(!rc.ref<@File>)
  rc.global @count : i64 = -1
  rc.global @flag : i1 = true
  rc.global @size : index = 7
  rc.global private @ratio : f32 = 5.000000e-01
  rc.global @whole : f64 = 0x7FF0000000000000
  rc.global private @log : !rc.array<i8> = "a\0A"
  rc.global @table : !rc.array<index> = array<i64: 1, 2>
  rc.global @boxes : !rc.array<!rc.any> = []
  rc.global @on_heap : !rc.ref<@Option> = @None
  rc.global @inline : !rc.value<@Option> = @None attributes {note}
  rc.global @"odd name" : !rc.any
  func.func @statics() -> !rc.cell<!rc.array<i8>> {
    %0 = rc.constant "a\00\FF\22" : !rc.array<i8>
    %1 = rc.constant "" {note} : !rc.array<i8>
    %2 = rc.constant array<f64: 1.000000e+00, 2.500000e+00> : !rc.array<f64>
    %3 = rc.constant array<i64: -1> : !rc.array<index>
    %4 = rc.constant [] : !rc.array<!rc.value<@Option>>
    %5 = rc.get_global @log : !rc.cell<!rc.array<i8>>
    return %5 : !rc.cell<!rc.array<i8>>
  }
  func.func @arrays(%arg0: !rc.array<i8>, %arg1: !rc.array<i8>, %arg2: i8, %arg3: index, %arg4: index, %arg5: index, %arg6: index) attributes {rc.implicit} {
    %0 = rc.array.append %arg0, %arg2 : !rc.array<i8>
    %1 = rc.array.copy %arg0[%arg3], %arg1[%arg4], %arg5 : !rc.array<i8>
    %2 = rc.array.truncate %arg0, %arg5 : !rc.array<i8>
    %3 = rc.array.reserve %arg0, %arg6 : !rc.array<i8>
    %4 = rc.array.compare %arg0[%arg3, %arg5], %arg1[%arg4, %arg6] : !rc.array<i8>
    return
  }
  func.func @values_and_boxes(%arg0: f32) attributes {rc.implicit} {
    %0 = rc.box %arg0 : f32
    %1 = rc.new value @Option::@None
    %2 = rc.new value @Option::@Some(%0 : !rc.any)
    %3 = rc.tag %2 : !rc.value<@Option>
    %4 = rc.field %2 as @Some[0] : !rc.value<@Option> -> !rc.any
    %5 = rc.unbox %4 : f32
    rc.match %2 : !rc.value<@Option>
    case @Some(%arg1: !rc.any) {
    }
    default {
    }
    return
  }
  func.func @resources(%arg0: !llvm.ptr) attributes {rc.implicit} {
    %0 = rc.new @File::@File(%arg0, %arg0 : !llvm.ptr, !llvm.ptr)
    %1 = rc.field %0 as @File[1] : !rc.ref<@File> -> !llvm.ptr
    rc.keep_alive %0 : !rc.ref<@File>
    return
  }
  func.func @counts(%arg0: !rc.value<@Option>, %arg1: !rc.any) {
    rc.retain %arg0 : !rc.value<@Option>
    rc.release precise %arg1 : !rc.any
    return
  }
}

