"""Types and attributes."""

import math

import numpy as np
import pytest

from pare import ir
from pare.dialects import rc

DYNAMIC = ir.ShapedType.get_dynamic_size()

pytestmark = pytest.mark.usefixtures("context")


def i(width):
    return ir.IntegerType.get_signless(width)


def f32():
    return ir.F32Type.get()


def d(position):
    return ir.AffineDimExpr.get(position)


TYPES = {
    "si8": lambda: ir.IntegerType.get_signed(8),
    "ui16": lambda: ir.IntegerType.get_unsigned(16),
    "index": ir.IndexType.get,
    "f16": ir.F16Type.get,
    "bf16": ir.BF16Type.get,
    "f64": ir.F64Type.get,
    "none": ir.NoneType.get,
    "complex<f32>": lambda: ir.ComplexType.get(f32()),
    "tuple<i1, f32>": lambda: ir.TupleType.get_tuple([i(1), f32()]),
    "(i1, i8) -> f32": lambda: ir.FunctionType.get([i(1), i(8)], [f32()]),
    "vector<2x[4]xf32>": lambda: ir.VectorType.get([2, 4], f32(), scalable_dims=[1]),
    "tensor<0x?xf32>": lambda: ir.RankedTensorType.get([0, DYNAMIC], f32()),
    "tensor<*xf32>": lambda: ir.UnrankedTensorType.get(f32()),
    "memref<f32>": lambda: ir.MemRefType.get([], f32()),
    "memref<*xf32>": lambda: ir.UnrankedMemRefType.get(f32(), None),
    "memref<?x4xi8, strided<[?, 1], offset: 2>, 3>": lambda: ir.MemRefType.get(
        [DYNAMIC, 4], i(8), ir.StridedLayoutAttr.get(2, [DYNAMIC, 1]), ir.IntegerAttr.get(i(64), 3)
    ),
    "!rc.array<f32>": lambda: rc.ArrayType.get(f32()),
    "!rc.cell<!rc.any>": lambda: rc.CellType.get(rc.AnyType.get()),
    "!rc.closure<(i1) -> ()>": lambda: rc.ClosureType.get(ir.FunctionType.get([i(1)], [])),
    "!rc.ref<@List>": lambda: rc.RefType.get("List"),
    "!rc.value<@Pair>": lambda: rc.ValueType.get("Pair"),
}

ATTRIBUTES = {
    "unit": ir.UnitAttr.get,
    "true": lambda: ir.BoolAttr.get(True),
    "-5 : index": lambda: ir.IntegerAttr.get(ir.IndexType.get(), -5),
    "1.500000e+00 : f32": lambda: ir.FloatAttr.get(f32(), 1.5),
    '"a\\22\\00"': lambda: ir.StringAttr.get('a"\0'),
    "f32": lambda: ir.TypeAttr.get(f32()),
    '@"a b"': lambda: ir.FlatSymbolRefAttr.get("a b"),
    "@a::@b": lambda: ir.SymbolRefAttr.get(["a", "b"]),
    "[unit, true]": lambda: ir.ArrayAttr.get([ir.UnitAttr.get(), ir.BoolAttr.get(True)]),
    "{a, b = true}": lambda: ir.DictAttr.get({"b": ir.BoolAttr.get(True), "a": ir.UnitAttr.get()}),
    "array<i64>": lambda: ir.DenseI64ArrayAttr.get([]),
    "strided<[?, ?], offset: ?>": lambda: ir.StridedLayoutAttr.get_fully_dynamic(2),
    "dense<7> : vector<2xi8>": lambda: ir.DenseElementsAttr.get_splat(
        ir.VectorType.get([2], i(8)), ir.IntegerAttr.get(i(8), 7)
    ),
    "dense<[1, 2]> : tensor<2xi8>": lambda: ir.DenseElementsAttr.get(
        [ir.IntegerAttr.get(i(8), 1), ir.IntegerAttr.get(i(8), 2)]
    ),
    "affine_map<(d0, d1)[s0] -> ((d0 + s0) * 2, d1 mod 4)>": lambda: ir.AffineMapAttr.get(
        ir.AffineMap.get(2, 1, [(d(0) + ir.AffineSymbolExpr.get(0)) * 2, d(1) % 4])
    ),
}


@pytest.mark.parametrize(
    ("base", "text", "make"),
    [(ir.Type, *it) for it in TYPES.items()] + [(ir.Attribute, *it) for it in ATTRIBUTES.items()],
)
def test_constructors_agree_with_the_parser(base, text, make):
    made, parsed = make(), base.parse(text)
    assert str(made) == text
    assert made == parsed != base.parse(text, ir.Context())
    assert hash(made) == hash(parsed)
    assert type(made) is type(parsed) is not base


def test_parts_of_types():
    memref = ir.Type.parse("memref<?x4xi8, strided<[?, 1], offset: 2>>")
    assert (memref.shape, memref.rank, memref.element_type.width) == ([DYNAMIC, 4], 2, 8)
    assert memref.get_strides_and_offset() == ([DYNAMIC, 1], 2)
    assert (memref.layout.offset, memref.memory_space, memref.has_static_shape) == (2, None, False)
    closure = ir.Type.parse("!rc.closure<(!rc.array<i8>) -> !rc.ref<@T>>")
    assert closure.signature.inputs[0].element_type.is_signless
    assert closure.signature.results[0].declaration == "T"
    assert ir.Type.parse("vector<2x[4]xf32>").scalable_dims == [False, True]
    assert type(ir.Type.parse("!llvm.ptr")) is ir.Type


def test_values_of_attributes():
    assert ir.IntegerAttr.get(i(128), -(2**100)).value == -(2**100)
    assert int(ir.IntegerAttr.get(ir.IntegerType.get_unsigned(64), 2**64 - 1)) == 2**64 - 1
    assert ir.IntegerAttr.get(i(1), 1).value is True
    assert ir.FloatAttr.get_f64(0.1).value == 0.1
    assert ir.StringAttr.get(b"\xff").value_bytes == b"\xff"
    assert ir.Attribute.parse("@a::@b").value == ["a", "b"]
    assert ir.Attribute.parse("{a = [@f]}")["a"][-1].value == "f"
    assert list(ir.DenseI8ArrayAttr.get([-128, 127])) == [-128, 127]
    assert list(ir.DenseBoolArrayAttr.get([True, False])) == [True, False]
    assert list(ir.DenseF64ArrayAttr.get([0.1, -math.inf])) == [0.1, -math.inf]
    assert ir.DenseF32ArrayAttr.get([1.5])[0] == 1.5
    swap = ir.AffineMapAttr.get(ir.AffineMap.get_permutation([1, 0])).value
    assert (swap.n_dims, swap.n_symbols, swap.results) == (2, 0, [d(1), d(0)])


@pytest.mark.parametrize("dtype", ["?", "i1", "u2", "i4", "u8", "f2", "f4", "f8", "c8", "c16"])
@pytest.mark.parametrize("shape", [(), (0,), (1,), (3,), (8,), (3, 7)])
@pytest.mark.parametrize("period", [1, 2, 3, 100])
def test_dense_elements_round_trip(dtype, shape, period):
    for first in (0, 1):
        array = (np.arange(math.prod(shape)) % period + first).astype(dtype).reshape(shape).T
        back = np.asarray(ir.DenseElementsAttr.get(array, signless=False))
        np.testing.assert_array_equal(back, array, strict=True)


def test_casts():
    plain = ir.Type(f32())
    assert ir.FloatType(plain).width == 32
    assert ir.F32Type.isinstance(plain)
    assert not ir.IntegerType.isinstance(plain)
    with pytest.raises(ValueError, match="cannot cast f32 to IntegerType"):
        ir.IntegerType(plain)
    with pytest.raises(TypeError):
        ir.StringAttr(plain)


INVALID = {
    "too wide": lambda: i(1 << 24),
    "negative width": lambda: i(-1),
    "complex of index": lambda: ir.ComplexType.get(ir.IndexType.get()),
    "empty vector": lambda: ir.VectorType.get([0], f32()),
    "dynamic vector": lambda: ir.VectorType.get([DYNAMIC], f32()),
    "negative size": lambda: ir.MemRefType.get([-2], f32()),
    "memref of none": lambda: ir.MemRefType.get([2], ir.NoneType.get()),
    "layout of another rank": lambda: ir.MemRefType.get(
        [2], f32(), ir.StridedLayoutAttr.get(0, [1, 1])
    ),
    "no layout": lambda: ir.MemRefType.get([2], f32(), ir.StringAttr.get("x")),
    "shape without a rank": lambda: ir.UnrankedTensorType.get(f32()).shape,
    "array of memrefs": lambda: rc.ArrayType.get(ir.MemRefType.get([2], f32())),
    "closure of a number": lambda: rc.ClosureType.get(f32()),
    "integer out of range": lambda: ir.IntegerAttr.get(i(8), 256),
    "integer of a float type": lambda: ir.IntegerAttr.get(f32(), 1),
    "float of an integer type": lambda: ir.FloatAttr.get(i(8), 1.0),
    "element out of range": lambda: ir.DenseI8ArrayAttr.get([300]),
    "wrong size": lambda: ir.DenseElementsAttr.get(np.arange(3), shape=[4]),
    "dynamic shape": lambda: ir.DenseElementsAttr.get(np.arange(3), shape=[DYNAMIC]),
    "splat of another type": lambda: ir.DenseElementsAttr.get_splat(
        ir.VectorType.get([2], i(8)), ir.FloatAttr.get_f32(1)
    ),
    "strings as numbers": lambda: np.asarray(ir.Attribute.parse('dense<"a"> : tensor<2x!rc.any>')),
    "unknown dimension": lambda: ir.AffineMap.get(1, 0, [d(1)]),
    "product of dimensions": lambda: ir.AffineMap.get(1, 0, [d(0) * d(0)]),
    "nameless entry": lambda: ir.DictAttr.get({"": ir.UnitAttr.get()}),
    "missing element": lambda: ir.ArrayAttr.get([None]),
    "foreign element": lambda: ir.ArrayAttr.get([ir.UnitAttr.get(ir.Context())]),
    "foreign input": lambda: ir.FunctionType.get([ir.F32Type.get(ir.Context())], []),
    "foreign member": lambda: ir.TupleType.get_tuple([ir.F32Type.get(ir.Context())]),
    "text left over": lambda: ir.Type.parse("i32 i32"),
}


@pytest.mark.parametrize("name", INVALID)
def test_invalid_parameters_raise(name, capfd):
    with pytest.raises((ir.MLIRError, ValueError, TypeError)):
        INVALID[name]()
    assert capfd.readouterr().err == ""
