import math

import numpy as np
import pytest

import pare

TYPES = ["i1", "i7", "i8", "si8", "ui8", "i32", "i64", "ui64", "index", "f16", "f32", "f64"]
TYPES += ["complex<f32>", "complex<f64>", "!llvm.ptr", "i128", "vector<4xf32>"]


@pytest.fixture(scope="module", params=[True, False], ids=["optimized", "plain"])
def echo(request):
    text = "\n".join(f'func.func @"{t}"(%x: {t}) -> {t} {{ return %x : {t} }}' for t in TYPES)
    return pare.compile(text, optimize=request.param)


@pytest.mark.parametrize(
    ("type", "given", "returned"),
    [
        ("i1", True, True),
        ("i1", np.False_, False),
        ("i7", -64, -64),
        ("i7", 127, -1),
        ("i8", 255, -1),
        ("si8", -128, -128),
        ("ui8", 255, 255),
        ("i32", np.int16(-5), -5),
        ("i64", -(2**63), -(2**63)),
        ("i64", 2**64 - 1, -1),
        ("ui64", 2**64 - 1, 2**64 - 1),
        ("index", -1, -1),
        ("f16", 0.1, float(np.float16(0.1))),
        ("f16", -1e9, -math.inf),
        ("f32", 0.1, float(np.float32(0.1))),
        ("f64", 3, 3.0),
        ("f64", -1.0, -1.0),
        ("f64", np.float32(0.5), 0.5),
        ("complex<f32>", 1 + 2j, 1 + 2j),
        ("complex<f64>", 2, 2 + 0j),
        ("!llvm.ptr", 4096, 4096),
    ],
)
def test_number_comes_back(echo, type, given, returned):
    result = echo[type](given)
    assert result == returned and result.__class__ is returned.__class__


@pytest.mark.parametrize(
    ("type", "given"),
    [
        ("i1", 2),
        ("i1", -1),
        ("i7", 128),
        ("i8", -129),
        ("si8", 128),
        ("ui8", -1),
        ("i64", 2**64),
        ("i64", -(2**63) - 1),
        ("f64", 10**400),
    ],
)
def test_number_out_of_range(echo, type, given):
    with pytest.raises(ValueError, match=rf"argument 1 \(%x\) does not fit {type}"):
        echo[type](given)


@pytest.mark.parametrize(
    ("type", "given"),
    [
        ("i32", 1.0),
        ("i32", "1"),
        ("i1", None),
        ("f64", "1"),
        ("f64", 1j),
        ("f64", np.complex64(1)),
        ("f64", np.ones(3)),
        ("complex<f64>", None),
    ],
)
def test_wrong_kind_of_number(echo, type, given):
    with pytest.raises(TypeError, match=r"argument 1 \(%x\) must be an? "):
        echo[type](given)


@pytest.mark.parametrize("type", ["i128", "vector<4xf32>"])
def test_type_that_python_cannot_pass(echo, type):
    with pytest.raises(TypeError, match=f"{type}, which Python cannot pass"):
        echo[type](1)


def test_number_of_arguments_and_results():
    program = pare.compile("""
      func.func @nothing() { return }
      func.func @swap(%a: i8, %b: f64 loc("weight")) -> (f64, i8) { return %b, %a : f64, i8 }
    """)
    assert program.nothing() is None
    assert program.swap(1, 2.5) == (2.5, 1)
    assert program.swap.__doc__ == "swap(i8, f64) -> (f64, i8)"
    with pytest.raises(TypeError, match=r"swap\(\): argument 2 \(weight\) is missing"):
        program.swap(1)
    with pytest.raises(TypeError, match=r"swap\(\) takes 2 arguments, not 3"):
        program.swap(1, 2, 3)
