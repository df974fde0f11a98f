"""What random groups of functions use, and a @main that runs each trial in its own process."""

from random_code import BUFFER, PAIR, declared

TRIALS = 8
GLOBALS = {"left": [3, 5], "right": [7, 11], "table": [13, 17]}

# A trial that has not ended in five seconds gets SIGALRM. Only children return.
FORK = """
llvm.func @printI64(i64)
llvm.func @printNewline()
llvm.func @exit(i32)
llvm.func @alarm(i32) -> i32
llvm.func @fork() -> i32
llvm.func @wait(!llvm.ptr) -> i32
llvm.func @fflush(!llvm.ptr) -> i32
func.func private @fork_each(%count: i64) -> i64 {
  %zero = arith.constant 0 : i32
  %five = arith.constant 5 : i32
  %one = arith.constant 1 : i64
  %all = llvm.mlir.zero : !llvm.ptr
  %slot = llvm.alloca %one x i32 : (i64) -> !llvm.ptr
  cf.br ^next(%one : i64)
^next(%started: i64):
  %flushed = llvm.call @fflush(%all) : (!llvm.ptr) -> i32
  %id = llvm.call @fork() : () -> i32
  %is_child = arith.cmpi eq, %id, %zero : i32
  cf.cond_br %is_child, ^child, ^parent
^child:
  %previous = llvm.call @alarm(%five) : (i32) -> i32
  %trial = arith.subi %started, %one : i64
  return %trial : i64
^parent:
  %ended = llvm.call @wait(%slot) : (!llvm.ptr) -> i32
  %status = llvm.load %slot : !llvm.ptr -> i32
  vector.print str "status "
  vector.print %status : i32
  %more = arith.cmpi slt, %started, %count : i64
  %following = arith.addi %started, %one : i64
  cf.cond_br %more, ^next(%following : i64), ^done
^done:
  llvm.call @exit(%zero) : (i32) -> ()
  return %count : i64
}
"""


def variables(writer):
    for name, numbers in GLOBALS.items():
        constant = "constant" * (name == "table")
        if writer.dialect == "llvm":
            value = f"dense<{numbers}> : tensor<2xi64>"
            yield f"llvm.mlir.global internal {constant} @{name}({value}) : {PAIR}"
        else:
            yield f'memref.global "private" {constant} @{name} : {BUFFER} = dense<{numbers}>'
    if writer.dialect == "llvm":
        yield "llvm.mlir.global internal @stash() : !llvm.ptr"
    else:
        yield f'memref.global "private" @stash : memref<{BUFFER}> = uninitialized'


def helpers(writer):
    def define(name, kinds, body):
        code = writer()
        parameters = code.fresh(kinds)
        result = body(code, *parameters)
        code.leave([result] if result else [])
        return code.define(name, declared(parameters), ["i64"] * bool(result), is_public=False)

    def exit_unless(code, test):
        code.emit(f"{code.branches}.cond_br {test}, ^stay, ^exit\n^exit:")
        code.emit(f"llvm.call @exit({code.constant(7, 'i32')}) : (i32) -> ()")
        code.emit(f"{code.branches}.br ^stay\n^stay:")

    buffer = writer.buffer
    yield define("scramble", ["i64"], lambda code, x: code.mix(x, code.op("shrui", x, 7)))
    yield define("peek", [buffer], lambda code, it: code.mix(code.load(it, 0), code.load(it, 1)))
    yield define("poke", [buffer, "i64"], lambda code, it, x: code.store(x, it, 1))
    yield define("keep", [buffer], lambda code, it: code.stash(it))
    yield define("exit_unless", ["i1"], exit_unless)


def main(writer, entries):
    yield f"""func.func @main() {{
  %count = arith.constant {len(entries) * TRIALS} : i64
  %trials = arith.constant {TRIALS} : i64
  %golden = arith.constant -7046029254386353131 : i64
  %trial = func.call @fork_each(%count) : (i64) -> i64
  %depth = arith.remui %trial, %trials : i64
  %seed = arith.muli %depth, %golden : i64
  %number = arith.divui %trial, %trials : i64
  %entry = arith.index_cast %number : i64 to index
  scf.index_switch %entry"""
    for number, name in enumerate(entries):
        call = f"{writer.dialect}.call @{name}_trial(%depth, %seed) : (i64, i64) -> ()"
        yield f"  case {number} {{\n    {call}\n    scf.yield\n  }}"
    yield "  default {\n  }\n  return\n}"


def support(writer, entries):
    return "\n".join([*variables(writer), *helpers(writer), FORK, *main(writer, entries)])
