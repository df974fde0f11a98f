"""Runs the benchmark's kernels on an OpenCL device, and compares their results with C's."""

import sys
from pathlib import Path

from harness import Harness, Scale
from suite import KERNELS
from variants import Builder

# Host loops launch thousands of times at larger sizes.
SMALL = Scale("small", 0.45)

build, clang, scratch = sys.argv[1:]
harness = Harness(Path(build), clang, SMALL, Path(scratch))
for kernel in KERNELS:
    builder = Builder(harness, kernel, threads=1)
    (reference,) = builder.build("clang")
    harness.run(reference.path, "write", runs=1)
    flags = "--target=opencl", "--offload-threshold=0", "--threads=1"
    program = builder.build_mlir("opencl", *flags)
    harness.run(program.path, "compare", runs=1)
    print(kernel.name, "offloaded" if b"__kernel" in program.path.read_bytes() else "on the host")
