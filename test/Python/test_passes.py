"""Textual pipelines, and what they report."""

import pytest

from pare import ir
from pare.passmanager import PassManager

SOURCE = """
func.func @sum(%m: memref<?xi64>, %i: index, %total: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?xi64>
  %more = arith.cmpi ult, %i, %n : index
  %r = scf.if %more -> i64 {
    %x = memref.load %m[%i] : memref<?xi64>
    %next = arith.addi %i, %c1 : index
    %sum = arith.addi %total, %x : i64
    %rest = func.call @sum(%m, %next, %sum) : (memref<?xi64>, index, i64) -> i64
    scf.yield %rest : i64
  } else {
    scf.yield %total : i64
  }
  return %r : i64
}
"""

pytestmark = pytest.mark.usefixtures("context")


def test_remarks_and_statistics_are_of_the_last_run(module):
    manager = PassManager.parse("builtin.module(insert-checks, pare-optimize)")
    manager.run(module.operation)
    assert "call" not in str(module)
    assert "assert" not in str(module)
    remark = next(it for it in manager.remarks if it.pass_name == "eliminate-tail-recursion")
    assert (remark.kind, remark.function) == ("passed", "sum")
    assert remark.location.line in (2, 11)
    assert sum(manager.statistics["insert-checks"].values()) == 1

    first = manager.statistics
    manager.run(ir.Module.parse(SOURCE))
    assert manager.statistics == first
    manager.run(ir.Module.create())
    assert (manager.remarks, manager.statistics) == ([], {})


def test_upstream_passes_and_lowering(module):
    manager = PassManager()
    manager.add("func.func(canonicalize{max-iterations=2}, cse)")
    manager.add("pare-to-llvm{target=cpu}")
    manager.run(module.operation)
    assert "llvm.func @sum" in str(module)


def test_a_pipeline_prints_as_it_parses():
    text = str(PassManager.parse("builtin.module(cse, func.func(sccp))"))
    assert text == "builtin.module(cse,func.func(sccp))" == str(PassManager.parse(text))
    assert str(PassManager()) == "any()"


@pytest.mark.parametrize(
    ("pipeline", "message"),
    [
        ("cse", "inside their op"),
        ("builtin.module(nothing)", "'nothing' does not refer to a registered pass"),
        ("builtin.module(cse))", "brackets"),
        ("builtin.module(cse,,cse)", "expected a pass"),
        ("builtin.module(cse{nothing=1})", "no such option nothing"),
        ("builtin.module(affine-loop-tile)", "restricted to 'func.func'"),
        # MLIR itself aborts on these.
        ("builtin.module(func.func(pare-to-llvm))", "cannot run on 'func.func'"),
        ("func.func(pare-optimize)", "cannot run on 'func.func'"),
        ("builtin.module(func.func{}(pare-to-llvm))", "expected a pass"),
    ],
)
def test_bad_pipelines(pipeline, message):
    with pytest.raises(ValueError, match=message):
        PassManager.parse(pipeline)


def test_a_failed_add_adds_nothing():
    manager = PassManager("builtin.module")
    with pytest.raises(ValueError, match="nothing"):
        manager.add("cse, nothing")
    assert str(manager) == "builtin.module()"


@pytest.mark.parametrize("pipeline", ["builtin.module(cse)", "any(pare-to-llvm)"])
def test_passes_for_another_op(module, pipeline):
    with pytest.raises(ir.MLIRError):
        PassManager.parse(pipeline).run(module.body.operations[0])


def test_a_failing_pass_gives_its_diagnostics():
    module = ir.Module.parse("""func.func @leak(%a: !rc.array<i8>) {
      rc.retain %a : !rc.array<i8>
      return
    }""")
    manager = PassManager.parse("builtin.module(rc-verify)")
    with pytest.raises(ir.MLIRError) as caught:
        manager.run(module.operation)
    assert caught.value.error_diagnostics[0].location.line > 0
    assert manager.diagnostics == caught.value.diagnostics


def test_ir_printing(module, capfd):
    manager = PassManager.parse("builtin.module(cse)")
    manager.enable_ir_printing()
    manager.run(module)
    assert "IR Dump After CSE" in capfd.readouterr().err
