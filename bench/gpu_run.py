#!/usr/bin/env python3
"""Runs the GPU suite that lies beside this file, verifies its results, and reports the times."""

import argparse
import json
import os
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

from gpu_report import Entry, Measurement, Timing, format_report
from harness import FULL, HERE, BenchmarkError, execute
from report import cpu_model

# The first run of a program compiles its kernels, and warms up the device and its libraries.
RUNS = 2
PROGRAM_SECONDS = 60
SETTINGS = {
    "PARE_DEVICE_TIMING": "1",
    # Either would let cuBLAS use tensor cores for f32.
    "NVIDIA_TF32_OVERRIDE": "0",
    "CUBLAS_EMULATE_SINGLE_PRECISION": "0",
}


def find_cublas() -> str:
    """A toolkit's library, or PyTorch's, or else the name that the loader may know."""
    toolkit = Path(os.environ.get("CUDA_HOME", "/usr/local/cuda"))
    packages = Path(sysconfig.get_path("purelib"))
    found = [*toolkit.glob("lib*/libcublas.so.*"), *packages.glob("nvidia/*/lib/libcublas.so.*")]
    return str(found[0]) if found else "libcublas.so"


def run_program(program: Path, expected: Path, target: str) -> Timing:
    is_reference = program.name == "cpu"
    command = program, str(RUNS), "write" if is_reference else "compare", expected
    output = execute(*command, capped=target != "cuda", seconds=PROGRAM_SECONDS, quiet=True)
    # The runtime and the driver print lines of their own.
    times = [float(line) for line in output.splitlines() if line.replace(".", "", 1).isdigit()]
    timing = Timing(*times)
    if not is_reference and timing.kernels == 0:
        raise BenchmarkError(f"no kernel ran: {program}")
    return timing


def measure(entry: Entry, target: str) -> Measurement:
    """Goes on after a failure, since a second chance at the device may be long in coming."""
    timings = {}
    with tempfile.TemporaryDirectory(prefix="pare-bench-") as scratch:
        for label in entry.programs:
            print(f"  {label}: ", end="", file=sys.stderr, flush=True)
            try:
                timing = run_program(HERE / entry.name / label, Path(scratch, "expected"), target)
            except (BenchmarkError, OSError) as error:
                print(f"FAILED: {error}", file=sys.stderr)
                if label == "cpu":
                    break
            else:
                print(f"{timing.total:.6f} s, in kernels {timing.kernels:.6f} s", file=sys.stderr)
                timings[label] = timing
    return Measurement(entry, timings)


def main() -> int:
    suite = json.loads((HERE / "suite.json").read_text())
    entries = [Entry(**fields) for fields in suite["kernels"]]
    names = [entry.name for entry in entries]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--only", nargs="+", choices=names, default=names, metavar="NAME", help="kernels to run"
    )
    parser.add_argument("--output", type=Path, default=HERE, help="the directory for gpu.md")
    parser.add_argument("--cublas", default=find_cublas(), help="the shared library")
    parser.add_argument("--if-device", action="store_true", help="succeed if there is no device")
    options = parser.parse_args()
    os.environ.update(SETTINGS, CUBLAS_LIBRARY=options.cublas)

    device = "OpenCL's first, which may be no GPU"
    if suite["target"] == "cuda":
        try:
            device = execute(HERE / "device-name", capped=False).strip()
        except BenchmarkError:
            print(f"Nothing was run. Copy {HERE} to a machine with a GPU, and run run.py there.")
            return int(not options.if_device)
    setup = f"Device: {device}. CPU: {cpu_model()}, {len(os.sched_getaffinity(0))} cores."
    if suite["scale"] != FULL.name:
        setup += " The sizes are too small to time, so the figures mean nothing."

    options.output.mkdir(parents=True, exist_ok=True)
    start = time.perf_counter()
    chosen = [entry for entry in entries if entry.name in options.only]
    results = []
    for number, entry in enumerate(chosen, 1):
        seconds = time.perf_counter() - start
        print(f"[{number}/{len(chosen)}] {entry.name}, after {seconds:.0f} s", file=sys.stderr)
        results.append(measure(entry, suite["target"]))
        # A run that is cut short leaves what it has measured.
        report = "\n".join([*format_report(results), setup, ""])
        (options.output / "gpu.md").write_text(report)
    print(report)
    print(f"Wrote gpu.md in {options.output}", file=sys.stderr)
    return int(any(result.failures for result in results))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except OSError as error:
        sys.exit(f"error: {error}")
