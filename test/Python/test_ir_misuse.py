"""Misuse raises, and IR lives exactly as long as something can reach it."""

import gc
import io
import resource
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from pare import ir
from pare.dialects import arith, cf, func, memref, rc, scf
from pare.passmanager import PassManager

SOURCE = """
func.func @f(%a: i32, %c: i1) -> i32 {
  %one = arith.constant 1 : i32
  %unused = arith.addi %a, %one : i32
  scf.if %c {
    %inner = arith.muli %a, %a : i32
  }
  cf.br ^end
^end:
  return %one : i32
}
"""

pytestmark = pytest.mark.usefixtures("context")


@pytest.fixture
def f(module):
    return module.body.operations[0]


def i32():
    return ir.IntegerType.get_signless(32)


def canonicalize(op):
    PassManager.parse("any(canonicalize)").run(op)


@pytest.mark.parametrize(
    ("invalidate", "reason"),
    [(lambda f: f.erase(), "erased"), (lambda f: canonicalize(f.parent), "passes ran")],
)
def test_stale_handles_raise(f, invalidate, reason):
    block, region, argument = f.entry_block, f.body, f.arguments[0]
    one, unused = block.operations[0], block.operations[1]
    value, place = one.result, ir.InsertionPoint(unused)
    ops, operands, attributes = block.operations, unused.operands, one.attributes
    invalidate(f)
    for touch in [
        lambda: str(f),
        lambda: one.name,
        lambda: one.erase(),
        lambda: one.clone(),
        lambda: one.walk(print),
        lambda: region.blocks[0],
        lambda: block.create_after(),
        lambda: argument.type,
        lambda: value.owner,
        lambda: list(value.uses),
        lambda: len(ops),
        lambda: operands[0],
        lambda: attributes["value"],
        lambda: arith.constant(i32(), 1, ip=place),
        lambda: func.ReturnOp([value]),
        lambda: cf.BranchOp([], block),
    ]:
        with pytest.raises(RuntimeError, match=f"invalidated.*{reason}"):
            touch()


def test_passes_leave_handles_outside_their_op(module, f):
    canonicalize(f)
    assert module.body.operations[0] == f
    assert len(f.entry_block.operations) == 2


def test_what_is_used_cannot_be_erased(f):
    with pytest.raises(ValueError, match="still used"):
        f.entry_block.operations[0].erase()
    with pytest.raises(ValueError, match="still used"):
        f.entry_block.erase_argument(0)
    for make in (lambda: func.ReturnOp([f.arguments[0]]), lambda: cf.br([], f.body.blocks[1])):
        user = make()
        with pytest.raises(ValueError, match="still used"):
            f.erase()
        with pytest.raises(ValueError, match="shares values or blocks"):
            canonicalize(f)
        del user
    f.erase()


def test_bad_placements(module, f):
    one, _, branch, _ = f.entry_block.operations
    inner = branch.then_block.operations[0]
    for message, misuse in [
        ("into itself", lambda: branch.move_before(inner)),
        ("into itself", lambda: f.entry_block.append(module.operation)),
        ("into itself", lambda: f.entry_block.append_to(branch.regions[1])),
        ("in a block already", lambda: ir.InsertionPoint(inner).insert(one)),
        ("in no block", lambda: one.move_after(module.operation)),
        ("in no block", lambda: module.operation.detach_from_parent()),
        ("in no block", lambda: ir.InsertionPoint(module.operation)),
        ("different blocks", lambda: one.is_before_in_block(inner)),
        ("no terminator", lambda: ir.InsertionPoint.at_block_terminator(module.body)),
    ]:
        with pytest.raises(ValueError, match=message):
            misuse()
    with pytest.raises(IndexError, match="after the terminator"):
        arith.constant(i32(), 1, ip=ir.InsertionPoint(f.entry_block))
    assert str(module) == str(ir.Module.parse(SOURCE))


def test_indexes_out_of_range(f):
    unused = f.entry_block.operations[1]
    lists = [f.regions, f.body.blocks, f.arguments, f.entry_block.operations, unused.operands]
    for parts in [*lists, unused.results, unused.successors, unused.operands[1:]]:
        for index in (len(parts), -len(parts) - 1, 2**70):
            with pytest.raises(IndexError):
                parts[index]
    with pytest.raises(IndexError):
        unused.operands[2] = unused.result


def test_contexts_do_not_mix(module, f):
    stranger = ir.Module.parse(SOURCE, ir.Context()).body.operations[0]
    value = stranger.arguments[0]
    for misuse in [
        lambda: arith.addi(f.arguments[0], value),
        lambda: f.arguments[0].replace_all_uses_with(value),
        lambda: f.arguments[0].set_type(value.type),
        lambda: f.attributes.__setitem__("x", stranger.sym_name),
        lambda: f.body.blocks.append(value.type),
        lambda: module.body.append(stranger),
        lambda: stranger.entry_block.append_to(f.body),
        lambda: arith.constant(i32(), 1, ip=ir.InsertionPoint.at_block_begin(stranger.entry_block)),
        lambda: canonicalize(stranger),
    ]:
        with pytest.raises(ValueError, match="different contexts"):
            misuse()


def test_operands_must_be_values(f):
    for operand in (None, 1, i32()):
        with pytest.raises(TypeError):
            arith.addi(f.arguments[0], operand)
    with pytest.raises(ValueError, match="0 results"):
        arith.addi(f.arguments[0], f)


def test_malformed_ops_do_not_reach_type_inference(f):
    a = f.arguments[0]
    for message, misuse in [
        ("operand #0 must be memref", lambda: memref.load(a, [])),
        ("operand #0 must be", lambda: memref.extract_strided_metadata(a)),
        ("operand #0 must be", lambda: rc.array_get(a, a)),
        ("operand #0 must be", lambda: rc.array_mutable_view(a)),
        ("1 or more operands", lambda: ir.Operation.create("memref.load", infer_type=True)),
        ("requires attribute", lambda: ir.Operation.create("arith.constant", infer_type=True)),
    ]:
        with pytest.raises(ir.MLIRError, match=message):
            misuse()


def test_inherent_attributes_keep_their_kind(f):
    with pytest.raises(TypeError, match=r"'sym_name' of 'func\.func' cannot be unit"):
        f.attributes["sym_name"] = ir.UnitAttr.get()
    assert f.name.value == "f"
    with pytest.raises(TypeError, match="'predicate'"):
        arith.cmpi(ir.UnitAttr.get(), f.arguments[0], f.arguments[0])
    with pytest.raises(TypeError, match="'msg'"):
        cf.assert_(f.arguments[1], ir.UnitAttr.get())


@pytest.mark.parametrize(
    "damage",
    [
        lambda f: f.attributes.__delitem__("function_type"),
        lambda f: f.attributes.__setitem__("function_type", ir.TypeAttr.get(i32())),
        lambda f: f.entry_block.operations[0].detach_from_parent(),
        lambda f: f.body.blocks[1].append_to(f.entry_block.operations[2].regions[1]),
        lambda f: f.arguments[1].set_type(i32()),
    ],
)
def test_invalid_ir_prints_and_does_no_more(module, f, damage):
    end = f.body.blocks[1].operations[0]
    damage(f)
    assert '"func.func"()' in f.get_asm(assume_verified=True)
    for use in (end.verify, f.verify, lambda: canonicalize(module)):
        with pytest.raises(ir.MLIRError):
            use()
    with pytest.raises(ir.MLIRError):
        module.operation.write_bytecode(io.BytesIO())


@pytest.mark.parametrize(
    ("name", "parts", "message"),
    [
        ("cf.switch", lambda block: {"successors": [block, block]}, "without 'case_values'"),
        ("scf.reduce.return", lambda block: {}, "without arguments"),
        (
            "memref.global",
            lambda block: {
                "attributes": {"initial_value": ir.Attribute.parse("dense<1> : vector<1xi8>")}
            },
            "no tensor",
        ),
    ],
)
def test_ops_that_would_crash_the_verifier(f, name, parts, message):
    block = f.body.blocks.append()
    ir.Operation.create(name, ip=ir.InsertionPoint(block), **parts(block))
    with pytest.raises(ir.MLIRError, match=message):
        f.verify()


def test_erasing_while_iterating(f):
    seen = []
    for op in f.entry_block:
        seen.append(op.name)
        if op.name == "arith.addi":
            f.entry_block.operations[2].erase()
            op.erase()
    assert seen == ["arith.constant", "arith.addi", "cf.br"]


@pytest.mark.parametrize("order", ir.WalkOrder)
def test_erasing_while_walking(module, f, order):
    seen = []

    def callback(op):
        seen.append(op.name)
        if op.name == "arith.muli":
            f.erase()

    module.operation.walk(callback, order)
    assert not {"cf.br", "scf.yield"} & set(seen)
    assert len(module.body.operations) == 0


def test_passes_while_walking(module):
    module.operation.walk(lambda op: canonicalize(op) if op.name == "func.func" else None)
    assert "scf.if" not in str(module)
    with pytest.raises(RuntimeError, match="passes ran"):
        module.operation.walk(lambda op: canonicalize(module))


def test_a_handle_keeps_its_module_and_context():
    context = ir.Context()
    value = ir.Module.parse(SOURCE, context).body.operations[0].arguments[0]
    watcher = weakref.ref(context)
    del context
    gc.collect()
    assert value.owner.owner.parent.verify()
    del value
    assert watcher() is None


def test_a_use_keeps_a_dropped_module():
    user = func.ReturnOp([ir.Module.parse(SOURCE).body.operations[0].arguments[0]])
    for _ in range(10):
        ir.Module.parse("func.func private @other()")
    assert user.operands[0].owner.owner.name.value == "f"


def test_dropped_ops_that_use_each_other_are_destroyed(f):
    flag = f.arguments[1]
    first = arith.SelectOp(flag, flag, flag)
    second = arith.SelectOp(flag, first, first)
    first.operands[1] = second
    del first
    assert len(list(flag.uses)) == 4
    del second
    assert len(list(flag.uses)) == 1


def test_memory_stays_flat():
    def resident():
        return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize()

    big = "func.func @f(%a: i32) {" + "arith.addi %a, %a : i32\n" * 500 + "return }"

    def churn(rounds):
        for _ in range(rounds):
            pair = [ir.Module.parse(big).body.operations[0] for _ in range(2)]
            for f, other in (pair, reversed(pair)):
                f.entry_block.operations[0].operands[0] = other.arguments[0]
            ir.Module.parse(SOURCE, ir.Context())

    churn(20)
    before = resident()
    # A round that leaked would cost at least 100 kB.
    churn(200)
    assert resident() - before < 4 << 20


def test_each_thread_has_its_own_defaults():
    seen = []
    thread = threading.Thread(target=lambda: seen.append(ir.Context.current))
    thread.start()
    thread.join()
    assert seen == [None]


@pytest.mark.parametrize("is_shared", [True, False])
def test_threads_build_and_run_passes(context, is_shared):
    def work(number):
        with context if is_shared else ir.Context():
            module = ir.Module.create()
            with ir.InsertionPoint(module.body):

                @func.FuncOp.from_py_func()
                def answer():
                    total = arith.constant(i32(), 0)
                    for _ in range(50):
                        total = arith.addi(total, arith.constant(i32(), number))
                    return total

            canonicalize(module)
            return module.body.operations[0].entry_block.operations[0].literal_value

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(40))) == [50 * it for it in range(40)]


def test_a_generator_that_is_left_early_restores_the_insertion_point(f):
    with ir.InsertionPoint.at_block_begin(f.entry_block) as outer:
        for _ in scf.for_(4):
            break
        assert ir.InsertionPoint.current is outer
