"""Tries every scalar op on every pair of a type's edge values.

`program TYPE...` prints a program with one launch for each type.
`compare EXPECTED ACTUAL TYPE...` compares two outputs of that program.
"""

import sys
from pathlib import Path

# Exponent and fraction bits.
FLOATS = {"f16": (5, 10), "bf16": (8, 7), "f32": (8, 23), "f64": (11, 52)}
INTEGERS = ["i1", "i7", "i8", "i16", "i24", "i32", "i40", "i64"]

# OpenCL's bounds in units of the last place. The host's library may add as much as HOST_ULPS.
HOST_ULPS = 2
ULPS = {
    **dict.fromkeys(["cbrt", "log1p"], 2),
    **dict.fromkeys(["exp", "exp2", "expm1", "log", "log10", "log2"], 3),
    **dict.fromkeys(["acos", "acosh", "asin", "asinh", "cos", "cosh", "sin", "sinh"], 4),
    **dict.fromkeys(["atan", "atanh", "tan", "tanh"], 5),
    **dict.fromkeys(["erf", "erfc"], 16),
}


def width(kind):
    if kind in FLOATS:
        return 1 + sum(FLOATS[kind])
    return 64 if kind == "index" else int(kind[1:])


def edge_bits(kind):
    size = width(kind)
    top = 1 << size - 1
    if kind not in FLOATS:
        values = [0, 1, 2, 3, 7, -1, -2, -5, top, top + 1, top - 1, top >> 1]
        values += [0x9E3779B97F4A7C15, 0x0123456789ABCDEF, (1 << 53) + 1, (1 << 24) + 1]
        return [value % (1 << size) for value in values]
    exponent, fraction = FLOATS[kind]
    unit = 1 << fraction
    one, infinity = (1 << exponent - 1) - 1 << fraction, (1 << exponent) - 1 << fraction
    values = [0, top, 1, top + unit - 1, unit, one, top + one, one + 1, one - 1, one - unit]
    values += [top + one + unit + unit // 4, one + 6 * unit + unit // 3, one - 3 * unit + unit // 7]
    values += [infinity - 1, infinity, top + infinity, infinity + unit // 2]
    # Just past a tie between two f16s, and between two bf16s.
    return values + [one + (unit >> bits + 1) + 1 for bits in (10, 7)]


class Body:
    """Straight-line code in %x and %y, and the values that it reports."""

    def __init__(self):
        self.lines = []
        self.reports = []

    def add(self, text, results=1):
        name = f"%v{len(self.lines)}"
        self.lines.append(f"{name}{':2' * (results > 1)} = {text}")
        return name

    def constant(self, bits, kind):
        if kind == "i1":
            return self.add(f"arith.constant {'true' if bits & 1 else 'false'}")
        if kind in FLOATS:
            return self.add(f"arith.constant {bits:#x} : {kind}")
        top = 1 << width(kind) - 1
        return self.add(f"arith.constant {(bits + top) % (2 * top) - top} : {kind}")

    def report(self, label, value, kind, ulps=0, keeps_nan=False):
        size = width(kind)
        if kind in FLOATS:
            if not keeps_nan:
                is_nan = self.add(f"arith.cmpf uno, {value}, {value} : {kind}")
                nan = self.constant((1 << size - 1) - 1, kind)
                value = self.add(f"arith.select {is_nan}, {nan}, {value} : {kind}")
            value = self.add(f"arith.bitcast {value} : {kind} to i{size}")
        if kind == "index":
            value = self.add(f"arith.index_cast {value} : index to i64")
        elif size < 64:
            value = self.add(f"arith.extui {value} : i{size} to i64")
        self.reports.append((label, value, ulps))

    def check(self, text, kind, **options):
        self.report(text, self.add(text), kind, **options)


def add_integer_ops(body, kind):
    size = width(kind)
    one, zero = body.constant(1, kind), body.constant(0, kind)

    def equals(value, bits):
        return body.add(f"arith.cmpi eq, {value}, {body.constant(bits, kind)} : {kind}")

    is_zero = equals("%y", 0)
    overflows = body.add(f"arith.andi {equals('%x', 1 << size - 1)}, {equals('%y', -1)} : i1")
    traps = body.add(f"arith.ori {is_zero}, {overflows} : i1")
    unsigned = body.add(f"arith.select {is_zero}, {one}, %y : {kind}")
    signed = body.add(f"arith.select {traps}, {one}, %y : {kind}")
    shift = body.add(f"arith.remui %y, {body.constant(size, kind)} : {kind}")
    operands = {
        "%y": ["add", "sub", "mul", "and", "or", "xor", "mins", "minu", "maxs", "maxu"],
        unsigned: ["divu", "remu", "ceildivu"],
        # An i1 has no positive divisor.
        signed: ["divs", "rems", "ceildivs", "floordivs"] * (size > 1),
        shift: ["shl", "shrs", "shru"],
    }
    for operand, names in operands.items():
        for name in names:
            body.check(f"arith.{name}i %x, {operand} : {kind}", kind)
            if kind == "index":
                body.check(f"index.{name} %x, {operand}", kind)
    for predicate in ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]:
        body.check(f"arith.cmpi {predicate}, %x, %y : {kind}", "i1")
        if kind == "index":
            body.check(f"index.cmp {predicate}(%x, %y)", "i1")
    for name in ["mulsi_extended", "mului_extended"]:
        pair = body.add(f"arith.{name} %x, %y : {kind}", results=2)
        body.report(f"low {name}", f"{pair}#0", kind)
        body.report(f"high {name}", f"{pair}#1", kind)
    for bits in edge_bits(kind):
        body.report(f"constant {bits:#x}", body.constant(bits, kind), kind)
    poison = body.add(f"ub.poison : {kind}")
    body.check(f"arith.select {equals(zero, 0)}, %x, {poison} : {kind}", kind)
    (add_index_ops if kind == "index" else add_fixed_width_ops)(body, kind)


def add_index_ops(body, kind):
    for other in INTEGERS:
        for name in ["arith.index_cast", "arith.index_castui", "index.casts", "index.castu"]:
            narrow = body.add(f"{name} %x : index to {other}")
            body.check(f"{name} {narrow} : {other} to index", kind)
    for text in ["index.constant -7", "index.sizeof"]:
        body.check(text, kind)
    body.check("index.bool.constant true", "i1")
    # Overflow in an affine map is undefined.
    small = body.add(f"arith.shrsi %x, {body.constant(8, kind)} : index")
    for term in ["a floordiv 3", "a ceildiv 3", "a mod 3"]:
        body.check(f"affine.apply affine_map<(a) -> ({term})>({small})", kind)
    for name in ["min", "max"]:
        body.check(f"affine.{name} affine_map<(a, b) -> (a, b, 2)>(%x, %y)", kind)


def add_fixed_width_ops(body, kind):
    pair = body.add(f"arith.addui_extended %x, %y : {kind}, i1", results=2)
    body.report("sum", f"{pair}#0", kind)
    body.report("carry", f"{pair}#1", "i1")
    for name in ["absi", "ctlz", "cttz", "ctpop"]:
        body.check(f"math.{name} %x : {kind}", kind)
    if width(kind) > 1:
        base = body.add(f"arith.ori %x, {body.constant(1, kind)} : {kind}")
        body.check(f"math.ipowi {base}, %y : {kind}", kind)
    for other in INTEGERS:
        if other != kind:
            for name in ["extsi", "extui"] if width(other) > width(kind) else ["trunci"]:
                body.check(f"arith.{name} %x : {kind} to {other}", other)
    for other in FLOATS:
        for name in ["sitofp", "uitofp"]:
            body.check(f"arith.{name} %x : {kind} to {other}", other)


def add_float_ops(body, kind):
    for name in ["addf", "subf", "mulf", "divf", "remf", "minimumf", "maximumf"]:
        body.check(f"arith.{name} %x, %y : {kind}", kind)
    # Which of two zeros these return is left open, and adding zero forgets it.
    zero = body.constant(0, kind)
    for name in ["minnumf", "maxnumf"]:
        value = body.add(f"arith.{name} %x, %y : {kind}")
        body.report(name, body.add(f"arith.addf {value}, {zero} : {kind}"), kind)
    for order in "ou":
        for predicate in ["eq", "ne", "lt", "le", "gt", "ge", "rd" if order == "o" else "no"]:
            body.check(f"arith.cmpf {order}{predicate}, %x, %y : {kind}", "i1")
    for name in ["isnan", "isinf", "isfinite", "isnormal"]:
        body.check(f"math.{name} %x : {kind}", "i1")
    for name in ["absf", "ceil", "floor", "round", "roundeven", "trunc", "sqrt", "rsqrt"]:
        body.check(f"math.{name} %x : {kind}", kind)
    body.check(f"arith.negf %x : {kind}", kind)
    body.check(f"math.copysign %x, %y : {kind}", kind)
    body.check(
        f"math.clampf %x to [{zero}, {body.constant(edge_bits(kind)[5], kind)}] : {kind}", kind
    )
    body.check(f"math.fma %x, %y, %x : {kind}", kind)
    for product_flags, sum_flags in [("none", "none"), ("contract", "none"), ("none", "contract")]:
        product = body.add(f"arith.mulf %x, %y fastmath<{product_flags}> : {kind}")
        body.check(f"arith.subf {product}, %x fastmath<{sum_flags}> : {kind}", kind)
    for power in [-3, 0, 5]:
        body.check(f"math.fpowi %x, {body.constant(power, 'i32')} : {kind}, i32", kind)
    for bits in edge_bits(kind):
        body.report(f"constant {bits:#x}", body.constant(bits, kind), kind, keeps_nan=True)
    add_float_casts(body, kind)

    def tolerance(ulps):
        # A half is a rounded float, whose error is far below its last place.
        return 1 if width(kind) == 16 else ulps + HOST_ULPS

    for name, ulps in ULPS.items():
        body.check(f"math.{name} %x : {kind}", kind, ulps=tolerance(ulps))
    body.check(f"math.atan2 %x, %y : {kind}", kind, ulps=tolerance(6))
    body.check(f"math.powf %x, %y : {kind}", kind, ulps=tolerance(16))
    pair = body.add(f"math.sincos %x : {kind}", results=2)
    for half in range(2):
        body.report(f"sincos#{half}", f"{pair}#{half}", kind, ulps=tolerance(4))


def add_float_casts(body, kind):
    for other in FLOATS:
        if width(other) != width(kind):
            name = "extf" if width(other) > width(kind) else "truncf"
            body.check(f"arith.{name} %x : {kind} to {other}", other)
    size = body.add(f"math.absf %x : {kind}")
    limit = body.add(f"arith.constant 128.0 : {kind}")
    fits = body.add(f"arith.cmpf olt, {size}, {limit} : {kind}")
    for name, value in [("fptosi", "%x"), ("fptoui", size)]:
        small = body.add(f"arith.select {fits}, {value}, {body.constant(0, kind)} : {kind}")
        for other in INTEGERS[2:]:
            body.check(f"arith.{name} {small} : {kind} to {other}", other)


def make_body(kind):
    body = Body()
    (add_float_ops if kind in FLOATS else add_integer_ops)(body, kind)
    return body


def write_function(kind):
    body, setup = make_body(kind), Body()
    count = len(edge_bits(kind))
    edges = f"memref<{count}x{kind}>"
    out = f"memref<{count}x{count}x{len(body.reports)}xi64>"
    for place, bits in enumerate(edge_bits(kind)):
        value = setup.constant(bits, kind)
        setup.lines.append(f"affine.store {value}, %edges[{place}] : {edges}")
    for place, (_, value, _) in enumerate(body.reports):
        index = body.add(f"arith.constant {place} : index")
        body.lines.append(f"memref.store {value}, %out[%i, %j, {index}] : {out}")
    newline = "\n"
    return f"""
func.func @try_{kind}() {{
  %c0 = arith.constant 0 : index
  %n = arith.constant {count} : index
  %ops = arith.constant {len(body.reports)} : index
  %edges = memref.alloca() : {edges}
  %out = memref.alloc() : {out}
  {newline.join(setup.lines).replace("%v", "%e")}
  offload.launch (%i, %j) in (%n, %n) reads(%edges[%c0][%n] : {edges})
      writes(%out[%c0, %c0, %c0][%n, %n, %ops] : {out}) {{
    %x = memref.load %edges[%i] : {edges}
    %y = memref.load %edges[%j] : {edges}
    {newline.join(body.lines)}
  }}
  affine.for %k = 0 to %ops {{
    affine.for %i = 0 to %n {{
      affine.for %j = 0 to %n {{
        %bits = affine.load %out[%i, %j, %k] : {out}
        vector.print %bits : i64
      }}
    }}
  }}
  return
}}"""


def compare(expected, actual, kinds):
    outputs = [Path(path).read_text().split() for path in (expected, actual)]
    pairs = zip(*(map(int, output) for output in outputs), strict=True)
    faults = {}
    for kind in kinds:
        edges = edge_bits(kind)
        for label, _, ulps in make_body(kind).reports:
            for x in edges:
                for y in edges:
                    want, got = next(pairs)
                    if abs(want - got) > ulps:
                        fault = f"x={x:#x} y={y:#x}: {got:#x}, not {want:#x}"
                        faults.setdefault(f"{kind}: {label}", fault)
    assert next(pairs, None) is None
    for label, fault in faults.items():
        print(label, fault)
    return bool(faults)


command, *words = sys.argv[1:]
if command == "compare":
    sys.exit(compare(words[0], words[1], words[2:]))
print(*map(write_function, words))
print("func.func @main() {", *(f"call @try_{kind}() : () -> ()" for kind in words), "return }")
