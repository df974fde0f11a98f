"""The tutorial's compiler. The counts on its page are checked by test_docs.py."""

import importlib
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import pare

ROOT = Path(__file__).parents[2]
TUTORIAL = ROOT / "examples/tutorial"


@pytest.fixture
def sprig(monkeypatch):
    monkeypatch.syspath_prepend(TUTORIAL)
    return importlib.import_module("sprig")


def command(path):
    arguments = [sys.executable, TUTORIAL / "sprig.py", path]
    return subprocess.run(arguments, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize(
    ("name", "output"), [("lists", "999000"), ("arrays", "6000"), ("matrix", "300.0")]
)
def test_examples(name, output):
    result = command(TUTORIAL / f"{name}.sprig")
    assert (result.returncode, result.stdout.strip()) == (0, output), result.stderr


def test_the_command_reports_a_failed_check(tmp_path):
    (tmp_path / "p.sprig").write_text("pub fun main(): Int =\n  array(2, 0)[2]")
    result = command(tmp_path / "p.sprig")
    assert result.returncode == 1
    assert "p.sprig:2:14: check failed" in result.stderr


def test_the_page_quotes_the_sources():
    page = (ROOT / "docs/tutorial.md").read_text()
    files = [it for it in TUTORIAL.iterdir() if it.suffix in (".py", ".sprig")]
    lines = {line.strip() for it in files for line in it.read_text().split("\n")}
    blocks = re.findall(r"^```(\w*)\n(.*?)^```$", page, re.MULTILINE | re.DOTALL)
    quoted = {line.strip() for kind, text in blocks if not kind for line in text.split("\n")}
    assert len(quoted) > 10
    assert quoted - lines == set()


PROGRAM = """
type Tree = Leaf | Node(Tree, Int, Tree)

fun insert(t: Tree, x: Int): Tree = match t {
  Node(l, y, r) => if x < y then Node(insert(l, x), y, r) else Node(l, y, insert(r, x)),
  Leaf => Node(Leaf, x, Leaf)
}
fun digits(t: Tree, n: Int): Int =
  match t { Leaf => n, Node(l, x, r) => digits(r, digits(l, n) * 10 + x) }
fun fill(t: Tree, n: Int): Tree = if n == 0 then t else fill(insert(t, n % 10), n / 10)
pub fun sorted(n: Int): Int = digits(fill(Leaf, n), 0)

# The update must not show through the older name.
pub fun persistent(x: Int): Int =
  let a = array(2, array(2, 1)) in let b = a[0 := a[0][1 := x]] in a[0][1] * 100 + b[0][1]

fun adder(a: Int): (Int) -> (Int) -> Int = fn(b: Int) => fn(c: Int) => a * 100 + b * 10 + c
pub fun curried(len: Int): Int = let insert = adder(len) in insert(2)(3)

pub fun clamp(x: Float): Float = if x >= 1.0 then 1.0 else x - 0.5 * x / 2.0
pub fun ratio(a: Int, b: Int): Int = a / b
"""


@pytest.mark.parametrize("optimize", [False, True])
def test_the_language(sprig, optimize):
    program = pare.compile(sprig.translate(PROGRAM, "p.sprig"), optimize=optimize)
    assert program.sorted(3141592) == 1123459
    assert program.persistent(7) == 107
    assert program.curried(1) == 123
    assert (program.clamp(3.0), program.clamp(0.5)) == (1.0, 0.375)
    with pytest.raises(pare.CheckError) as caught:
        program.ratio(1, 0)
    assert str(caught.value.location) == "p.sprig:21:40"


def test_the_product_is_right_and_checked(sprig):
    program = pare.compile(sprig.translate((TUTORIAL / "matrix.sprig").read_text()))
    a, b = np.random.default_rng(0).random((2, 67, 67))
    product = np.asarray(program.product(a.ravel(), b.ravel(), 67))
    np.testing.assert_allclose(product.reshape(67, 67), a @ b)
    with pytest.raises(pare.CheckError, match="out of bounds"):
        program.product(a.ravel(), b.ravel()[:-1], 67)


@pytest.mark.parametrize(
    ("source", "error"),
    [
        ("fun f(): Int = ", "1:16: error: expected an expression at the end"),
        ("fun f(): Int = (1", "1:18: error: expected ) at the end"),
        ("fun f(): Int = 1 $", "1:18: error: expected fun at $"),
        ("fun f(): Int = 9223372036854775808", "1:16: error: the number is too large"),
        ("fun f(): Int = x", "1:16: error: unknown name x/0"),
        ("fun f(): Nat = 1", "1:1: error: unknown type Nat"),
        ("fun f(): Int = 1\nfun f(): Int = 2", "2:1: error: f is defined twice"),
        ("fun f(): Int = 1 + 2.0", "1:20: error: expected Int, and not Float"),
        ("fun f(a: [Int]): Bool = a < a", "1:27: error: < needs numbers, and not [Int]"),
        ("fun f(): Int = if 1 then 2 else 3", "1:19: error: expected Bool, and not Int"),
        ("fun f(x: Int): Int = x[0]", "1:22: error: Int is no array"),
        ("fun f(x: Int): Int = x(0)", "1:22: error: Int is no function"),
        ("fun f(x: Int): Int = f()", "1:22: error: wrong number of arguments: (Int) -> Int"),
        ("fun f(x: Int): Int = match x {}", "1:28: error: Int has no constructors"),
        (
            "type T = A | B(Int)\nfun f(t: T): Int = match t { A => 1, B => 2 }",
            "2:20: error: expected one case for each of A/0, B/1",
        ),
    ],
)
def test_errors_have_a_place(sprig, source, error):
    with pytest.raises(sprig.SourceError) as caught:
        sprig.translate(source, "p")
    assert str(caught.value) == f"p:{error}"
