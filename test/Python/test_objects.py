import gc
from pathlib import Path

import numpy as np
import pytest

import pare

SOURCE = Path(__file__).parent / "Inputs/objects.mlir"


@pytest.fixture(scope="module", params=[{}, {"optimize": False}, {"atomic_rc": True}], ids=str)
def program(request):
    return pare.compile(SOURCE, **request.param)


def test_handle(program):
    xs = program.count_down(4)
    assert isinstance(xs, pare.Object) and xs.type == "!rc.ref<@List>"
    assert program.sum(xs) == 10 and program.sum(program.count_down(0)) == 0
    with pytest.raises(TypeError):
        pare.Object()


def test_consumed_argument_stays_as_it_was(program):
    xs = program.count_down(2)
    assert program.sum(program.divide(xs, 0)) == 1500
    with pytest.raises(pare.CheckError, match="zero"):
        program.divide(xs, 1)
    assert program.sum(xs) == 3


def test_value(program):
    option = program.some(-7, program.count_down(3))
    for _ in range(2):
        x, xs = program.open(option)
        assert (x, program.sum(xs)) == (-7, 6)


def test_global_lasts_between_calls(program):
    program.exchange(program.count_down(3))
    assert program.sum(program.exchange(program.count_down(0))) == 6


def test_array_of_scalars(program):
    given = np.arange(6.0)[::-2]
    first = program.set(given, 0, 9)
    second = program.set(first, 1, 8)
    view = np.asarray(second)
    del second
    assert isinstance(first, pare.Array) and len(first) == 3
    assert (list(given), memoryview(first).tolist(), list(view)) == (
        [5, 3, 1],
        [9, 3, 1],
        [9, 8, 1],
    )
    assert not view.flags.writeable
    with pytest.raises(pare.CheckError):
        program.set(given, 3, 0)


def test_strings(program):
    assert program.length("é") == program.length(b"ab") == 2
    assert program.length(program.greeting()) == 5


def test_handle_keeps_its_program():
    text = pare.compile(SOURCE).greeting()
    gc.collect()
    assert bytes(text) == b"hello"


def test_wrong_object(program):
    with pytest.raises(TypeError, match=r"\(%xs\) must be a !rc.ref<@List>, not NoneType"):
        program.sum(None)
    with pytest.raises(TypeError, match=r"\(%xs\) must be a !rc.ref<@List>, not a !rc.array<i8>"):
        program.sum(program.greeting())
    with pytest.raises(TypeError, match=r"\(%xs\) is an object of another program"):
        program.sum(pare.compile(SOURCE, optimize=False).count_down(1))
    with pytest.raises(TypeError, match=r"\(%a\) must have dtype float64"):
        program.set(program.greeting(), 0, 1)


def test_finalizer_runs_when_the_last_handle_goes(capfd):
    program = pare.compile("""
      rc.type @File finalizer @close { File(i32) }
      func.func private @close(%file: !rc.ref<@File>) attributes {rc.implicit} {
        %number = rc.field %file as @File[0] : !rc.ref<@File> -> i32
        vector.print %number : i32
        return
      }
      func.func @open(%number: i32) -> !rc.ref<@File> attributes {rc.implicit} {
        %file = rc.new @File::@File(%number : i32)
        return %file : !rc.ref<@File>
      }""")
    first = program.open(1)
    program.open(2)
    del first
    assert capfd.readouterr().out == "2\n1\n"
