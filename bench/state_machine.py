"""A state machine with one function for each state, which reads a checked buffer of symbols."""

import random

STEPS = 1_000_003
SYMBOLS = 4096


def plan(states: int) -> list[tuple[int, int, int]]:
    """For each state: where an odd and an even symbol lead, and what it adds to the result."""
    rng = random.Random(states)
    return [((i + 1) % states, rng.randrange(states), rng.randrange(1, 100)) for i in range(states)]


def call(target: int) -> str:
    """Every other state has a parameter that the rest lack."""
    arguments, types = (", %symbol", ", i32") if target % 2 else ("", "")
    return f"""%rest = func.call @state{target}(%input, %next{arguments})
        : (memref<?xi32>, index{types}) -> i64
      scf.yield %rest : i64"""


def write_state(number: int, odd: int, even: int, weight: int) -> str:
    return f"""
func.func private @state{number}(%input: memref<?xi32>, %left: index{", %last: i32" * (number % 2)})
    -> i64 {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = arith.constant {SYMBOLS} : index
  %weight = arith.constant {weight} : i64
  %done = arith.cmpi eq, %left, %c0 : index
  %result = scf.if %done -> i64 {{
    scf.yield %weight : i64
  }} else {{
    %next = arith.subi %left, %c1 : index
    %position = arith.remui %left, %size : index
    %symbol = memref.load %input[%position] : memref<?xi32>
    %mixed = arith.{"xori %symbol, %last" if number % 2 else "andi %symbol, %symbol"} : i32
    %is_odd = arith.trunci %mixed : i32 to i1
    %chosen = scf.if %is_odd -> i64 {{
      {call(odd)}
    }} else {{
      {call(even)}
    }}
    %sum = arith.addi %chosen, %weight : i64
    scf.yield %sum : i64
  }}
  return %result : i64
}}"""


def write(states: int) -> str:
    functions = "".join(write_state(number, *state) for number, state in enumerate(plan(states)))
    return f"""{functions}
func.func @run(%input: memref<?xi32>, %steps: index) -> i64 attributes {{no_inline}} {{
  %result = call @state0(%input, %steps) : (memref<?xi32>, index) -> i64
  return %result : i64
}}
func.func @main() {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %size = arith.constant {SYMBOLS} : index
  %steps = arith.constant {STEPS} : index
  %input = memref.alloc(%size) : memref<?xi32>
  scf.for %i = %c0 to %size step %c1 {{
    %square = arith.muli %i, %i : index
    %scattered = arith.divui %square, %c7 : index
    %symbol = arith.index_cast %scattered : index to i32
    memref.store %symbol, %input[%i] : memref<?xi32>
  }}
  %result = call @run(%input, %steps) : (memref<?xi32>, index) -> i64
  vector.print %result : i64
  return
}}
"""


def simulate(states: int) -> int:
    """What the program prints."""
    table = plan(states)
    state = last = total = 0
    for left in range(STEPS, 0, -1):
        odd, even, weight = table[state]
        symbol = (left % SYMBOLS) ** 2 // 7
        total += weight
        state, last = (odd if (symbol ^ last * (state % 2)) % 2 else even), symbol
    return total + table[state][2]
