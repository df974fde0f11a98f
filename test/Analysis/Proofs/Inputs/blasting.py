"""Prints a query for each operation that asks for its two encodings to differ on 3 bits."""

import re
import sys

sys.path.insert(0, sys.argv[1])
from integer_blasting import to_integers

ARITHMETIC = ["add", "sub", "mul", "and", "shl", "lshr", "ashr"]
ARITHMETIC += ["udiv", "urem", "sdiv", "srem", "smod"]
ORDERS = [sign + order for sign in "su" for order in ("lt", "le", "gt", "ge")]


def sort(width):
    return f"(_ BitVec {width})" if width else "Bool"


def number(name, width):
    bits = (f"(ite (= ((_ extract {i} {i}) {name}) #b1) {2**i} 0)" for i in range(width))
    return f"(+ 0 {' '.join(bits)})" if width else name


def ask(term, width, operand_width=3):
    script = "".join(f"(declare-fun {name} () {sort(operand_width)})\n" for name in "xy")
    script += f"(define-fun t () {sort(width)} {term})\n"
    integers = re.sub(r"\b([xyt])\b", r"\1i", to_integers(script))
    if "(assert (= ti" in integers:
        print(script, integers, *(f"(assert (= {n}i {number(n, operand_width)}))" for n in "xy"))
        print(f"(check-sat) (assert (distinct ti {number('t', width)})) (check-sat) (reset)")


for name in ARITHMETIC:
    for rhs in ["y", *(f"(_ bv{c} 3)" for c in range(8))]:
        ask(f"(bv{name} x {rhs})", 3)
for name in ORDERS:
    ask(f"(bv{name} x y)", 0)
    ask(f"(bv{name} (_ bv5 3) y)", 0)
for name in ("and", "or", "xor"):
    ask(f"(bv{name} x y)", 1, operand_width=1)
ask("((_ zero_extend 2) x)", 5)
ask("((_ sign_extend 2) x)", 5)
ask("((_ extract 1 0) x)", 2)
