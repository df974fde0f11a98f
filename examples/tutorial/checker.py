"""The type checker of Sprig. It gives each expression its type, or raises SourceError."""

from syntax import LEVELS, Node, SourceError, Type

INT, FLOAT, BOOL = Type("Int"), Type("Float"), Type("Bool")
Scope = dict[str, Type]


def require(holds: object, node: Node, message: str) -> None:
    if not holds:
        raise SourceError(node.at, message)


class Checker:
    def __init__(self, program: list[Node]) -> None:
        self.variants = {it.parts[0]: dict(it.parts[1]) for it in program if it.kind == "type"}
        self.taken = {"Int", "Float", "Bool", "array", "len"}
        self.signatures: dict[str, Type] = {}
        for node in program:
            name, members, *rest = node.parts
            if node.kind == "type":
                self.declare(node, name, [])
                for constructor, fields in members:
                    self.declare(node, constructor, [*fields, Type(name)])
            else:
                self.declare(node, name, [*(type for _, type in members), rest[0]])
        for _, parameters, result, body in (it.parts for it in program if it.kind != "type"):
            self.check(body, dict(parameters), result)

    def declare(self, node: Node, name: str, signature: list[Type]) -> None:
        require(name not in self.taken, node, f"{name} is defined twice")
        self.taken.add(name)
        if signature:
            self.signatures[name] = self.resolve(node, Type("->", tuple(signature)))

    def resolve(self, node: Node, type: Type) -> Type:
        known = type.parts or type in (INT, FLOAT, BOOL) or type.name in self.variants
        require(known, node, f"unknown type {type}")
        return Type(type.name, tuple(self.resolve(node, it) for it in type.parts))

    def check(self, node: Node, scope: Scope, wanted: Type | None = None) -> Type:
        node.type = self.infer(node, scope)
        require(wanted in (None, node.type), node, f"expected {wanted}, and not {node.type}")
        return node.type

    def infer(self, node: Node, scope: Scope) -> Type:
        match node.flat():
            case ["int" | "float" as kind, digits]:
                require(kind == "float" or int(digits) < 2**63, node, "the number is too large")
                return INT if kind == "int" else FLOAT
            case ["name", name] if name in scope:
                return scope[name]
            case ["name", name]:
                return self.call(node, name, [], scope)
            case ["call", Node("name", [name]), *arguments] if name not in scope:
                return self.call(node, name, arguments, scope)
            case ["binary", sign, left, right]:
                type = self.check(right, scope, self.check(left, scope))
                require(type in (INT, FLOAT), node, f"{sign} needs numbers, and not {type}")
                return BOOL if sign in LEVELS[0] else type
            case ["if", condition, yes, no]:
                self.check(condition, scope, BOOL)
                return self.check(no, scope, self.check(yes, scope))
            case ["let", name, value, body]:
                return self.check(body, scope | {name: self.check(value, scope)})
            case ["fn", parameters, body]:
                inputs = [self.resolve(node, it) for _, it in parameters]
                return Type("->", (*inputs, self.check(body, scope | dict(parameters))))
            case ["get" | "set" | "len" as kind, array, *rest]:
                require(self.check(array, scope).name == "[]", array, f"{array.type} is no array")
                for operand, wanted in zip(rest, [INT, *array.type.parts], strict=False):
                    self.check(operand, scope, wanted)
                return Type(*{"get": array.type.parts[0], "set": array.type, "len": INT}[kind])
            case ["match", subject, *cases]:
                variants, result = self.variants.get(self.check(subject, scope).name, {}), None
                require(variants, subject, f"{subject.type} has no constructors")
                shapes = sorted(f"{name}/{len(it)}" for name, it in variants.items())
                is_covered = sorted(f"{name}/{len(it)}" for name, it, _ in cases) == shapes
                require(is_covered, node, f"expected one case for each of {', '.join(shapes)}")
                for name, fields, body in cases:
                    bound = dict(zip(fields, variants[name], strict=True))
                    result = self.check(body, scope | bound, result)
                return result or BOOL
        return self.apply(node, self.check(node.parts[0], scope), node.parts[1:], scope)

    def call(self, node: Node, name: str, arguments: list[Node], scope: Scope) -> Type:
        """Turns the node into what the global name stands for."""
        node.kind, node.parts = name, arguments
        if (name, len(arguments)) == ("len", 1):
            return self.infer(node, scope)
        if (name, len(arguments)) == ("array", 2):
            self.check(arguments[0], scope, INT)
            return Type("[]", (self.check(arguments[1], scope),))
        require(name in self.signatures, node, f"unknown name {name}/{len(arguments)}")
        is_constructor = any(name in it for it in self.variants.values())
        node.kind, node.parts = "new" if is_constructor else "direct", [name, *arguments]
        return self.apply(node, self.signatures[name], arguments, scope)

    def apply(self, node: Node, type: Type, arguments: list[Node], scope: Scope) -> Type:
        require(type.name == "->", node, f"{type} is no function")
        require(len(arguments) == len(type.parts) - 1, node, f"wrong number of arguments: {type}")
        for argument, parameter in zip(arguments, type.parts, strict=False):
            self.check(argument, scope, parameter)
        return type.parts[-1]
