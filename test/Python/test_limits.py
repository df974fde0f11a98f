import pytest

import pare
from pare.dialects import scf


def nest(depth):
    return "func.func @f(%c: i1) {\n" + "scf.if %c {\n" * depth + "}" * depth + "\nreturn }"


def test_deep_text():
    assert pare.compile(nest(500)).f(True) is None
    with pytest.raises(pare.CompileError, match=":512:1: error: regions nest more than 512 deep"):
        pare.compile(nest(600))
    with pytest.raises(pare.CompileError, match="brackets and operators nest more than"):
        pare.compile(nest(50_000))
    with pare.Context():
        for parse, text in [
            (pare.Module.parse, nest(50_000)),
            (pare.Operation.parse, nest(50_000)),
            (pare.ir.Attribute.parse, "[" * 50_000 + "]" * 50_000),
        ]:
            with pytest.raises(pare.MLIRError, match="brackets and operators nest more than"):
                parse(text)


def test_deep_building():
    with pare.Context(), pare.Location.unknown():
        block = pare.Module.create().body
        with pytest.raises(ValueError, match="regions would nest more than 512 deep"):
            for _ in range(50_000):
                op = scf.ExecuteRegionOp([], ip=pare.InsertionPoint(block))
                block = op.regions[0].blocks.append()


def test_byte_order_mark(tmp_path):
    path = tmp_path / "marked.mlir"
    path.write_text(nest(1), encoding="utf-8-sig")
    with pare.Context():
        plain = str(pare.Module.parse(nest(1)))
        assert str(pare.Module.parseFile(path)) == plain
        assert str(pare.Module.parse(path.read_text(encoding="utf-8"))) == plain
