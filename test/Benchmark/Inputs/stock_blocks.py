"""Prints the blocks that stock MLIR launches for each kernel of the GPU suite."""

import re
import subprocess

import stock
from gpu_suite import GPU_KERNELS

for gpu in GPU_KERNELS:
    shape = gpu.block_shapes[-1]
    text = stock.generate_input(gpu, gpu.kernel.sizes)
    command = ["mlir-opt", *stock.list_mapping_passes(shape)]
    mapped = subprocess.check_output(command, input=text, text=True)
    blocks = re.findall(r"known_block_size = array<i32: (\d+), (\d+), (\d+)>", mapped)
    assert len(blocks) == text.count("scf.parallel"), gpu.kernel.name
    for x, y, z in blocks:
        assert (int(z), int(y), int(x))[-len(shape) :] == shape, (gpu.kernel.name, x, y, z)
    print(gpu.kernel.name, len(blocks))
