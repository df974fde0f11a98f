"""Runs a program on the fenced runtime before and after --rc-pair, and compares.

usage: compare.py CC SCRATCH FILE [PASS...]

The passes run ahead of both. Prints the program's output, then each count
before and after. Fails if the output or the allocations differ, if an array
leaks or is used after free, or if there are more count updates.
"""

import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent


def call(*command, text=None):
    result = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        sys.exit(f"{command[0]} failed: {result.stderr}")
    return result


def execute(program, runtime, executable):
    call(
        "pare",
        "build",
        "-O0",
        "--unchecked",
        "--stats",
        "-",
        runtime,
        "-o",
        executable,
        text=program,
    )
    result = call(executable)
    counts = dict(line.split(": ") for line in result.stderr.splitlines())
    return result.stdout, {name: int(count) for name, count in counts.items()}


def main(compiler, scratch, source, *passes):
    runtime = f"{scratch}.o"
    headers = HERE.parents[4] / "runtime" / "include"
    call(compiler, "-c", "-fPIC", "-I", headers, HERE / "fence.c", "-o", runtime)

    naive = call("pare-opt", source, *passes).stdout
    paired = call("pare-opt", "--rc-pair", text=naive).stdout
    output, before = execute(naive, runtime, f"{scratch}.before")
    new_output, after = execute(paired, runtime, f"{scratch}.after")

    print(new_output, end="")
    for name in ("allocations", "retains", "releases"):
        print(f"{name}: {before[name]} -> {after[name]}")
    print(f"retains saved: {100 - 100 * after['retains'] // max(before['retains'], 1)}%")
    if not output.endswith("leaked: 0\n"):
        sys.exit("the program leaks")
    if new_output != output or after["allocations"] != before["allocations"]:
        sys.exit("pairing changed what the program does")
    if after["retains"] > before["retains"] or after["releases"] > before["releases"]:
        sys.exit("pairing added count updates")


if __name__ == "__main__":
    main(*sys.argv[1:])
