// Misuses of finalizers and foreign fields.

// RUN: pare-opt %s --split-input-file --verify-diagnostics -o /dev/null

// expected-error @below {{needs a 'func.func' called @close that borrows a '!rc.ref<@File>' and returns nothing}}
rc.type @File finalizer @close { Closed, Open(i32) }

// -----

// expected-error @below {{needs a 'func.func' called @close that borrows a '!rc.ref<@File>' and returns nothing}}
rc.type @File finalizer @close { Closed, Open(i32) }
llvm.func @close(!llvm.ptr)

// -----

// expected-error @below {{needs a 'func.func' called @close that borrows a '!rc.ref<@File>' and returns nothing}}
rc.type @File finalizer @close { Closed, Open(i32) }
func.func private @close()

// -----

// expected-error @below {{needs a 'func.func' called @close that borrows a '!rc.ref<@File>' and returns nothing}}
rc.type @File finalizer @close { Closed, Open(i32) }
func.func private @close(!rc.any)

// -----

// expected-error @below {{needs a 'func.func' called @close that borrows a '!rc.ref<@File>' and returns nothing}}
rc.type @File finalizer @close { Closed, Open(i32) }
func.func private @close(!rc.ref<@File>, i32)

// -----

// expected-error @below {{needs a 'func.func' called @close that borrows a '!rc.ref<@File>' and returns nothing}}
rc.type @File finalizer @close { Closed, Open(i32) }
func.func private @close(!rc.ref<@File>) -> i32

// -----

// expected-error @below {{needs a 'func.func' called @close that borrows a '!rc.ref<@File>' and returns nothing}}
rc.type @File finalizer @close { Closed, Open(i32) }
func.func private @close(!rc.ref<@File> {rc.owned})

// -----

rc.type @File finalizer @close { Closed, Open(i32) }
func.func private @close(!rc.ref<@File>)
func.func @as_value() {
  // expected-error @below {{is or holds a resource by value}}
  %closed = rc.new value @File::@Closed
  return
}

// -----

rc.type @File finalizer @close { Closed, Open(i32) }
func.func private @close(!rc.ref<@File>)
// expected-error @below {{is or holds a resource by value}}
rc.type @Holder { Of(!rc.value<@File>) }

// -----

rc.type @File finalizer @close { Closed, Open(i32) }
func.func private @close(!rc.ref<@File>)
// expected-error @below {{is or holds a resource by value}}
rc.global @file : !rc.value<@File> = @Closed

// -----

#handles = #rc.runtime<{retain = @incref, release = @decref}>
rc.type @Wrapper { Of(!rc.foreign<#handles>) }
func.func @foreign_value(%handle: !llvm.ptr) {
  // expected-error @below {{is or holds a resource by value}}
  %wrapper = rc.new value @Wrapper::@Of(%handle : !llvm.ptr)
  return
}

// -----

#handles = #rc.runtime<{retain = @incref, release = @decref}>
rc.type @Wrapper { Of(!rc.foreign<#handles>) }
func.func @foreign_read(%wrapper: !rc.ref<@Wrapper>) {
  // expected-error @below {{but it is '!llvm.ptr'}}
  %handle = rc.field %wrapper as @Of[0] : !rc.ref<@Wrapper> -> !rc.foreign<#handles>
  return
}

// -----

#handles = #rc.runtime<{retain = @incref, release = @decref}>
// expected-error @below {{array elements must be}}
func.func private @array(!rc.array<!rc.foreign<#handles>>)

// -----

#handles = #rc.runtime<{retain = @incref, release = @decref}>
// expected-error @below {{a cell cannot hold}}
func.func private @cell(!rc.cell<!rc.foreign<#handles>>)

// -----

#handles = #rc.runtime<{retain = @incref, release = @decref}>
// expected-error @below {{cannot hold}}
rc.global @handle : !rc.foreign<#handles>

// -----

#handles = #rc.runtime<{retain = @incref, release = @decref}>
func.func @foreign_box(%handle: !rc.foreign<#handles>) {
  // expected-error @below {{has a content of}}
  %box = rc.box %handle : !rc.foreign<#handles>
  return
}

// -----

rc.type @File finalizer @close { Closed, Open(i32) }
func.func private @close(!rc.ref<@File>)
func.func @unpacked(%file: !rc.ref<@File>) {
  // expected-error @below {{would skip the finalizer of a resource}}
  rc.unpack %file as @Open : !rc.ref<@File>
  return
}

// -----

rc.type @File finalizer @close { Closed, Open(i32) }
func.func private @close(!rc.ref<@File>)
func.func @reused(%x: i32, %token: !rc.token<24>) {
  // expected-error @below {{has a token for a resource}}
  %file = rc.new @File::@Open(%x : i32) in %token : !rc.token<24>
  return
}

// -----

func.func @scalar_alive(%x: i32) {
  // expected-error @below {{must be a native reference}}
  rc.keep_alive %x : i32
  return
}
