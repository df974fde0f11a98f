"""Random calls on random handles may raise, and must not crash.

`python test_ir_random.py FIRST COUNT` runs more seeds. It finds the most with
MALLOC_PERTURB_ set, which scrambles freed memory.
"""

import collections
import io
import random
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from pare import ir
from pare.passmanager import PassManager

SOURCE = """
rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
func.func @head(%xs: !rc.ref<@List>, %d: i64) -> i64 attributes {rc.implicit} {
  %r = rc.match %xs : !rc.ref<@List> -> i64
  case @Cons(%x: i64, %rest: !rc.ref<@List>) {
    %y = func.call @head(%rest, %x) : (!rc.ref<@List>, i64) -> i64
    rc.yield %y : i64
  }
  default { rc.yield %d : i64 }
  return %r : i64
}
func.func @sum(%m: memref<?xf32>, %a: !rc.array<f32>, %n: index, %c: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  cf.cond_br %c, ^loop, ^end(%zero : f32)
^loop:
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%t = %zero) -> f32 {
    %x = memref.load %m[%i] : memref<?xf32>
    %y = rc.array.get %a[%i] : !rc.array<f32>
    %u = arith.addf %t, %x : f32
    scf.yield %u : f32
  }
  cf.br ^end(%s : f32)
^end(%r: f32):
  return %r : f32
}
"""
TYPES = "i1 i64 index f32 memref<?xf32> memref<*xf32> !rc.array<f32> !rc.ref<@List> vector<2xi1>"
ATTRIBUTES = 'unit 1 true 2.0 "head" @head i64 ()->() [] ["Nil"] array<i32:1,0,1> array<i32:-1,9>'
KEYS = "value callee sym_name function_type cases predicate fastmath operandSegmentSizes names x"
PIPELINES = "canonicalize cse inline symbol-dce insert-checks pare-optimize convert-scf-to-cf"
STEPS = 400


def operation_names():
    from pare.dialects import arith, cf, func, math, memref, offload, rc, scf

    modules = (arith, cf, func, math, memref, offload, rc, scf)
    found = (getattr(it, "OPERATION_NAME", None) for each in modules for it in vars(each).values())
    return sorted(set(filter(None, found)))


class Abuser:
    """Each public method is one step."""

    def __init__(self, seed, pools):
        self.random = random.Random(seed)
        self.pools = pools
        self.names = operation_names()

    def _pick(self, kind):
        return self.random.choice(self.pools[kind][-60:])

    def _some(self, make, most):
        return [make() for _ in range(self.random.randint(0, most))]

    def _word(self, words):
        return self.random.choice(words.split())

    def _type(self):
        return ir.Type.parse(self._word(TYPES))

    def _attribute(self):
        return ir.Attribute.parse(self._word(ATTRIBUTES))

    def _keep(self, op):
        self.pools["op"].append(op)
        self.pools["value"] += op.results
        for region in op.regions:
            self.pools["region"].append(region)
            for block in region:
                self.pools["block"].append(block)
                self.pools["value"] += block.arguments

    def parse(self):
        ir.Module.parse(SOURCE).operation.walk(self._keep)

    def drop(self):
        for pool in self.pools.values():
            pool[:] = self.random.sample(pool, len(pool) // 2)

    def explore(self):
        value = self.random.choice(self._pick("op").operands)
        self._keep(self.random.choice(list(value.uses)).owner.operation)
        self._keep(value.owner.operation if isinstance(value, ir.OpResult) else value.owner.owner)

    def create(self):
        op = ir.Operation.create(
            self.random.choice(self.names),
            self.random.choice([None, self._some(self._type, 2)]),
            self._some(lambda: self._pick("value"), 3),
            dict(self._some(lambda: (self._word(KEYS), self._attribute()), 1)),
            [self._pick("block")] if self.random.random() < 0.1 else [],
            self.random.choice([0, 0, 0, 1, 2]),
            infer_type=True,
        )
        self._keep(op)

    def clone(self):
        self._keep(self._pick("op").clone().operation)

    def erase(self):
        self._pick("op").erase()

    def detach(self):
        self._pick("op").detach_from_parent()

    def insert(self):
        ir.InsertionPoint(self._pick(self._word("op block"))).insert(self._pick("op"))

    def move(self):
        getattr(self._pick("op"), self._word("move_before move_after"))(self._pick("op"))

    def move_block(self):
        self._pick("block").append_to(self._pick("region"))

    def add_block(self):
        self.pools["block"].append(self._pick("region").blocks.append(*self._some(self._type, 2)))

    def erase_argument(self):
        self._pick("block").erase_argument(self.random.randint(-1, 2))

    def set_operand(self):
        self._pick("op").operands[self.random.randint(-1, 2)] = self._pick("value")

    def set_successor(self):
        branches = [it for it in self._pick("block") if it.successors]
        self.random.choice(branches).successors[0] = self._pick("block")

    def set_type(self):
        self._pick("value").set_type(self._type())

    def set_attribute(self):
        self._pick("op").attributes[self._word(KEYS)] = self._attribute()

    def delete_attribute(self):
        attributes = self._pick("op").attributes
        del attributes[self.random.choice(list(attributes))]

    def replace_uses(self):
        self._pick("value").replace_all_uses_with(self._pick("value"))

    def rename(self):
        ir.SymbolTable.replace_all_symbol_uses(self._word("head List"), "sum", self._pick("op"))

    def show(self):
        str(self._pick(self._word("op block value")))
        self._pick("value").get_name()
        self._pick("op").get_asm(use_local_scope=True)

    def verify(self):
        self._pick("op").verify()

    def write(self):
        self._pick("op").write_bytecode(io.BytesIO())

    def run(self):
        op = self._pick("op")
        while (parent := op.parent) is not None and self.random.random() < 0.9:
            op = parent
        try:
            PassManager.parse(f"any({self._word(PIPELINES)})").run(op)
        finally:
            op.walk(self._keep)


ACTIONS = [name for name in vars(Abuser) if not name.startswith("_")]


def abuse(seed, context=None, pools=None):
    """Counts the steps that succeeded and that raised."""
    abuser = Abuser(seed, collections.defaultdict(list) if pools is None else pools)
    # With few kinds of damage at a time, the IR gets further through the verifier.
    actions = [*abuser.random.sample(ACTIONS, 5), "parse", "create", "show", "verify", "run"]
    counts = collections.Counter()
    with context or ir.Context():
        for step in range(STEPS):
            action = abuser.random.choice(actions) if step else "parse"
            try:
                getattr(abuser, action)()
                counts[action, "done"] += 1
            except (ir.MLIRError, LookupError, RuntimeError, TypeError, ValueError):
                counts[action, "raised"] += 1
    return counts


def test_random_misuse():
    counts = sum(map(abuse, range(40)), collections.Counter())
    assert [it for it in ACTIONS if not counts[it, "done"]] == []
    assert [it for it in ACTIONS if not counts[it, "raised"]] == ["parse", "drop"]


@pytest.mark.parametrize("first", [100, 200])
def test_random_misuse_of_the_same_ir_from_threads(first):
    context, pools = ir.Context(), collections.defaultdict(list)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            runs = list(pool.map(lambda it: abuse(it, context, pools), range(first, first + 8)))
    finally:
        sys.setswitchinterval(interval)
    assert sum(it["run", "done"] for it in runs) > 0


if __name__ == "__main__":
    for seed in range(int(sys.argv[1]), int(sys.argv[1]) + int(sys.argv[2])):
        print(seed, flush=True)
        abuse(seed)
