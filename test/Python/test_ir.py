"""Parsing, walking, changing and printing IR."""

import io

import pytest

from pare import ir
from pare.dialects import arith, func

SOURCE = """
func.func @f(%a: i32, %c: i1) -> i32 {
  %one = arith.constant 1 : i32
  %sum = arith.addi %a, %one : i32
  %r = scf.if %c -> i32 {
    %product = arith.muli %sum, %sum : i32
    scf.yield %product : i32
  } else {
    scf.yield %a : i32
  }
  return %r : i32
}
func.func @g(%a: i32, %c: i1) -> i32 {
  %r = call @f(%a, %c) : (i32, i1) -> i32
  return %r : i32
}
"""


@pytest.fixture(autouse=True)
def context():
    with ir.Context() as context, ir.Location.unknown():
        yield context


@pytest.fixture
def body(module):
    return module.body.operations[0].regions[0].blocks[0]


def names(ops):
    return [op.operation.name for op in ops]


def test_text_and_bytecode_round_trip(module, tmp_path):
    stream = io.BytesIO()
    module.operation.write_bytecode(stream)
    assert stream.getvalue().startswith(b"ML\xefR")
    assert str(ir.Module.parse(stream.getvalue(), ir.Context())) == str(module)
    (tmp_path / "m.mlir").write_text(str(module))
    parsed = ir.Module.parseFile(tmp_path / "m.mlir")
    assert str(parsed) == str(module)
    assert parsed.body.operations[0].location.filename.endswith("m.mlir")


@pytest.mark.parametrize(
    ("source", "line", "message"),
    [
        ("func.func @f() {\n  arith.nothing\n}", 2, "custom op 'arith.nothing' is unknown"),
        ("\n\nfunc.func @f() -> i32 { return }", 3, "has 0 operands"),
    ],
)
def test_parse_errors_are_data(source, line, message):
    with pytest.raises(ir.MLIRError) as caught:
        ir.Module.parse(source)
    [error] = caught.value.error_diagnostics
    assert error.location.line == line
    assert message in error.message


def test_printing_options(module):
    assert '"arith.addi"' in module.operation.get_asm(print_generic_op_form=True)
    assert "loc(" in module.operation.get_asm(enable_debug_info=True)
    assert "arith" not in module.body.operations[0].get_asm(skip_regions=True)
    text, binary = io.StringIO(), io.BytesIO()
    module.operation.print(file=text)
    module.operation.print(file=binary, binary=True)
    assert text.getvalue() == binary.getvalue().decode() == str(module)


def test_structure(module, body):
    one, total, branch, end = body.operations
    assert names(body) == ["arith.constant", "arith.addi", "scf.if", "func.return"]
    assert isinstance(total, arith.AddIOp)
    assert isinstance(body.owner, func.FuncOp)
    assert body.operations[-1] == end
    assert list(body.operations[1:3]) == [total, branch]
    assert list(total.operands) == [body.arguments[0], one.result]
    assert total.operands[0].owner == body
    assert total.operands[1].owner == one
    assert total.parent.parent == module.operation
    assert module.operation.parent is None
    assert branch.regions[1].blocks[0].region == branch.regions[1] != branch.regions[0]
    assert body.arguments[1].arg_number == 1
    assert [str(it) for it in body.arguments.types] == ["i32", "i1"]
    assert sorted(use.operand_number for use in total.result.uses) == [0, 1]
    assert one.result.get_name() == "%c1_i32"
    assert one.is_before_in_block(end)
    assert len({one, one.operation, body.operations[0]}) == 1
    assert str(total) in str(body)


def test_walk_orders(module):
    def visit(order, answers):
        seen = []

        def callback(op):
            seen.append(op.name.partition(".")[2])
            return answers.get(op.name, ir.WalkResult.ADVANCE)

        module.body.operations[0].walk(callback, order)
        return " ".join(seen)

    post, pre = ir.WalkOrder.POST_ORDER, ir.WalkOrder.PRE_ORDER
    assert visit(post, {}) == "constant addi muli yield yield if return func"
    assert visit(pre, {"scf.if": ir.WalkResult.SKIP}) == "func constant addi if return"
    assert visit(post, {"arith.muli": ir.WalkResult.INTERRUPT}) == "constant addi muli"


def test_attributes_of_an_op(body):
    one, total = body.operations[0], body.operations[1]
    one.attributes["note"] = ir.StringAttr.get("hello")
    assert {name: str(it) for name, it in one.attributes.items()} == {
        "note": '"hello"',
        "value": "1 : i32",
    }
    del one.attributes["note"]
    assert list(one.attributes) == ["value"]
    with pytest.raises(KeyError):
        one.attributes["note"]
    with pytest.raises(KeyError):
        del one.attributes["note"]

    total.attributes["overflowFlags"] = ir.Attribute.parse("#arith.overflow<nsw>")
    del total.attributes["overflowFlags"]
    assert str(total.overflowFlags) == "#arith.overflow<none>"


def test_rewrite(module, body):
    one, total = body.operations[0], body.operations[1]
    with ir.InsertionPoint(total):
        difference = arith.subi(*total.operands)
    total.result.replace_all_uses_with(difference)
    total.erase()
    difference.owner.operands[1] = body.arguments[0]
    one.erase()
    assert module.operation.verify()
    assert "arith.subi %arg0, %arg0" in str(module)


def test_replace_all_uses_except(body):
    total = body.operations[1]
    with ir.InsertionPoint.after(total):
        square = arith.MulIOp(total, total)
    total.result.replace_all_uses_except(square, square)
    total.result.replace_all_uses_with(total.result)
    assert {use.owner for use in total.result.uses} == {square}


def test_move_clone_and_detach(module):
    f, g = module.body.operations
    f.move_after(g)
    assert list(module.body) == [g, f]
    f.move_before(g)
    copy = g.clone()
    copy.attributes["sym_name"] = ir.StringAttr.get("h")
    other = ir.Module.create()
    other.body.append(f.detach_from_parent())
    ir.InsertionPoint(other.body).insert(copy)
    assert [it.name.value for it in other.body] == ["f", "h"]
    assert other.operation.verify()
    with pytest.raises(ir.MLIRError, match="does not reference a valid function"):
        module.operation.verify()


def test_insertion_points(body):
    i32 = ir.IntegerType.get_signless(32)
    with ir.InsertionPoint.at_block_begin(body) as first:
        arith.constant(i32, 10)
        with ir.InsertionPoint.at_block_terminator(body):
            arith.constant(i32, 30)
        assert ir.InsertionPoint.current is first
        arith.constant(i32, 20)
        assert not arith.ConstantOp(i32, 40, ip=False).attached
    constants = [it.literal_value for it in body if isinstance(it, arith.ConstantOp)]
    assert constants == [10, 20, 1, 30]


def test_generic_ops_and_blocks(context):
    with pytest.raises(ValueError, match=r"no operation 'toy\.op'"):
        ir.Operation.create("toy.op")
    context.allow_unregistered_dialects = True
    i32 = ir.IntegerType.get_signless(32)
    op = ir.Operation.create("toy.op", [i32], attributes={"k": ir.UnitAttr.get()}, regions=1)
    last = ir.Block.create_at_start(op.regions[0], [i32])
    first = ir.Block.create_at_start(op.regions[0])
    middle = first.create_after(i32, i32)
    jump = ir.Operation.create("toy.jump", successors=[middle], ip=ir.InsertionPoint(first))
    assert list(op.regions[0]) == [first, middle, last]
    jump.successors[0] = last
    assert (first.successors, last.predecessors, middle.predecessors) == ([last], [first], [])
    kept = middle.arguments[1]
    middle.erase_argument(0)
    assert (kept.arg_number, middle.add_argument(i32).arg_number) == (0, 1)
    assert '"toy.jump"()[^bb2]' in str(op)


def test_symbol_table(module):
    table = ir.SymbolTable(module.operation)
    assert "f" in table
    assert "h" not in table
    assert table.insert(table["f"].clone()).value == "f_0"
    ir.SymbolTable.replace_all_symbol_uses("f", "f_0", table["g"])
    ir.SymbolTable.set_visibility(table["f_0"], "private")
    del table["f"]
    assert module.operation.verify()
    assert "func.func private @f_0" in str(module)
    with pytest.raises(KeyError):
        table["f"]
    with pytest.raises(TypeError, match="no symbol table"):
        ir.SymbolTable(table["g"])


def test_locations(context):
    place = ir.Location.file("a.toy", 3, 4)
    named = ir.Location.name('x "y"', place)
    assert (place.filename, place.start_line, place.start_col) == ("a.toy", 3, 4)
    assert ir.Location.file("a.toy", 3, 4, 5, 6).end_line == 5
    assert str(ir.Location.callsite(named, [place, ir.Location.unknown()]).position) == "a.toy:3:4"
    assert str(ir.Location.fused([place, named], ir.UnitAttr.get())).startswith("loc(fused<unit>")
    with place:
        assert ir.Module.create().operation.location == place
        with ir.Context() as other:
            assert ir.Module.create().context is ir.Context.current is other
    assert ir.Context.current is context
