"""The builders that ODS generates, and those that extend them."""

import importlib
import subprocess
import sys

import numpy as np
import pytest

from pare import ir
from pare.dialects import arith, cf, func, math, memref, offload, rc, scf


@pytest.fixture(autouse=True)
def module():
    with ir.Context(), ir.Location.unknown():
        module = ir.Module.create()
        with ir.InsertionPoint(module.body):
            yield module


def types(text):
    return [ir.Type.parse(it) for it in text.split()]


def assert_is(module, expected):
    assert module.operation.verify()
    assert str(module) == str(ir.Module.parse(expected))


def test_arith_and_math(module):
    i32, f32, vector = types("i32 f32 vector<2xf32>")

    @func.FuncOp.from_py_func(i32, f32)
    def f(a, x):
        one = arith.ConstantOp(i32, 1)
        flags = arith.IntegerOverflowFlags.nsw | arith.IntegerOverflowFlags.nuw
        total = arith.AddIOp(one, a, overflowFlags=flags)
        less = arith.CmpIOp(arith.CmpIPredicate.slt, total, a)
        root = math.sqrt(x, fastmath=arith.FastMathFlags.fast)
        low, _ = arith.mulsi_extended(a, a)
        table = arith.constant(vector, np.array([1, 2], np.float32))
        return arith.select(less, root, arith.sitofp(f32, low)), table, arith.constant(vector, 3)

    assert_is(
        module,
        """func.func @f(%a: i32, %x: f32) -> (f32, vector<2xf32>, vector<2xf32>) {
          %one = arith.constant 1 : i32
          %total = arith.addi %one, %a overflow<nsw, nuw> : i32
          %less = arith.cmpi slt, %total, %a : i32
          %root = math.sqrt %x fastmath<fast> : f32
          %low, %high = arith.mulsi_extended %a, %a : i32
          %table = arith.constant dense<[1.0, 2.0]> : vector<2xf32>
          %y = arith.sitofp %low : i32 to f32
          %r = arith.select %less, %root, %y : f32
          %splat = arith.constant dense<3.0> : vector<2xf32>
          return %r, %table, %splat : f32, vector<2xf32>, vector<2xf32>
        }""",
    )


def test_functions_and_branches(module):
    i1, i32 = types("i1 i32")
    external = func.FuncOp("g", ([i32], [i32]), visibility="private")
    f = func.FuncOp("f", ([i1, i32], [i32]))
    f.arg_attrs = [{}, {"toy.size": 4}]
    entry = f.add_entry_block()
    end = entry.create_after(i32)
    with ir.InsertionPoint(entry):
        first = func.CallOp(external, [f.arguments[1]])
        second = func.CallOp([i32], "g", first)
        cf.assert_(f.arguments[0], "no")
        branch = cf.CondBranchOp(f.arguments[0], [first], [second], end, end)
    with ir.InsertionPoint(end):
        func.ReturnOp(end.arguments)
    assert list(branch.falseDestOperands) == [second.result]
    assert (external.is_external, first.callee.value, f.visibility.value) == (True, "g", "public")
    with pytest.raises(IndexError, match="already"):
        f.add_entry_block()
    assert_is(
        module,
        """func.func private @g(i32) -> i32
        func.func @f(%c: i1, %a: i32 {toy.size = 4}) -> i32 {
          %first = call @g(%a) : (i32) -> i32
          %second = call @g(%first) : (i32) -> i32
          cf.assert %c, "no"
          cf.cond_br %c, ^end(%first : i32), ^end(%second : i32)
        ^end(%r: i32):
          return %r : i32
        }""",
    )


def test_structured_control_flow(module):
    i1, index, buffer = types("i1 index memref<?xindex>")

    @func.FuncOp.from_py_func(i1, index)
    def f(c, n):
        data = memref.alloc(buffer, [n], [], alignment=64)
        for i, total, result in scf.for_(n, iter_args=[n]):  # noqa: B007
            branch = scf.IfOp(c, [index])
            with ir.InsertionPoint(branch.then_block):
                scf.yield_([memref.load(data, [i])])
            with ir.InsertionPoint(branch.else_block):
                scf.yield_([total])
            scf.yield_(branch)
        loop = scf.WhileOp([index], [result])
        with ir.InsertionPoint(before := loop.before.blocks.append(index)):
            scf.condition(c, before.arguments)
        with ir.InsertionPoint(after := loop.after.blocks.append(index)):
            scf.yield_(after.arguments)
        switch = scf.IndexSwitchOp([], loop, [7])
        for block in (switch.case_block(0), switch.default_block):
            scf.YieldOp([], ip=ir.InsertionPoint(block))
        return memref.ExtractStridedMetadataOp(data).sizes

    assert_is(
        module,
        """func.func @f(%c: i1, %n: index) -> index {
          %data = memref.alloc(%n) {alignment = 64} : memref<?xindex>
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %result = scf.for %i = %c0 to %n step %c1 iter_args(%total = %n) -> index {
            %next = scf.if %c -> index {
              %x = memref.load %data[%i] : memref<?xindex>
              scf.yield %x : index
            } else {
              scf.yield %total : index
            }
            scf.yield %next : index
          }
          %loop = scf.while (%a = %result) : (index) -> index {
            scf.condition(%c) %a : index
          } do {
          ^bb0(%b: index):
            scf.yield %b : index
          }
          scf.index_switch %loop case 7 { scf.yield } default { scf.yield }
          %m:4 = memref.extract_strided_metadata %data
              : memref<?xindex> -> memref<index>, index, index, index
          return %m#2 : index
        }""",
    )


def test_objects(module):
    i64, index, array = types("i64 index !rc.array<i64>")
    ref = rc.RefType.get("List")
    declaration = rc.TypeOp("List", {"Nil": [], "Cons": [i64, ref]})
    assert declaration.ref_type == ref

    @func.FuncOp.from_py_func(ref, array, index)
    def f(xs, a, i):
        rc.retain(xs)
        match = rc.MatchOp([ref], xs, {"Cons": declaration.constructors["Cons"]}, has_default=True)
        with ir.InsertionPoint(case := match.case_block("Cons")):
            rc.yield_([rc.new(ref, "Cons", [rc.array_get(a, i), case.arguments[1]])])
        with ir.InsertionPoint(match.default_block):
            rc.yield_([rc.new(ref, "Nil", [])])
        rc.release(xs, precise=True)
        unique, _ = rc.array_mutable_view(a)
        return match, rc.box(unique), rc.constant(rc.ArrayType.get(*types("i8")), "hi")

    assert_is(
        module,
        """!List = !rc.ref<@List>
        rc.type @List { Nil, Cons(i64, !List) }
        func.func @f(%xs: !List, %a: !rc.array<i64>, %i: index) -> (!List, !rc.any, !rc.array<i8>) {
          rc.retain %xs : !List
          %r = rc.match %xs : !List -> !List
          case @Cons(%x: i64, %rest: !List) {
            %y = rc.array.get %a[%i] : !rc.array<i64>
            %cell = rc.new @List::@Cons(%y, %rest : i64, !List)
            rc.yield %cell : !List
          }
          default {
            %nil = rc.new @List::@Nil
            rc.yield %nil : !List
          }
          rc.release precise %xs : !List
          %unique, %view = rc.array.mutable_view %a : !rc.array<i64>
          %any = rc.box %unique : !rc.array<i64>
          %text = rc.constant "hi" : !rc.array<i8>
          return %r, %any, %text : !List, !rc.any, !rc.array<i8>
        }""",
    )


def test_launch(module):
    @func.FuncOp.from_py_func(*types("memref<?xf32> memref<?xf32> index"))
    def f(a, b, n):
        zero = arith.ConstantOp.create_index(0)
        launch = offload.LaunchOp([n], [offload.Part(a, [zero], [n])], [(b, [zero], [n])])
        with ir.InsertionPoint(launch.body):
            memref.store(memref.load(a, launch.indices), b, launch.indices)
            offload.yield_()
        offload.tally(offload.Outcome.Device)

    assert_is(
        module,
        """func.func @f(%a: memref<?xf32>, %b: memref<?xf32>, %n: index) {
          %c0 = arith.constant 0 : index
          offload.launch (%i) in (%n) reads(%a[%c0][%n] : memref<?xf32>)
              writes(%b[%c0][%n] : memref<?xf32>) {
            %x = memref.load %a[%i] : memref<?xf32>
            memref.store %x, %b[%i] : memref<?xf32>
          }
          offload.tally device
          return
        }""",
    )


def test_a_global_from_numpy(module):
    [buffer] = types("memref<2xi32>")
    data = ir.DenseElementsAttr.get(np.array([4, 5], np.int32))
    memref.global_("table", buffer, initial_value=data, constant=True)
    assert_is(module, "memref.global constant @table : memref<2xi32> = dense<[4, 5]>")


@pytest.mark.parametrize(
    "dialect", ["arith", "cf", "func", "math", "memref", "offload", "rc", "scf"]
)
def test_each_generated_class_is_exported_and_views_its_op(dialect):
    public = importlib.import_module(f"pare.dialects.{dialect}")
    generated = importlib.import_module(f"pare.dialects._{dialect}_ops_gen")
    classes = [it for it in vars(generated).values() if hasattr(it, "OPERATION_NAME")]
    assert classes
    for each in classes:
        op = ir.Operation.create(each.OPERATION_NAME, ip=False)
        assert type(op.opview) is getattr(public, each.__name__)
        assert isinstance(op.opview, each)


def test_dialects_and_numpy_load_when_they_are_used():
    script = """
import sys
from pare import ir, passmanager
assert not [it for it in sys.modules if it.startswith(("numpy", "pare.dialects"))]
assert type(ir.Type.parse("!rc.any", ir.Context())).__name__ == "AnyType"
module = ir.Module.parse("func.func private @f()", ir.Context())
assert module.body.operations[0].is_external
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60)
