"""Checks that programs print under `pare run` what they print under `mlir-runner`.

Usage: compare.py LLVM_LIBRARY_DIRECTORY FILE

Programs are separated by `// -----`. A line `// STOCK: FLAGS` names passes that
upstream needs ahead of the usual ones.
"""

import difflib
import re
import subprocess
import sys
from pathlib import Path

BUFFERIZATION = [
    "--convert-elementwise-to-linalg",
    "--empty-tensor-to-alloc-tensor",
    "--one-shot-bufferize=bufferize-function-boundaries",
]
LOWERING = """
    --convert-bufferization-to-memref
    --convert-linalg-to-loops
    --expand-realloc
    --memref-expand
    --lower-vector-mask
    --lower-vector-multi-reduction
    --convert-vector-to-scf
    --expand-strided-metadata
    --affine-expand-index-ops
    --lower-affine
    --convert-complex-to-standard
    --convert-math-to-funcs
    --convert-scf-to-cf
    --convert-vector-to-llvm
    --convert-math-to-llvm
    --convert-math-to-libm
    --convert-to-llvm
    --reconcile-unrealized-casts
""".split()  # noqa: SIM905


def run(command, text):
    done = subprocess.run(command, input=text, capture_output=True, text=True, timeout=60)
    if done.returncode != 0:
        raise RuntimeError(f"{command[0]} exited with {done.returncode}:\n{done.stderr[:2000]}")
    return done.stdout


def mask(output):
    return re.sub(r"base@ = \w+", "base@ = ADDRESS", output).splitlines()


def run_stock(libraries, program):
    flags = " ".join(re.findall(r"^// STOCK: (.*)", program, re.MULTILINE)).split()
    if flags:
        program = run(["mlir-opt", *flags], program)
    # The pass that drops a script is one of upstream's test passes, which not every build has.
    payload = re.sub(r"(?ms)^( *)module attributes \{transform\..*?^\1\}$", "", program)
    passes = BUFFERIZATION + LOWERING if "tensor<" in payload else LOWERING
    lowered = run(["mlir-opt", *passes], payload)
    shared = [f"--shared-libs={libraries}/libmlir_{it}runner_utils.so" for it in ("", "c_")]
    return mask(run(["mlir-runner", "--entry-point-result=void", *shared], lowered))


def find_faults(libraries, program):
    try:
        expected = run_stock(libraries, program)
    except RuntimeError as error:
        yield str(error)
        return
    if not expected:
        yield "it prints nothing"
    for level in ("-O0", "-O3"):
        try:
            actual = mask(run(["pare", "run", level, "-"], program))
        except RuntimeError as error:
            yield f"{level}: {error}"
            continue
        if actual != expected:
            yield "\n".join(difflib.unified_diff(expected, actual, "stock", level, lineterm=""))


def main(libraries, path):
    status, line = 0, 1
    for program in Path(path).read_text().split("\n// -----\n"):
        # Errors then have the file's line numbers.
        for fault in find_faults(libraries, "\n" * (line - 1) + program):
            print(f"FAIL {path}:{line}: {fault}")
            status = 1
        line += program.count("\n") + 2
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
