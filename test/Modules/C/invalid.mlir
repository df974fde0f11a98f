// RUN: pare-opt %s --split-input-file --verify-diagnostics --pare-to-llvm -o /dev/null

// expected-error @below {{may have 'rc.data' only if it is a 'func.func' without a body}}
func.func @has_body(%a: !rc.array<i8> {rc.data}) {
  return
}

// -----

// expected-error @below {{may have 'rc.data' only if it is a 'func.func' without a body}}
llvm.func @not_func(!llvm.ptr {rc.data})

// -----

// expected-error @below {{and with no value}}
func.func private @has_value(!rc.array<i8> {rc.data = false})

// -----

// expected-error @below {{rc.data}}
func.func private @on_result() -> (!rc.array<i8> {rc.data})

// -----

// expected-error @below {{marks parameter #1 'rc.data', but 'i64' is no array or strided memref of scalars}}
func.func private @scalar(!rc.array<i8> {rc.data}, i64 {rc.data})

// -----

// expected-error @below {{is no array or strided memref of scalars}}
func.func private @references(!rc.array<!rc.array<i8>> {rc.data})

// -----

rc.type @Point { Point(f32, f32) }
// expected-error @below {{is no array or strided memref of scalars}}
func.func private @values(!rc.array<!rc.value<@Point>> {rc.data})

// -----

// expected-error @below {{is no array or strided memref of scalars}}
func.func private @cell(!rc.cell<i64> {rc.data})

// -----

// expected-error @below {{is no array or strided memref of scalars}}
func.func private @unranked(memref<*xf32> {rc.data})

// -----

// expected-error @below {{is no array or strided memref of scalars}}
func.func private @not_strided(memref<8xf32, affine_map<(i) -> (i mod 4)>> {rc.data})

// -----

// expected-error @below {{is no array or strided memref of scalars}}
func.func private @memory_space(memref<8xf32, 3> {rc.data})

// -----

// expected-error @below {{rc.owned}}
func.func private @owned_memref(memref<?xf32> {rc.data, rc.owned})

// -----

// A call through the pointer would pass the array's header.
func.func private @puts(!rc.array<i8> {rc.data}) -> i32

func.func @address() -> ((!rc.array<i8>) -> i32) {
  // expected-error @below {{takes the address of a function with 'rc.data'; make an 'rc.closure' instead}}
  %f = func.constant @puts : (!rc.array<i8>) -> i32
  return %f : (!rc.array<i8>) -> i32
}
