"""Restates a query of `proofs=` over integers, where Z3 decides long sums far sooner.

A bit vector becomes its unsigned value. An operation without a rule here gives any value of its
width, so the query stays satisfiable if it was, and only `unsat` carries over.
"""

import re

DECLARATION = re.compile(r"\((declare|define)-fun (\w+) \(\) (?:Bool|\(_ BitVec (\d+)\)) ?(.*)\)")
TOKEN = re.compile(r"\(_ [^)]*\)|[^\s()]+")
CONSTANT = re.compile(r"\(_ bv(\d+) (\d+)\)")
ORDERS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">="}


def as_signed(value: str, width: int) -> str:
    return f"(ite (< {value} {2 ** (width - 1)}) {value} (- {value} {2**width}))"


def by_constant(function: str, x: str, c: int, width: int) -> str | None:
    size, signed = 2**width, as_signed(x, width)
    if function == "bvmul":
        return f"(mod (* {c if 2 * c <= size else f'(- {size - c})'} {x}) {size})"
    if function == "bvand" and c & (c + 1) == 0:
        return f"(mod {x} {c + 1})"
    if function in ("bvshl", "bvlshr", "bvashr"):
        factor = 2 ** min(c, width)
        return {
            "bvshl": f"(mod (* {factor} {x}) {size})",
            "bvlshr": f"(div {x} {factor})",
            "bvashr": f"(mod (div {signed} {factor}) {size})",
        }[function]
    if not 0 < 2 * c < size:
        return None
    is_natural = f"(< {x} {size // 2})"
    return {
        "bvudiv": f"(div {x} {c})",
        "bvurem": f"(mod {x} {c})",
        "bvsmod": f"(mod {signed} {c})",
        "bvsdiv": f"(ite {is_natural} (div {x} {c}) (mod (- (div (- {size} {x}) {c})) {size}))",
        "bvsrem": f"(ite {is_natural} (mod {x} {c}) (mod (- (mod (- {size} {x}) {c})) {size}))",
    }.get(function)


def restate(function: str, operands: list[str], width: int, result_width: int) -> str | None:
    """`width` is that of the first operand."""
    x, y, size = operands[0], operands[-1], 2**width
    if function in ("and", "or", "not", "=>", "=", "ite"):
        return f"({function} {' '.join(operands)})"
    if function.startswith("(_ zero_extend"):
        return x
    if function.startswith("(_ sign_extend"):
        return f"(ite (< {x} {size // 2}) {x} (+ {x} {2**result_width - size}))"
    if function == f"(_ extract {result_width - 1} 0)":
        return f"(mod {x} {2**result_width})"
    if function[3:] in ORDERS:
        if function[2] == "s":
            x, y = as_signed(x, width), as_signed(y, width)
        return f"({ORDERS[function[3:]]} {x} {y})"
    if function == "bvadd":
        return f"(ite (< (+ {x} {y}) {size}) (+ {x} {y}) (- (+ {x} {y}) {size}))"
    if function == "bvsub":
        return f"(ite (< {x} {y}) (+ (- {x} {y}) {size}) (- {x} {y}))"
    if width == 1 and function in ("bvand", "bvor", "bvxor"):
        return f"(ite ({function[2:]} (= {x} 1) (= {y} 1)) 1 0)"
    if y.isdigit():
        return by_constant(function, x, int(y), width)
    if function == "bvmul":
        return f"(mod (* {as_signed(x, width)} {as_signed(y, width)}) {size})"
    return f"(ite (= {y} 0) {x} (mod {x} {y}))" if function == "bvurem" else None


def to_integers(script: str) -> str:
    lines = []
    widths: dict[str, int] = {}
    for line in script.splitlines():
        match = DECLARATION.fullmatch(line)
        if not match:
            lines.append("" if line.startswith("(set-logic") else line)
            continue
        name, width, value = match[2], int(match[3] or 0), None
        widths[name] = width
        if match[1] == "define":
            function, *tokens = TOKEN.findall(match[4])
            constants = [CONSTANT.fullmatch(token) for token in tokens]
            operands = [c[1] if c else token for c, token in zip(constants, tokens, strict=True)]
            first = int(constants[0][2]) if constants[0] else widths.get(tokens[0], 0)
            value = restate(function, operands, first, width)
        sort = "Int" if width else "Bool"
        lines.append(f"(declare-fun {name} () {sort})")
        if value:
            lines.append(f"(assert (= {name} {value}))")
        if width:
            lines.append(f"(assert (<= 0 {name} {2**width - 1}))")
    return "\n".join([*lines, ""])
