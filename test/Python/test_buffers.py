import array
import gc
import weakref

import numpy as np
import pytest

import pare

ANY = "memref<?x?xf64, strided<[?, ?], offset: ?>>"

SOURCE = """
!Vector = memref<?xf64>
!Row = memref<?xf64, strided<[1], offset: ?>>
memref.global "private" constant @primes : memref<3xi32> = dense<[2, 3, 5]>

func.func private @add_one(%from: !Vector, %to: !Vector, %i: index) {
  %x = memref.load %from[%i] : !Vector
  %y = memref.load %to[%i] : !Vector
  %sum = arith.addf %x, %y : f64
  memref.store %sum, %to[%i] : !Vector
  return
}
func.func @add(%a: !Vector, %b: !Vector) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : !Vector
  scf.for %i = %c0 to %n step %c1 {
    func.call @add_one(%a, %b, %i) : (!Vector, !Vector, index) -> ()
  }
  return
}
func.func @choose(%c: i1, %a: !Vector) -> !Vector {
  %r = scf.if %c -> !Vector {
    scf.yield %a : !Vector
  } else {
    %c2 = arith.constant 2 : index
    %half = arith.constant 0.5 : f64
    %new = memref.alloc(%c2) : !Vector
    linalg.fill ins(%half : f64) outs(%new : !Vector)
    scf.yield %new : !Vector
  }
  return %r : !Vector
}
func.func @row(%m: memref<?x4xf64>, %i: index) -> !Row {
  %view = memref.subview %m[%i, 0] [1, 4] [1, 1]
    : memref<?x4xf64> to memref<4xf64, strided<[1], offset: ?>>
  %row = memref.cast %view : memref<4xf64, strided<[1], offset: ?>> to !Row
  return %row : !Row
}
func.func @flat(%m: memref<?x?xf64>) -> !Vector {
  %flat = memref.collapse_shape %m [[0, 1]] : memref<?x?xf64> into !Vector
  return %flat : !Vector
}
func.func @halves(%n: index) -> (!Row, !Row) {
  %twice = arith.addi %n, %n : index
  %c0 = arith.constant 0 : index
  %seven = arith.constant 7.0 : f64
  %all = memref.alloc(%twice) : !Vector
  linalg.fill ins(%seven : f64) outs(%all : !Vector)
  %first = memref.subview %all[%c0] [%n] [1] : !Vector to !Row
  %second = memref.subview %all[%n] [%n] [1] : !Vector to !Row
  return %first, %second : !Row, !Row
}
func.func @table() -> memref<3xi32> {
  %primes = memref.get_global @primes : memref<3xi32>
  return %primes : memref<3xi32>
}
func.func @free(%a: !Vector) {
  memref.dealloc %a : !Vector
  return
}
func.func @byte(%text: memref<?xi8>, %i: index) -> i8 {
  %byte = memref.load %text[%i] : memref<?xi8>
  return %byte : i8
}
func.func @shifted(%a: memref<2xf64, strided<[3], offset: 5>>) -> f64 {
  %c1 = arith.constant 1 : index
  %x = memref.load %a[%c1] : memref<2xf64, strided<[3], offset: 5>>
  return %x : f64
}
func.func @rank(%a: memref<*xf64>) -> index {
  %rank = memref.rank %a : memref<*xf64>
  return %rank : index
}
func.func @double(%t: tensor<?xf64>) -> tensor<?xf64> {
  %sum = arith.addf %t, %t : tensor<?xf64>
  return %sum : tensor<?xf64>
}
"""


def product(matrix):
    return f"""
      func.func @product(%a: {matrix}, %b: {matrix}, %c: {matrix}) {{
        linalg.matmul ins(%a, %b : {matrix}, {matrix}) outs(%c : {matrix})
        return
      }}"""


def frozen(values):
    values.flags.writeable = False
    return values


@pytest.fixture(scope="module", params=[True, False], ids=["optimized", "plain"])
def program(request):
    return pare.compile(SOURCE, optimize=request.param)


@pytest.mark.parametrize("view", [slice(None), slice(None, None, -1), slice(3, 200, 3), slice(0)])
def test_arrays_are_written_in_place(program, view):
    a, b = np.arange(300.0), np.ones(300)
    expected = b.copy()
    expected[view] += a[view]
    program.add(a[view], b[view])
    assert (b == expected).all()


def test_overlapping_arrays_are_not_copied(program):
    values = np.ones(100)
    program.add(values[::-1][:-1], values[::-1][1:])
    assert (values == np.arange(100, 0, -1)).all()


@pytest.mark.parametrize("matrix", [ANY, "memref<?x?xf64>"])
def test_any_layout_of_a_matrix(matrix):
    program = pare.compile(product(matrix))
    base = np.random.default_rng(0).integers(9, size=(140, 140)).astype(float)
    for a in base[:70, :70], base[::-2, ::-2], base.T[:70, ::2], np.broadcast_to(1.0, (70, 70)):
        c = np.zeros((70, 70))[::-1]
        program.product(a, base[70:, ::-2], c)
        assert (c == a @ base[70:, ::-2]).all()


def test_other_buffers(program):
    b = array.array("d", [1, 2])
    program.add(memoryview(array.array("d", [10, 20, 30, 40]))[::-2], b)
    assert list(b) == [41, 22]
    assert program.byte(b"abc", 1) == program.byte(bytearray(b"b"), 0) == ord("b")


def test_static_strides_and_unranked_memrefs(program):
    assert program.shifted(np.arange(6.0)[::3]) == 3
    assert program.shifted(np.arange(2.0)) == 1
    assert [program.rank(np.zeros(shape)) for shape in [(), 3, (2, 0, 2)]] == [0, 1, 3]


def test_only_a_written_array_must_be_writable(program):
    b = np.zeros(3)
    program.add(frozen(np.ones(3)), b)
    assert (b == 1).all()
    with pytest.raises(ValueError, match=r"add\(\): argument 2 \(%b\) is read-only"):
        program.add(b, frozen(np.ones(3)))


@pytest.mark.parametrize(
    ("given", "error", "message"),
    [
        (np.zeros(3, np.float32), TypeError, "must have dtype float64, not float32"),
        (np.zeros(3, np.int64), TypeError, "must have dtype float64, not int64"),
        (np.zeros(3, ">f8"), TypeError, "must have dtype float64, not >f8"),
        (np.zeros(3, object), TypeError, "must have dtype float64, not object"),
        (b"12345678", TypeError, "must have dtype float64, not uint8"),
        (np.zeros((3, 1)), TypeError, "must have rank 1, not 2"),
        ([1.0], TypeError, "must be an array or another buffer, not list"),
        (None, TypeError, "must be an array or another buffer, not NoneType"),
        (np.zeros(3, "i1,f8")["f1"], ValueError, "has elements that are not aligned"),
    ],
)
def test_wrong_array(program, given, error, message):
    with pytest.raises(error, match=r"add\(\): argument 1 \(%a\) " + message):
        program.add(given, np.zeros(3))


def test_wrong_static_size(program):
    with pytest.raises(ValueError, match=r"\(%m\) must have size 4 along axis 1, not 3"):
        program.row(np.zeros((2, 3)), 0)


def test_strides_that_the_function_relies_on(program):
    matrix = np.arange(6.0).reshape(2, 3)
    assert list(program.flat(matrix)) == list(range(6))
    with pytest.raises(ValueError, match=r"(?s)\(%m\) must have the strides.*collapse_shape"):
        program.flat(matrix.T)


def test_no_second_version_of_a_function_with_state():
    program = pare.compile("""
      memref.global "private" @last : memref<2xf64> = dense<0.0>
      func.func @keep(%a: memref<2xf64>) {
        %last = memref.get_global @last : memref<2xf64>
        memref.copy %a, %last : memref<2xf64> to memref<2xf64>
        return
      }""")
    with pytest.raises(ValueError, match="would not share the state"):
        program.keep(np.zeros(4)[::2])


@pytest.mark.parametrize("order", ["C", "F"])
def test_returned_view_keeps_its_argument(program, order):
    matrix = np.array(np.arange(12.0).reshape(3, 4), order=order)
    row = program.row(matrix, 1)
    row[0] = -1
    assert matrix[1, 0] == -1
    alive = weakref.ref(matrix)
    del matrix
    assert alive() is not None and list(row) == [-1, 5, 6, 7]
    del row
    assert alive() is None
    assert not program.row(frozen(np.zeros((1, 4))), 0).flags.writeable


@pytest.mark.parametrize("step", [1, -2])
def test_result_that_may_be_new_or_not(program, step):
    a = np.arange(4.0)[::step]
    assert np.shares_memory(program.choose(True, a), a)
    assert list(program.choose(False, a)) == [0.5, 0.5]


def test_results_share_one_allocation_and_outlive_the_program():
    first, second = pare.compile(SOURCE).halves(100_000)
    assert first.base is second.base
    del first
    gc.collect()
    assert second.sum() == 700_000


def test_global_comes_back_as_a_copy(program):
    program.table()[0] = 9
    assert program.table().dtype == np.int32 and list(program.table()) == [2, 3, 5]


def test_function_cannot_free_an_argument(program):
    a = np.ones(100_000)
    program.free(a)
    assert a.sum() == 100_000


def test_tensors(program):
    assert list(program.double(frozen(np.arange(6.0))[::-2])) == [10, 6, 2]


def test_failed_check_keeps_earlier_stores(program):
    b = np.zeros(5)
    with pytest.raises(pare.CheckError, match="out of bounds") as failure:
        program.add(np.ones(9), b)
    assert (b == 1).all()
    line = 1 + SOURCE.splitlines().index("  %y = memref.load %to[%i] : !Vector")
    assert failure.value.location == pare.Position("<string>", line, 8)
    program.add(b, b)
    assert (b == 2).all()


def test_buffer_too_large_for_memory(program):
    with pytest.raises(pare.CheckError, match="out of memory"):
        program.halves(2**55)
