"""Runs random nests optimized and at -O0, and names each seed whose outputs differ."""

import argparse
import subprocess
import sys
from pathlib import Path

from random_nests import BUDGET, generate

BATCH = 8
RUN = ["pare", "run", "-O0", "--unchecked", "--threads=3", "-"]
CHECK = ["pare-opt", "--insert-checks", "--hoist-checks"]
# With the thresholds off, even the smallest sizes take the new code.
PIPELINES = {
    "default": [["pare", "run", "-"]],
    "wide": [[*CHECK, "--optimize-loops=cpu=x86-64-v4 min-work=0 min-thread-work=1"], RUN],
    "narrow": [[*CHECK, "--optimize-loops=cpu=x86-64 threads=1 min-work=0"], RUN],
}
OFFLOAD = ["--offload-threshold=0", "--threads=1", "-"]
DEVICE_PIPELINES = {
    "opencl": [["pare", "run", "--target=opencl", *OFFLOAD]],
    "cuda": [["pare", "run", "--target=cuda", *OFFLOAD]],
    "oclgrind": [["oclgrind", "--data-races", "pare", "run", "--target=opencl", *OFFLOAD]],
}
# Oclgrind interprets each thread.
OCLGRIND_BUDGET = 10_000


def run(commands, text, tools):
    """Returns the last command's output, or None if one fails."""
    for command in commands:
        words = [tools / word if word in ("pare", "pare-opt") else word for word in command]
        # CUDA's driver maps more memory than the cap allows.
        cap = [] if "--target=cuda" in command else ["prlimit", "--data=4000000000"]
        limited = ["timeout", "120", *cap, *words]
        result = subprocess.run(limited, input=text, capture_output=True, text=True, check=False)
        sys.stderr.write(result.stderr[:2000])
        # Oclgrind reports on standard error, and not in its status.
        if result.returncode != 0 or ("oclgrind" in command and result.stderr):
            return None
        text = result.stdout
    return text


def find_failures(seeds, pipelines, tools):
    program = generate(seeds, OCLGRIND_BUDGET if "oclgrind" in pipelines else BUDGET)
    expected = run([["pare", "run", "-O0", "-"]], program, tools)
    failed = ["-O0"]
    if expected:
        commands = PIPELINES | DEVICE_PIPELINES
        failed = [name for name in pipelines if run(commands[name], program, tools) != expected]
    if not failed:
        return []
    # A crash does not say which nest caused it, so each runs alone.
    alone = [] if len(seeds) == 1 else [find_failures([seed], pipelines, tools) for seed in seeds]
    return [line for lines in alone for line in lines] or [
        f"FAILED: seed {', '.join(map(str, seeds))}: {', '.join(failed)}"
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tools", type=Path, help="the directory of pare and pare-opt")
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("count", type=int)
    parser.add_argument(
        "--pipelines", nargs="+", choices=PIPELINES | DEVICE_PIPELINES, default=list(PIPELINES)
    )
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.count)
    failures = 0
    for start in range(0, len(seeds), BATCH):
        batch = seeds[start : start + BATCH]
        lines = find_failures(batch, options.pipelines, options.tools)
        print("\n".join(lines) or f"seeds {batch[0]} to {batch[-1]} agree", flush=True)
        failures += len(lines)
    sys.exit(failures > 0)


if __name__ == "__main__":
    main()
