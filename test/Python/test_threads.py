import ctypes
import platform
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import pare

OBJECTS = (Path(__file__).parent / "Inputs/objects.mlir").read_text()
# A global would make every call wait for the others.
WITHOUT_GLOBAL = "\n\n".join(
    part
    for part in OBJECTS.replace("rc.global", "\nrc.global").split("\n\n")
    if "@kept" not in part
)


def in_threads(work, count=4):
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(work, range(count)))


def test_call_releases_the_gil():
    program = pare.compile("""
      // Sets flags[0], and spins until flags[1] is set, but not for ever.
      func.func @wait(%flags: memref<2xi64>) -> i1 {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %zero = arith.constant 0 : i64
        %one = arith.constant 1 : i64
        %most = arith.constant 5000000000 : i64
        %r = scf.while : () -> i1 {
          %turns = memref.atomic_rmw addi %one, %flags[%c0] : (i64, memref<2xi64>) -> i64
          %flag = memref.atomic_rmw addi %zero, %flags[%c1] : (i64, memref<2xi64>) -> i64
          %unset = arith.cmpi eq, %flag, %zero : i64
          %early = arith.cmpi slt, %turns, %most : i64
          %again = arith.andi %unset, %early : i1
          scf.condition(%again) %unset : i1
        } do {
        ^bb0(%unused: i1):
          scf.yield
        }
        return %r : i1
      }""")
    flags = np.zeros(2, np.int64)

    def answer():
        while flags[0] == 0:
            pass
        flags[1] = 1

    threading.Thread(target=answer, daemon=True).start()
    assert program.wait(flags) is False


@pytest.mark.parametrize("atomic_rc", [False, True])
def test_threads_share_objects_and_fail_apart(atomic_rc):
    program = pare.compile(WITHOUT_GLOBAL, atomic_rc=atomic_rc)
    shared = program.count_down(50)

    def work(thread):
        for _ in range(3000):
            longer = program.prepend(thread, shared)
            assert program.sum(longer) == 1275 + thread
            if thread % 2:
                with pytest.raises(pare.CheckError, match="zero"):
                    program.divide(longer, 7)
            else:
                with pytest.raises(pare.CheckError, match="out of bounds"):
                    program.scratch(3, 3)

    in_threads(work)
    assert program.sum(shared) == 1275


def test_threads_share_a_global():
    program = pare.compile(OBJECTS)

    def work(_):
        return sum(program.sum(program.exchange(program.count_down(2))) for _ in range(5000))

    assert sum(in_threads(work)) == 3 * (4 * 5000 - 1)


def test_threads_compile_and_run_threaded_loops():
    text = """
      !Matrix = memref<?x?xf32>
      func.func @product(%a: !Matrix, %b: !Matrix, %c: !Matrix) {
        linalg.matmul ins(%a, %b : !Matrix, !Matrix) outs(%c : !Matrix)
        return
      }"""
    shared = pare.compile(text, threads=2)
    assert "__kmpc_fork_call" in shared.emit("llvm")

    def work(thread):
        a = np.full((300, 300), thread, np.float32)
        c = np.zeros_like(a)
        for program in shared, pare.compile(text, threads=2):
            program.product(a, a, c)
        shared.product(a.T, a, c)
        return set(c.flat)

    assert in_threads(work, 3) == [{900 * thread**2} for thread in range(3)]


@pytest.mark.skipif(platform.machine() != "x86_64", reason="only x86-64 checks the stack")
def test_each_thread_survives_the_end_of_its_stack():
    program = pare.compile(WITHOUT_GLOBAL, optimize=False)

    def work(_):
        with pytest.raises(pare.CheckError, match="stack overflow"):
            program.count_down(-1)
        return program.sum(program.count_down(1000))

    assert [work(0), *in_threads(work)] == [500500] * 5


@pytest.mark.parametrize("work", ["f()", "pare.compile(TEXT)", "pare.Module.parse(TEXT, context)"])
def test_daemon_thread_at_exit(run_python, work):
    code = f"""
        import threading, pare
        TEXT = "func.func @f() {{ return }}"
        f, context, is_busy = pare.compile(TEXT).f, pare.Context(), threading.Event()
        def repeat():
            while True:
                {work}
                is_busy.set()
        threading.Thread(target=repeat, daemon=True).start()
        print(is_busy.wait())
    """
    assert run_python(code) == "True\n"


def test_callback_into_the_same_program():
    program = pare.compile(
        OBJECTS + "func.func @call(%f: !llvm.ptr) { llvm.call %f() : !llvm.ptr, () -> () return }"
    )
    sums = []
    callback = ctypes.CFUNCTYPE(None)(lambda: sums.append(program.sum(program.count_down(3))))
    program.call(ctypes.cast(callback, ctypes.c_void_p).value)
    assert sums == [6]


def test_threads_take_turns_at_a_cell():
    text = """
      !Cell = !rc.cell<!rc.array<i8>>
      func.func @make(%a: !rc.array<i8>) -> !Cell attributes {rc.implicit} {
        %cell = rc.cell.new %a : !Cell
        return %cell : !Cell
      }
      func.func @grow(%cell: !Cell, %n: index, %x: i8) -> !rc.array<i8> attributes {rc.implicit} {
        affine.for %i = 0 to %n {
          %old = rc.cell.get %cell : !Cell
          %new = rc.array.append %old, %x : !rc.array<i8>
          rc.cell.set %cell, %new : !Cell
        }
        %all = rc.cell.get %cell : !Cell
        return %all : !rc.array<i8>
      }"""
    program = pare.compile(text, atomic_rc=True)
    cell = program.make(b"")
    assert max(in_threads(lambda _: len(program.grow(cell, 20_000, 1)))) == 80_000
