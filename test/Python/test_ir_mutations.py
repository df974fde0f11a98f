"""Each op with a builder, damaged in one way at a time, verifies or raises, and prints.

Random misuse seldom gets as far as the verifier of an op, or its printer.
"""

import contextlib
from functools import partial
from pathlib import Path

import pytest

from pare import ir

HERE = Path(__file__).parent
TYPES = """i1 i32 index f32 none memref<f32> memref<?x?x?xf32> memref<*xf32> memref<8xi8>
tensor<*xf32> vector<4xf32> !rc.array<f32> !rc.ref<@Nope> !rc.value<@List> !llvm.ptr ()->()"""
ATTRIBUTES = """1 -1 0 9:i32 -1:i32 "x" "" @x @g i64 ()->() memref<?xf32> [] [[]] [[0]] [[0,5]]
[[1],[0]] [{},{},{}] ["a","b","c","d"] [[i32]] array<i32> array<i32:9> array<i32:-1,9>
array<i32:1,1,1> array<i64> array<i64:-5> array<i64:1,2,3> array<i64:-9223372036854775808>
dense<1>:vector<5xi32> dense<1>:vector<1xi32> affine_map<()->()> affine_map<(a,b,c)->(c,b,a)>"""


def all_ops(root):
    ops = []
    root.walk(ops.append)
    return ops


def examples(dialect):
    """For each op, the smallest module that has one, and its position there."""
    paths = [HERE / "Inputs/ir_ops.mlir", *sorted(HERE.parent.glob("Dialect/**/*.mlir"))]
    sources = [part for path in paths for part in path.read_text().split("// -----")]
    found = {}
    for source in sorted(sources, key=len):
        if f"{dialect}." in source and "expected-" not in source:
            with contextlib.suppress(ir.MLIRError):
                root = ir.Module.parse(source).operation
                for position, op in enumerate(all_ops(root)):
                    if op.name.startswith(f"{dialect}."):
                        found.setdefault(op.name, (root, position))
    return found.values()


def poison(type, place):
    return ir.Operation.create("ub.poison", [type], ip=place).result


def rebuild(op, operands=lambda it: it, results=lambda it: it):
    """Results of None are inferred."""
    new = ir.Operation.create(
        op.name,
        results(op.results.types),
        operands(list(op.operands)),
        dict(op.attributes.items()),
        op.successors,
        len(op.regions),
        ip=ir.InsertionPoint(op),
        infer_type=True,
    )
    for old_region, region in zip(op.regions, new.regions, strict=True):
        for block in old_region:
            block.append_to(region)
    for old_result, result in zip(op.results, new.results, strict=False):
        old_result.replace_all_uses_with(result)
    op.erase()


def retype_operand(op, index, type, infers):
    op.operands[index] = poison(type, ir.InsertionPoint(op))
    if infers:
        rebuild(op, results=lambda it: None)


def clear(op, index, refills):
    types = op.regions[index].blocks[0].arguments.types
    for block in op.regions[index]:
        block.append_to(ir.Operation.create("scf.execute_region", regions=1).regions[0])
    if refills:
        op.regions[index].blocks.append(*types)


def drop_arguments(op, index):
    block = op.regions[index].blocks[0]
    for argument in list(block.arguments):
        argument.replace_all_uses_with(
            poison(argument.type, ir.InsertionPoint.at_block_begin(block))
        )
        block.erase_argument(0)


def replace_terminator(op, index, name):
    block = op.regions[index].blocks[0]
    block.operations[-1].erase()
    ir.Operation.create(name, ip=ir.InsertionPoint(block))


def damages(op, types, attributes):
    """Functions that each damage a copy of `op`."""
    yield ir.Operation.detach_from_parent
    yield partial(rebuild, operands=lambda it: it + it[-1:])
    yield partial(rebuild, results=lambda it: [*it, types[1]])
    yield partial(rebuild, results=lambda it: [])
    for key, old in op.attributes.items():
        yield lambda op, key=key: op.attributes.__delitem__(key)
        for new in attributes:
            if type(new) is type(old):
                yield lambda op, key=key, new=new: op.attributes.__setitem__(key, new)
    for i in range(len(op.results)):
        for each in types:
            yield lambda op, i=i, each=each: op.results[i].set_type(each)
    for i in range(len(op.operands)):
        yield partial(rebuild, operands=lambda it, i=i: it[:i])
        yield partial(rebuild, operands=lambda it, i=i: it[:i], results=lambda it: None)
        for each in types:
            yield partial(retype_operand, index=i, type=each, infers=False)
            yield partial(retype_operand, index=i, type=each, infers=True)
    for i in range(len(op.regions)):
        yield lambda op, i=i: op.regions[i].blocks.append()
        yield lambda op, i=i: op.regions[i].blocks[0].add_argument(types[1])
        yield lambda op, i=i: op.regions[i].blocks[0].arguments[-1].set_type(types[4])
        yield partial(clear, index=i, refills=False)
        yield partial(clear, index=i, refills=True)
        yield partial(drop_arguments, index=i)
        for name in ("scf.yield", "func.return", "rc.yield", "ub.unreachable", "memref.dealloc"):
            yield partial(replace_terminator, index=i, name=name)


@pytest.mark.parametrize(
    "dialect", ["arith", "cf", "func", "math", "memref", "offload", "rc", "scf"]
)
def test_damaged_ops(dialect):
    refused = 0
    with ir.Context():
        types = [ir.Type.parse(it) for it in TYPES.split()]
        attributes = [ir.Attribute.parse(it) for it in ATTRIBUTES.split()]
        for original, position in examples(dialect):
            for damage in damages(all_ops(original)[position], types, attributes):
                root = original.clone()
                op = all_ops(root)[position]
                with contextlib.suppress(ir.MLIRError, IndexError, TypeError, ValueError):
                    damage(op)
                with contextlib.suppress(ir.MLIRError, RuntimeError):
                    op.verify()
                try:
                    root.verify()
                except ir.MLIRError:
                    refused += 1
                else:
                    assert '"builtin.module"' not in str(root)
    assert refused > 50
