import pickle
import platform
import subprocess
from pathlib import Path

import numpy as np
import pytest

import pare

GATHER = """\
func.func @gather(%a: memref<?xf64>, %at: memref<?xindex>, %out: memref<?xf64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %at, %c0 : memref<?xindex>
  scf.for %i = %c0 to %n step %c1 {
    %j = memref.load %at[%i] : memref<?xindex>
    %x = memref.load %a[%j] : memref<?xf64>
    memref.store %x, %out[%i] : memref<?xf64>
  }
  return
}
"""

SQUARE = """
func.func @square(%a: memref<?xf32>) {
  linalg.square ins(%a : memref<?xf32>) outs(%a : memref<?xf32>)
  return
}"""


def constant(name, value):
    return f"""func.func @"{name}"() -> i32 {{
      %x = arith.constant {value} : i32
      return %x : i32
    }}
    """


@pytest.fixture(scope="module")
def gather():
    return pare.compile(GATHER, name="gather.mlir")


def test_sources(tmp_path):
    path = tmp_path / "é f.mlir"
    path.write_text(constant("f", 7), encoding="utf-8-sig", newline="\r\n")
    bytecode = subprocess.check_output(
        ["pare-opt", "--emit-bytecode"], input=constant("f", 7).encode()
    )
    for source in path, path.read_bytes(), bytecode, memoryview(bytecode):
        assert pare.compile(source).f() == 7


def test_names_of_functions():
    names = ["a b", "explain", "remarks", "__class__", "exp", "malloc", "free", "main"]
    text = "".join(constant(name, i) for i, name in enumerate(names))
    program = pare.compile(text + constant("", 0) + "func.func private @hidden() { return }")
    assert list(program) == names
    assert [program[name]() for name in names] == list(range(len(names)))
    assert program.explain() == 1 and program.remarks() == 2
    assert "checks:" in str(pare.Program.explain(program))
    with pytest.raises(AttributeError, match="no public function 'hidden'"):
        program.hidden()


def test_function_with_the_name_of_the_one_that_it_needs():
    program = pare.compile("""
      func.func @exp(%x: f64) -> f64 {
        %y = math.exp %x : f64
        %z = arith.addf %y, %y : f64
        return %z : f64
      }""")
    assert program.exp(0) == 2


def test_llvm_dialect():
    text = "llvm.func @twice(%x: i32) -> i32 { %y = llvm.add %x, %x : i32 llvm.return %y : i32 }"
    assert pare.compile(text).twice(21) == 42


@pytest.mark.parametrize(
    ("source", "line", "message"),
    [
        ("func.func @f() {\n  nonsense\n}", 2, "'nonsense' is unknown"),
        ("func.func @f() -> i32 {\n  return\n}", 2, "has 0 operands"),
        ("func.func private @g()\nfunc.func @f() { call @g() : () -> () return }", 1, "undefined"),
        ("", 0, "it is empty"),
        (b"\0\1", 0, "neither MLIR text nor bytecode"),
        (b"ML\xefR\1", 0, ""),
    ],
)
def test_compile_error_has_its_diagnostics(source, line, message):
    with pytest.raises(pare.CompileError) as failure:
        pare.compile(source, name="bad.mlir")
    first = pickle.loads(pickle.dumps(failure.value)).diagnostics[0]
    assert (first.severity, first.location.line) == ("error", line)
    assert message in first.message and str(first) in str(failure.value)


@pytest.mark.skipif(platform.machine() != "x86_64", reason="needs a processor without NEON")
def test_fatal_error_of_llvm_is_an_exception():
    with pytest.raises(pare.CompileError, match="LLVM cannot compile"):
        pare.compile("""
          llvm.func @f(%x: f32) -> i32 {
            %y = llvm.call_intrinsic "llvm.aarch64.neon.fcvtas"(%x) : (f32) -> i32
            llvm.return %y : i32
          }""")
    assert pare.compile(constant("f", 1)).f() == 1


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"source": 3}, TypeError, "source must be"),
        ({"source": Path("missing.mlir")}, FileNotFoundError, "missing.mlir"),
        ({"target": "tpu"}, ValueError, "target must be one of cpu, cuda"),
        ({"threads": -1}, ValueError, "threads must be"),
        ({"cpu": "abacus"}, pare.CompileError, "abacus"),
        ({"files": "a.o"}, TypeError, "files must be a list"),
        ({"files": ["missing.o"]}, pare.CompileError, "missing.o"),
        ({"libraries": ["missing"]}, pare.CompileError, "-lmissing"),
    ],
)
def test_wrong_option(options, error, message):
    with pytest.raises(error, match=message):
        pare.compile(**{"source": constant("f", 1), **options})


def test_link_with_c(tmp_path):
    subprocess.run(
        ["cc", "-xc", "-c", "-fPIC", "-", "-o", tmp_path / "g.o"],
        input=b"int g(void) { return 5; }",
        check=True,
    )
    text = """func.func private @g() -> i32
      func.func @f() -> i32 { %x = call @g() : () -> i32  return %x : i32 }"""
    assert pare.compile(text, files=[tmp_path / "g.o"]).f() == 5


def test_check_error(gather):
    with pytest.raises(pare.CheckError) as failure:
        gather.gather(np.zeros(2), np.array([0, 2]), np.zeros(2))
    error = pickle.loads(pickle.dumps(failure.value))
    assert error.location == pare.Position("gather.mlir", 7, 10)
    assert str(error) == f"gather.mlir:7:10: check failed: {error.message}"


def test_checks_can_be_left_out(gather):
    assert "cf.assert" in gather.emit() and "pare_fail_check" in gather.emit("asm")
    assert "cf.assert" not in pare.compile(GATHER, insert_checks=False).emit()


def test_warning():
    text = """func.func @f(%a: memref<f32>) -> index {
      %p = memref.extract_aligned_pointer_as_index %a : memref<f32> -> index
      return %p : index
    }"""
    with pytest.warns(RuntimeWarning, match="<string>:2:12: warning: .* may leak"):
        pare.compile(text)


def test_remarks_and_statistics(gather):
    removed = [it for it in gather.remarks if it.name == "CheckRemoved"]
    assert [(it.kind, it.pass_name, it.function, it.location.line) for it in removed] == [
        ("passed", "eliminate-constraints", "gather", 6)
    ]
    assert any(it.kind == "missed" and it.location.line == 7 for it in gather.remarks)
    assert sum(gather.statistics["insert-checks"].values()) == 3
    assert pare.compile(GATHER).statistics == gather.statistics


def test_explain(gather, tmp_path):
    explanation = gather.explain()
    checks = {it.location.line: it for it in explanation.notes if not it.pass_name}
    assert [checks[line].kind for line in (6, 7, 8)] == ["proved", "kept in a loop", "hoisted"]
    assert "%j" in checks[7].reasons[0]
    (tmp_path / "gather.mlir").write_text(GATHER)
    printed = subprocess.check_output(["pare", "explain", "gather.mlir"], cwd=tmp_path, text=True)
    assert str(explanation) == printed


def test_text_stays_text_in_a_notebook():
    program = pare.compile('func.func @f(%c: i1) { cf.assert %c, "<script>&" return }')
    page = program.explain()._repr_html_()
    assert "<script>" not in page and page.count("&lt;script&gt;&amp;") == 2
    assert ">    kept</span>" in page


def test_output_keeps_its_order(run_python):
    text = "func.func @show(%x: i32) { vector.print %x : i32 return }"
    code = f"import pare; show = pare.compile({text!r}).show; print(1); show(2); print(3)"
    assert run_python(code) == "1\n2\n3\n"


@pytest.mark.skipif(Path("/dev/nvidia0").exists(), reason="there is a CUDA device")
def test_missing_device_is_an_exception():
    with pytest.raises(pare.CompileError, match="CUDA"):
        pare.compile(SQUARE, target="cuda")


@pytest.mark.skipif(not any(Path("/etc/OpenCL/vendors").glob("*.icd")), reason="needs OpenCL")
@pytest.mark.parametrize("target", ["opencl", "auto"])
def test_device(run_python, target):
    code = f"""
        import numpy, pare
        for step in 1, -2:
            program = pare.compile({SQUARE!r}, {target!r}, offload_threshold=0)
            a = numpy.arange(6, dtype=numpy.float32)
            program.square(a[::step])
            print(*a.astype(int), "offload.launch" in program.emit())
    """
    assert run_python(code) == "0 1 4 9 16 25 True\n0 1 2 9 4 25 True\n"


def test_module_stays_as_it_is():
    module = pare.Module.parse(GATHER, pare.Context())
    text = str(module)
    with pytest.raises(pare.CheckError, match=":7:10:"):
        pare.compile(module).gather(np.zeros(2), np.array([2]), np.zeros(2))
    assert str(module) == text

    module.body.operations[0].regions[0].blocks[0].operations[-1].erase()
    with pytest.raises(pare.CompileError, match="terminator"):
        pare.compile(module)
