"""Prints the checked sum of an array from index 0 in every spelling, with CHECK lines."""

import itertools

ARRAY = "!rc.array<i64>"
MEMREF = "memref<?xi64>"
VIEW = f"%data = rc.array.view %a : {ARRAY}"

# The type of the parameter %a, and the code that defines %data and its size %n.
LIMITS = {
    "dim": (
        MEMREF,
        f"%data = memref.cast %a : {MEMREF} to {MEMREF}\n%n = memref.dim %a, %c0 : {MEMREF}",
    ),
    "length": (ARRAY, f"{VIEW}\n%n = rc.array.length %a : {ARRAY}"),
    "view": (ARRAY, f"{VIEW}\n%n = memref.dim %data, %c0 : {MEMREF}"),
}

# Predicate, operands, and whether the sum goes on when the test holds.
TESTS = [
    ("slt", "%i, %n", True),
    ("ult", "%i, %n", True),
    ("sgt", "%n, %i", True),
    ("ugt", "%n, %i", True),
    ("ne", "%i, %n", True),
    ("sle", "%i, %last", True),
    ("sge", "%i, %n", False),
    ("uge", "%i, %n", False),
    ("sle", "%n, %i", False),
    ("ule", "%n, %i", False),
    ("eq", "%i, %n", False),
    ("eq", "%n, %i", False),
    ("slt", "%last, %i", False),
]


def fork(form: str, step: str, goes_on: bool) -> str:
    if form == "cf":
        targets = "^step, ^base" if goes_on else "^base, ^step"
        return (
            f"cf.cond_br %test, {targets}\n^step:\n{step}\nreturn %sum : i64\n"
            "^base:\nreturn %zero : i64"
        )
    arms = [f"{step}\nscf.yield %sum : i64", "scf.yield %zero : i64"]
    first, second = arms if goes_on else reversed(arms)
    return f"%r = scf.if %test -> i64 {{\n{first}\n}} else {{\n{second}\n}}\nreturn %r : i64"


def main() -> None:
    spellings = itertools.product(LIMITS.values(), TESTS, ["arith", "index"], ["scf", "cf"])
    for number, ((kind, limit), test, dialect, form) in enumerate(spellings):
        predicate, operands, goes_on = test
        if dialect == "arith":
            compare = f"arith.cmpi {predicate}, {operands} : index"
            increment = "arith.addi %i, %c1 : index"
        else:
            compare = f"index.cmp {predicate}({operands})"
            increment = "index.add %c1, %i"
        step = f"""
            %inside = arith.cmpi ult, %i, %n : index
            cf.assert %inside, "out of bounds"
            %x = memref.load %data[%i] : {MEMREF}
            %next = {increment}
            %rest = func.call @from{number}(%a, %next) : ({kind}, index) -> i64
            %sum = arith.addi %x, %rest : i64"""
        print(f"""
            // CHECK-LABEL: func.func @sum{number}(
            // CHECK: %[[R:.+]] = scf.for %[[I:.+]] = %c0 to %[[N:.+]] step %c1
            // CHECK-NEXT: arith.cmpi ult, %[[I]], %[[N]]
            // CHECK-NEXT: cf.assert
            // CHECK-NEXT: memref.load %{{{{.+}}}}[%[[I]]]
            // CHECK-NEXT: arith.addi
            // CHECK-NEXT: scf.yield
            // CHECK-NEXT: }}
            // CHECK-NEXT: return %[[R]]
            func.func @sum{number}(%a: {kind}) -> i64 {{
              %c0 = arith.constant 0 : index
              %r = call @from{number}(%a, %c0) : ({kind}, index) -> i64
              return %r : i64
            }}
            func.func private @from{number}(%a: {kind}, %i: index) -> i64 {{
              %c0 = arith.constant 0 : index
              %c1 = arith.constant 1 : index
              %zero = arith.constant 0 : i64
              {limit}
              %last = arith.subi %n, %c1 : index
              %test = {compare}
              {fork(form, step, goes_on)}
            }}""")


if __name__ == "__main__":
    main()
