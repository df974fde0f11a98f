"""Maps a kernel of the GPU suite to a device with stock MLIR's passes."""

import re
from collections.abc import Iterator

from gpu_suite import GpuKernel
from harness import HERE, Array

LOOP = re.compile(r"( *)scf\.for %(\w+) = (%\w+) to (%\w+) step (%\w+) \{")
SCALAR = re.compile(r" *%\w+ = arith\.")
TO_NVVM = (
    "--gpu-lower-to-nvvm-pipeline="
    "cubin-format=isa cubin-chip=sm_80 cubin-features=+ptx80 opt-level=3"
)


def list_mapping_passes(shape: tuple[int, ...]) -> list[str]:
    """Canonicalization comes late, or it would merge the loops of blocks with those of threads."""
    sizes = ",".join(map(str, shape))
    return [
        f"--scf-parallel-loop-tiling=parallel-loop-tile-sizes={sizes} no-min-max-bounds",
        "--gpu-map-parallel-loops=mapping-policy=innermost-first",
        "--convert-parallel-loops-to-gpu",
        "--lower-affine",
        "--canonicalize",
        "--cse",
        "--gpu-launch-sink-index-computations",
        "--gpu-kernel-outlining",
    ]


def mark_parallel(lines: list[str], counters: list[str]) -> Iterator[str]:
    """Turns each nest of loops over `counters` into one `scf.parallel` with them all.

    Only scalar ops may lie between the loops of a nest. Stock MLIR has no pass for this.
    """
    remaining = iter(lines)
    for line in remaining:
        loop = LOOP.fullmatch(line)
        if not loop or loop[2] not in counters:
            yield line
            continue
        body = list(iter(remaining.__next__, loop[1] + "}"))
        loops, sunk = [loop], []
        while (inner := find_inner_loop(body, counters)) is not None:
            position, loop = inner
            for scalar in body[:position]:
                if any(re.search(rf"%{each[2]}\b", scalar) for each in loops):
                    sunk.append(scalar)
                else:
                    yield scalar
            loops.append(loop)
            body = body[position + 1 : -1]
        # One block shape serves all nests, so a short nest gets leading loops of one iteration.
        columns = [(f"%{name}", "%c0", "%c1", "%c1") for name in counters[: -len(loops)]]
        columns += [(f"%{each[2]}", each[3], each[4], each[5]) for each in loops]
        lists = (", ".join(column) for column in zip(*columns, strict=True))
        yield "scf.parallel ({}) = ({}) to ({}) step ({}) {{".format(*lists)
        yield from [*sunk, *body, "}"]


def find_inner_loop(body: list[str], counters: list[str]) -> tuple[int, re.Match[str]] | None:
    position = next(place for place, line in enumerate(body) if not SCALAR.match(line))
    loop = LOOP.fullmatch(body[position])
    return (position, loop) if loop and loop[2] in counters else None


def generate_transfers(scalar_types: list[str], arrays: list[Array]) -> Iterator[str]:
    """A function `kernel` that calls `loops` on copies of its arrays on the device."""
    types = [f"memref<{'?x' * len(array.shape)}{array.element.lower()}>" for array in arrays]
    scalars = [f"%scalar{number}" for number in range(len(scalar_types))]
    names = [*scalars, *(f"%host{number}" for number in range(len(arrays)))]
    parameters = map("{}: {}".format, names, scalar_types + types)
    yield f"func.func @kernel({', '.join(parameters)}) attributes {{llvm.emit_c_interface}} {{"
    for number, (array, kind) in enumerate(zip(arrays, types, strict=True)):
        for axis, size in enumerate(array.shape):
            yield f"%size{number}.{axis} = arith.constant {size} : index"
        sizes = ", ".join(f"%size{number}.{axis}" for axis in range(len(array.shape)))
        yield f"""%a{number} = gpu.wait async
%device{number}, %b{number} = gpu.alloc async [%a{number}] ({sizes}) : {kind}
%c{number} = gpu.memcpy async [%b{number}] %device{number}, %host{number} : {kind}, {kind}
gpu.wait [%c{number}]"""
    arguments = [*scalars, *(f"%device{number}" for number in range(len(arrays)))]
    yield f"func.call @loops({', '.join(arguments)}) : ({', '.join(scalar_types + types)}) -> ()"
    for number, kind in enumerate(types):
        yield f"""%d{number} = gpu.wait async
%e{number} = gpu.memcpy async [%d{number}] %host{number}, %device{number} : {kind}, {kind}
%f{number} = gpu.dealloc async [%e{number}] %device{number} : {kind}
gpu.wait [%f{number}]"""
    yield "return }"


def generate_input(gpu: GpuKernel, sizes: dict[str, int]) -> str:
    """The kernel as stock MLIR needs it: with parallel loops, on data that is on the device."""
    kernel = gpu.kernel
    improved = HERE / "stock" / kernel.source.name
    text = (improved if improved.exists() else kernel.source).read_text()
    text = text.replace("@kernel", "@loops").replace("attributes {llvm.emit_c_interface}", "")
    scalar_types = ["index"] * len(sizes) + [kernel.element.lower()] * len(kernel.scalars)
    loops = mark_parallel(text.splitlines(), gpu.parallel.split())
    return "\n".join([*loops, *generate_transfers(scalar_types, kernel.describe_arrays(sizes)), ""])
