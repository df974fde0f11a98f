"""Writes a recursion of a given size. Usage: budgets.py SHAPE SIZE"""

import sys

CALL = "func.call @f() : () -> ()"


def function(signature, lines):
    print(f"func.func @{signature} {{", *lines, "return", "}", sep="\n")


def ops(size):
    function("f()", [CALL] + ["arith.constant true"] * size)


def calls(size):
    cases = [f"case {i} {{ {CALL} scf.yield }}" for i in range(size)]
    function("f()", ["%i = arith.constant 0 : index", "scf.index_switch %i", *cases, "default {}"])


def callees(size):
    def lend(i):
        return f"call @g{i}(%slot) : (memref<i8>) -> ()"

    function("f()", ["%slot = memref.alloca() : memref<i8>", lend(1), CALL])
    for i in range(1, size + 1):
        function(f"g{i}(%slot: memref<i8>)", [lend(i + 1)] if i < size else [])


def written_globals(size):
    lines = ["%x = arith.constant 0 : i8"]
    for i in range(size + 1):
        print(f"memref.global @g{i} : memref<i8>")
        lines.append(f"%g{i} = memref.get_global @g{i} : memref<i8>")
    lines += [f"memref.store %x, %g{i}[] : memref<i8>" for i in range(size)]
    function("f()", [*lines, CALL, f"memref.load %g{size}[] : memref<i8>"])


def ring(size):
    for i in range(size):
        function(f"f{i}()", [f"call @f{(i + 1) % size}() : () -> ()"])


SHAPES = {"ops": ops, "calls": calls, "callees": callees, "globals": written_globals, "ring": ring}
SHAPES[sys.argv[1]](int(sys.argv[2]))
