"""Installs the package as users do. `make test-wheel` builds the wheel and runs this."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PIP = ["-m", "pip", "install", "--disable-pip-version-check"]

USE = """
import numpy, pare
from pare.dialects import arith
program = pare.compile(pare.Module.parse('''
  !Matrix = memref<?x?xf32>
  func.func @product(%a: !Matrix, %b: !Matrix, %c: !Matrix) {
    linalg.matmul ins(%a, %b : !Matrix, !Matrix) outs(%c : !Matrix)
    return
  }''', pare.Context()), threads=2)
a, c = numpy.ones((300, 300), "f"), numpy.zeros((300, 300), "f")
program.product(a, a, c)
assert (c == 300).all()
try:
    program.product(a, a[1:], c)
except pare.CheckError:
    print(open("/proc/self/maps").read())
"""


class Environment:
    def __init__(self, directory):
        self.directory = directory
        subprocess.run([sys.executable, "-m", "venv", directory], check=True)

    def run(self, tool, *arguments, status=0):
        result = subprocess.run(
            [self.directory / "bin" / tool, *arguments],
            cwd=self.directory,
            env={name: value for name, value in os.environ.items() if name != "PYTHONPATH"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=3000,
        )
        assert result.returncode == status, result.stdout
        return result.stdout

    def use(self):
        """Returns the files that Python had loaded."""
        for name in "search-tree", "matrix-power":
            example = ROOT / f"examples/{name}.mlir"
            assert "func.func" in self.run("pare-opt", example, "--pare-optimize")
            self.run("pare", "build", example, "-o", "bin/program")
            assert self.run("program") == self.run("pare", "run", example) != ""
        assert "cannot read" in self.run("pare", "run", "missing.mlir", status=1)
        return {
            Path(line.split(maxsplit=5)[-1])
            for line in self.run("python", "-c", USE).strip().split("\n")
        }


@pytest.fixture
def environment(tmp_path):
    return Environment(tmp_path)


def test_wheel_has_its_own_libraries(environment):
    (wheel,) = ROOT.glob("dist/pare_mlir-*-manylinux*.whl")
    environment.run("python", *PIP, wheel)
    loaded = environment.use()
    for name in "libLLVM", "libMLIR", "libomp", "libmimalloc":
        (path,) = (path for path in loaded if path.name.startswith(name))
        assert path.is_relative_to(environment.directory)
    for tool in environment.directory.glob("lib/*/site-packages/pare/bin/*"):
        assert "/usr/lib/llvm" not in subprocess.check_output(["ldd", tool], text=True)


def test_source_without_mlir(environment):
    hidden = "--config-settings=cmake.define.CMAKE_DISABLE_FIND_PACKAGE_MLIR=ON"
    output = " ".join(environment.run("python", *PIP, hidden, ROOT, status=1).split())
    assert "Pare needs MLIR 22" in output and "libmlir-22-dev" in output
    assert "Building CXX" not in output


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is no git checkout")
def test_git_url(environment):
    environment.run("python", *PIP, f"git+{ROOT.as_uri()}")
    environment.use()
