"""Shows what each of Pare's stages does to a naive program, and what that is worth."""

import argparse
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

PROGRAM = Path(__file__).resolve().with_name("matrix-power.mlir")
TIMEOUT_S = 300
MEMORY_BYTES = 4 << 30

# Each pass, with what to say of its statistics.
STAGES = {
    "insert-checks": "put in {checks-inserted} checks",
    "rc-pair": "removed {retains-removed} retains and {releases-removed} releases",
    "eliminate-tail-recursion": "turned {calls-eliminated} recursive calls into loops,"
    " {counted-loops} of them counted",
    "eliminate-constraints": "proved {checks-removed} checks",
    "hoist-checks": "replaced {hoisted} checks in loops by {guards} guards ahead of them",
    "optimize-loops": "nests tiled: {tiled}, vectorized: {vectorized}, threaded: {threaded}",
}


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))


def run(*command: str | Path, capped: bool = False) -> subprocess.CompletedProcess[str]:
    limit = cap_memory if capped else None
    result = subprocess.run(
        command, capture_output=True, text=True, timeout=TIMEOUT_S, preexec_fn=limit
    )
    if result.returncode != 0:
        sys.exit(f"error: {command[0]} exited with {result.returncode}\n{result.stderr}")
    return result


def show_stages(tools: Path, program: Path) -> None:
    passes = ["--insert-checks", "--pare-optimize", "--mlir-pass-statistics"]
    statistics: defaultdict[str, int] = defaultdict(int)
    report = run(tools / "pare-opt", program, *passes).stderr
    for count, name in re.findall(r"\(S\) +(\d+) (\S+)", report):
        statistics[name] += int(count)
    for stage, summary in STAGES.items():
        print(f"  --{stage:26}{summary.format_map(statistics)}")


def measure(tools: Path, program: Path, label: str, *flags: str) -> tuple[str, float]:
    """Builds and runs the program, prints a row, and returns the output and the time."""
    with tempfile.TemporaryDirectory() as scratch:
        executable = Path(scratch, "program")
        run(tools / "pare", "build", program, *flags, "-o", executable)
        start = time.perf_counter()
        output = run(executable, capped=True).stdout.strip()
        seconds = time.perf_counter() - start
    print(f"  {label:12}{seconds:9.3f} s   prints {output}", flush=True)
    return output, seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help="Pare's build directory")
    parser.add_argument("program", type=Path, nargs="?", default=PROGRAM)
    options = parser.parse_args()
    tools = options.build.resolve() / "bin"

    print(f"What each stage does to {options.program.name}:")
    show_stages(tools, options.program)
    print("\nThe whole run, start-up included:", flush=True)
    expected, slow = measure(tools, options.program, "-O0", "-O0")
    output, fast = measure(tools, options.program, "optimized")
    if output != expected:
        sys.exit("error: the results differ")
    print(f"\nThe results are equal, and the optimized run is {slow / fast:.0f} times as fast.")


if __name__ == "__main__":
    main()
