"""Takes ops out of a module in generic form, without bringing in undefined behaviour.

The generators are safe for any data, but rely on their own arithmetic for the rest: a tag that
guards a field, a bound that keeps a counter from overflowing, a flag that guards poison. So only
data is replaced, which is what calls, loops, forks and loads give. Counts are left alone.
"""

import re
from dataclasses import dataclass, field, replace

VALUE = r"%\w+(?:#\d+)?"
OP = re.compile(r' *(?:(%\w+)(?::\d+)? = )?"([\w.]+)"\(([^)]*)\)')
DATA = re.compile(
    r"func\.call|scf\.(for|forall|parallel|while|if|index_switch|execute_region)|affine\.(for|if)"
    r"|memref\.(load|store|alloca_scope)|vector\.print|cf\.assert|math\.\w+|arith\.(add|sub|mul)f"
    r"|rc\.(match|apply|new|field|closure|keep_alive|cell\.\w+|array\.(?!view|mutable_view)\w+)"
)
DIGEST = re.compile(r"arith\.(addi|muli|xori|subi|select|extui|index_cast)")
PURE = re.compile(
    r"arith\.\w+|math\.\w+|llvm\.(mlir\.zero|getelementptr|ptrtoint)|vector\.(from_elements|extract)"
    r"|memref\.(get_global|alloca|dim|cast|reinterpret_cast)"
    r"|rc\.(tag|field|array\.view|array\.length)"
)
# Without counts, these may go too if nothing uses them.
MAKES = re.compile(r"rc\.(new|constant|closure|box|unbox|get_global|cell\.\w+|array\.\w+)")


def split_types(text):
    parts, depth = [""], 0
    for token in re.findall(r"->|.", text):
        depth += (token in ("<", "(", "[")) - (token in (">", ")", "]"))
        if token == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += token
    return [it.strip() for it in parts if it.strip()]


def result_types(line):
    """The types after the last arrow that no bracket encloses."""
    depth = 0
    for token in reversed(list(re.finditer(r"->|[<>()]", line))):
        if token[0] == "->" and depth == 0:
            text = line[token.end() :].strip()
            return split_types(text[1:-1]) if text.startswith("(") else [text]
        depth += (token[0] in (">", ")")) - (token[0] in ("<", "("))
    return []


@dataclass(frozen=True)
class Op:
    """`parts` are its lines, and between them the ops of its regions."""

    number: int
    name: str
    parts: tuple
    operands: tuple = ()
    results: dict = field(default_factory=dict)

    def children(self):
        return [it for it in self.parts if isinstance(it, Op)]

    def walk(self):
        yield self
        for child in self.children():
            yield from child.walk()

    def __str__(self):
        return "\n".join(map(str, self.parts))


def parse(text):
    """Relies on the printer, which gives each op a line and each value of a module its own name."""
    stack = [[]]
    for number, line in enumerate(text.rstrip().splitlines()):
        if OP.match(line):
            stack.append([])
        stack[-1].append(line)
        if len(stack) > 1 and not line.endswith("{") and not line.lstrip().startswith("^"):
            parts = stack.pop()
            result, name, operands = OP.match(parts[0]).groups()
            kinds = result_types(line) if result else []
            names = [result] if len(kinds) == 1 else [f"{result}#{at}" for at in range(len(kinds))]
            results = dict(zip(names, kinds, strict=True))
            operands = tuple(re.findall(VALUE, operands))
            stack[-1].append(Op(number, name, tuple(parts), operands, results))
    return Op(-1, "", tuple(stack[0]))


def zero(kind):
    if re.fullmatch(r"i\d+|index", kind):
        return f'"arith.constant"() <{{value = 0 : {kind}}}> : () -> {kind}'
    if re.fullmatch(r"b?f\d+", kind):
        return f'"arith.constant"() <{{value = 0.0 : {kind}}}> : () -> {kind}'
    if kind.startswith("!rc.array<"):
        return f'"rc.constant"() <{{value = []}}> : () -> {kind}'
    return None


class Module:
    def __init__(self, text):
        self.root = parse(text)
        (self.body,) = self.root.children()

    def candidates(self):
        """The numbers of the ops that may go, callers and outer ops first."""
        slots = {it for op in self.root.walk() if op.name == "memref.alloca" for it in op.results}

        def may_go(op, is_implicit):
            if op.name == "memref.store" and op.operands[1] in slots:
                return False
            if not is_implicit and "!rc." in str(op):
                return False
            is_digest = is_implicit and [*op.results.values()] == ["i64"]
            return DATA.fullmatch(op.name) or (is_digest and DIGEST.fullmatch(op.name))

        return [
            op.number
            for function in reversed(self.body.children())
            for op in function.walk()
            if may_go(op, "rc.implicit" in function.parts[-1])
        ]

    def without(self, numbers, forwards):
        """The text without these ops. If it `forwards`, an operand stands for a result."""
        renamed = {}

        def remove(op, scope):
            lines, names = [], {}
            for at, (result, kind) in enumerate(op.results.items()):
                # A box does not know what is in it, and a view may be one to write to.
                is_plain = "!rc.any" not in kind and "memref" not in kind
                alike = [it for it in scope if scope[it] == kind and is_plain]
                operands = [it for it in op.operands if it in alike]
                if forwards and operands:
                    names[result] = operands[-1]
                elif zero(kind) and "!rc.any" not in kind:
                    names[result] = f"%zero{op.number}_{at}"
                    lines.append(f"{names[result]} = {zero(kind)}")
                elif alike:
                    names[result] = (operands or alike)[0]
                elif result in used:
                    return None
            renamed.update({old: renamed.get(new, new) for old, new in names.items()})
            return lines

        def rewrite(op, outer):
            scope, lines, entry = dict(outer), [], None
            for part in op.parts:
                if isinstance(part, Op):
                    rest = remove(part, scope) if part.number in numbers else None
                    lines += rewrite(part, scope) if rest is None else rest
                    if rest is None:
                        scope |= part.results
                    continue
                lines.append(part)
                if not part.lstrip().startswith("^"):
                    scope, entry = dict(outer), None
                    continue
                # Of the other blocks, only the first is sure to dominate this one.
                if entry is None and not part.lstrip().startswith("^bb0"):
                    entry = scope
                scope = dict(outer if entry is None else entry)
                if arguments := re.match(r" *\^\w+\((.*)\):", part):
                    scope |= dict(it.split(": ", 1) for it in split_types(arguments[1]))
            return lines

        used = {it for op in self.root.walk() for it in op.operands}
        text = "\n".join(rewrite(self.root, {}))
        return Module(re.sub(VALUE, lambda it: renamed.get(it[0], it[0]), text)).swept()

    def swept(self):
        """The text without the definitions and the pure ops that nothing uses."""

        def sweep(op, used, is_implicit):
            parts = []
            for part in reversed(op.parts):
                if isinstance(part, Op):
                    is_pure = PURE.fullmatch(part.name) or (
                        is_implicit and MAKES.fullmatch(part.name)
                    )
                    if is_pure and part.results and used.isdisjoint(part.results):
                        continue
                    used.update(part.operands)
                    part = sweep(part, used, is_implicit)
                parts.append(part)
            return replace(op, parts=tuple(reversed(parts)))

        symbols = {
            re.search(r'sym_name = "(.*?)"', it.parts[0])[1]: it for it in self.body.children()
        }
        live, work = {}, ["main"]
        while work:
            name = work.pop()
            if name in symbols and name not in live:
                live[name] = sweep(symbols[name], set(), "rc.implicit" in str(symbols[name]))
                work += re.findall(r"@(\w+)", str(live[name]))
        kept = [live[name] for name in symbols if name in live]
        body = replace(self.body, parts=(self.body.parts[0], *kept, self.body.parts[-1]))
        return "\n".join(str(body if it is self.body else it) for it in self.root.parts)
