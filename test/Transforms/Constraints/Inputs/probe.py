"""Calls each function of a file on the arguments that the comments above it list.

`// PASSES: 1 2 | 3 4` must exit with 0, and `// FAILS text: 1 2 | 3 4` with 3 and `text` on
stderr. `probe.py program FILE` adds a @main that reads a function's number and its index
arguments from stdin. `probe.py judge FILE EXECUTABLE` makes the calls.
"""

import re
import subprocess
import sys
from pathlib import Path

MAX_ARGUMENTS = 4


def find_probes(source):
    return re.findall(r"((?:// (?:PASSES|FAILS).*\n)+)func.func @(\w+)\((.*)\)", source)


def add_main(source):
    lines = [
        source,
        'llvm.mlir.global internal constant @format("%ld\\00")',
        "llvm.func @scanf(!llvm.ptr, ...) -> i32",
        "func.func private @read() -> index {",
        "%one = arith.constant 1 : i64",
        "%format = llvm.mlir.addressof @format : !llvm.ptr",
        "%slot = llvm.alloca %one x i64 : (i64) -> !llvm.ptr",
        "%count = llvm.call @scanf(%format, %slot) vararg(!llvm.func<i32 (ptr, ...)>)",
        "  : (!llvm.ptr, !llvm.ptr) -> i32",
        "%raw = llvm.load %slot : !llvm.ptr -> i64",
        "%value = arith.index_cast %raw : i64 to index",
        "return %value : index }",
        "func.func @main() {",
        *(f"%a{i} = call @read() : () -> index" for i in range(MAX_ARGUMENTS + 1)),
        "scf.index_switch %a0",
    ]
    for number, (_, name, parameters) in enumerate(find_probes(source)):
        count = parameters.count("%")
        values = ", ".join(f"%a{i + 1}" for i in range(count))
        types = ", ".join(["index"] * count)
        lines.append(f"case {number} {{ func.call @{name}({values}) : ({types}) -> () scf.yield }}")
    return "\n".join([*lines, "default { scf.yield }", "return }"])


def judge(source, executable):
    wrong = calls = 0
    for number, (comments, name, _) in enumerate(find_probes(source)):
        for verdict, text, rows in re.findall(r"// (PASSES|FAILS) ?(.*): (.*)", comments):
            for row in rows.split("|"):
                row = row.replace("MAX", str(2**63 - 1)).replace("MIN", str(-(2**63)))
                run = subprocess.run(
                    [executable],
                    input=f"{number} {row}" + " 0" * MAX_ARGUMENTS,
                    capture_output=True,
                    text=True,
                    check=False,
                )
                calls += 1
                if run.returncode != (3 if verdict == "FAILS" else 0) or text not in run.stderr:
                    print(f"@{name}({row}) exited with {run.returncode}: {run.stderr}")
                    wrong += 1
    return wrong > 0 or calls == 0


if __name__ == "__main__":
    program = Path(sys.argv[2]).read_text()
    if sys.argv[1] == "program":
        print(add_main(program))
    else:
        sys.exit(judge(program, sys.argv[3]))
