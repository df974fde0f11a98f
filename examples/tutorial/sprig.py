"""Sprig, from source to IR. `python sprig.py FILE` compiles a program and prints `main()`."""

import sys
from pathlib import Path

from checker import FLOAT, Checker
from syntax import Node, Parser, SourceError, Type

import pare
from pare import ir
from pare.dialects import arith, func, rc, scf

SCALARS = {"Int": "index", "Float": "f64", "Bool": "i1"}
ARITHMETIC = {"+": ("addi", "addf"), "-": ("subi", "subf"), "*": ("muli", "mulf")}
ARITHMETIC |= {"/": ("divsi", "divf"), "%": ("remsi", "remf")}
PREDICATES = {"<": ("slt", "OLT"), "<=": ("sle", "OLE"), "==": ("eq", "OEQ")}
PREDICATES |= {">": ("sgt", "OGT"), ">=": ("sge", "OGE"), "!=": ("ne", "UNE")}
Scope = dict[str, ir.Value]


def lower(type: Type) -> ir.Type:
    parts = [lower(it) for it in type.parts]
    if type.name == "->":
        return rc.ClosureType.get(ir.FunctionType.get(parts[:-1], parts[-1:]))
    if type.name == "[]":
        return rc.ArrayType.get(parts[0])
    return ir.Type.parse(SCALARS[type.name]) if type.name in SCALARS else rc.RefType.get(type.name)


def locate(node: Node) -> ir.Location:
    return ir.Location.file(node.at.file, node.at.line, node.at.column)


def mentions(tree: object) -> set[str]:
    if isinstance(tree, Node):
        return {tree.parts[0]} if tree.kind == "name" else mentions(tree.parts)
    return set().union(*map(mentions, tree)) if isinstance(tree, list | tuple) else set()


class Emitter:
    def __init__(self, program: list[Node], checker: Checker) -> None:
        self.module, self.variants = ir.Module.create(), checker.variants
        for node in program:
            with locate(node), ir.InsertionPoint(self.module.body):
                if node.kind == "type":
                    rc.TypeOp(node.parts[0], self.fields(node.parts[0]))
                else:
                    name, parameters, _, body = node.parts
                    inputs = [(name, lower(type)) for name, type in parameters]
                    self.function(name, inputs, body, is_public=node.kind == "pub")

    def fields(self, type: str) -> dict[str, list[ir.Type]]:
        return {name: list(map(lower, it)) for name, it in self.variants[type].items()}

    def function(
        self, name: str, inputs: list[tuple[str, ir.Type]], body: Node, is_public: bool = False
    ) -> None:
        signature = [type for _, type in inputs], [lower(body.type)]
        op = func.FuncOp(name, signature, visibility=None if is_public else "private")
        # This is all the memory management there is: Pare places the counts.
        op.attributes["rc.implicit"] = ir.UnitAttr.get()
        with ir.InsertionPoint(op.add_entry_block()):
            scope: Scope = {name: it for (name, _), it in zip(inputs, op.arguments, strict=True)}
            func.return_([self.emit(body, scope)])

    def emit(self, node: Node, scope: Scope) -> ir.Value:
        with locate(node):
            made = self.build(node, lower(node.type), scope)
            return made if isinstance(made, ir.Value) else made.result

    def build(self, node: Node, type: ir.Type, scope: Scope) -> ir.Value | ir.OpView:
        match node.flat():
            case ["int" | "float" as kind, digits]:
                return arith.constant(type, int(digits) if kind == "int" else float(digits))
            case ["name", name]:
                return scope[name]
            case ["let", name, value, body]:
                return self.emit(body, scope | {name: self.emit(value, scope)})
            case ["if", condition, yes, no]:
                branch = scf.IfOp(self.emit(condition, scope), [type])
                for block, body in (branch.then_block, yes), (branch.else_block, no):
                    with ir.InsertionPoint(block):
                        scf.yield_([self.emit(body, scope)])
                return branch
            case ["match", subject, *cases]:
                match = rc.MatchOp(
                    [type], self.emit(subject, scope), self.fields(subject.type.name)
                )
                for name, fields, body in cases:
                    with ir.InsertionPoint(block := match.case_block(name)):
                        bound: Scope = dict(zip(fields, block.arguments, strict=True))
                        rc.yield_([self.emit(body, scope | bound)])
                return match
            case ["fn", parameters, body]:
                captures = sorted(mentions(body) & scope.keys() - dict(parameters).keys())
                inputs = [(it, scope[it].type) for it in captures]
                name = f"fn.{node.at.line}.{node.at.column}"
                with ir.InsertionPoint(self.module.body):
                    self.function(name, inputs + [(it, lower(of)) for it, of in parameters], body)
                return rc.ClosureOp(type, name, [scope[it] for it in captures])
        values = [self.emit(it, scope) for it in node.parts if isinstance(it, Node)]
        match node.flat():
            case ["binary", sign, left, _] if sign in ARITHMETIC:
                name = ARITHMETIC[sign][left.type == FLOAT]
                return ir.Operation.create(f"arith.{name}", [type], values).result
            case ["binary", sign, left, _] if left.type == FLOAT:
                return arith.cmpf(arith.CmpFPredicate[PREDICATES[sign][1]], *values)
            case ["binary", sign, _, _]:
                return arith.cmpi(arith.CmpIPredicate[PREDICATES[sign][0]], *values)
            case ["new", name, *_]:
                return rc.new(type, name, values)
            case ["direct", name, *_]:
                return func.CallOp([type], name, values)
            case ["call", *_]:
                return rc.ApplyOp([type], values[0], values[1:])
        name = {"array": "new", "len": "length"}.get(node.kind, node.kind)
        return ir.Operation.create(f"rc.array.{name}", [type], values).result


def translate(text: str, file: str = "<sprig>") -> ir.Module:
    program = Parser(text, file).program()
    checker = Checker(program)
    with ir.Context(), ir.Location.file(file, 1, 1):
        return Emitter(program, checker).module


if __name__ == "__main__":
    try:
        print(pare.compile(translate(Path(sys.argv[1]).read_text(), sys.argv[1])).main())
    except (SourceError, pare.CheckError) as error:
        sys.exit(str(error))
