"""The kernels of the GPU suite, at sizes for an H100."""

from dataclasses import dataclass, replace

from suite import KERNELS, Kernel, alike

# Threads in a block, by the number of parallel loops. The last loop runs along x.
Shapes = tuple[tuple[int, ...], ...]
BLOCK_SHAPES: dict[int, Shapes] = {
    1: ((128,), (256,), (512,)),
    2: ((16, 16), (8, 32), (2, 128)),
    3: ((2, 4, 32), (1, 8, 32), (1, 2, 128)),
}


@dataclass(frozen=True)
class GpuKernel:
    kernel: Kernel
    # The counters of the loops that stock MLIR is told are parallel.
    parallel: str
    # For a stream or a stencil, the least bytes that one call moves, as a sum of products.
    traffic: str = "0"
    # Block shapes that suit stock MLIR better than the usual ones.
    shapes: Shapes = ()
    # The file in cuda/ that does the same with one of NVIDIA's libraries.
    library: str | None = None

    @property
    def block_shapes(self) -> Shapes:
        return self.shapes or BLOCK_SHAPES[len(self.parallel.split())]


def resize(name: str, **sizes: int) -> Kernel:
    """A kernel of the dense suite, at other sizes."""
    (kernel,) = (kernel for kernel in KERNELS if kernel.name == name)
    return replace(kernel, sizes={size: sizes[size] for size in kernel.sizes}, calls=1)


def stream(name: str, arrays: str, *scalars: float) -> Kernel:
    return Kernel(name, {"n": 40_000_000}, alike(arrays, "n"), scalars)


# Where a warp strides through an array, few columns and many rows load the fewest lines.
NARROW = ((64, 4), (32, 8), (16, 16))

GPU_KERNELS = [
    GpuKernel(resize("matmul-f32", ni=4096, nj=4096, nk=4096), "i j", library="cublas"),
    GpuKernel(stream("copy", "A B"), "i", "2*8*n", library="memcpy"),
    GpuKernel(stream("scale", "A B", 1.5), "i", "2*8*n"),
    GpuKernel(stream("triad", "A B C", 1.5), "i", "3*8*n"),
    # A step is two sweeps, each of which reads one array and writes the inside of the other.
    GpuKernel(resize("jacobi-1d", steps=10, n=32_000_000), "i", "4*8*steps*n+-4*8*steps"),
    GpuKernel(resize("jacobi-2d", steps=10, n=5700), "i j", "4*8*steps*n*n+-8*8*steps*n"),
    GpuKernel(resize("heat-3d", steps=10, n=320), "i j k", "4*8*steps*n*n*n+-12*8*steps*n*n"),
    # One sweep reads three arrays and writes Ex and Ey. The next reads three and writes Hz.
    GpuKernel(resize("fdtd-2d", steps=10, nx=5000, ny=5200), "i j", "9*8*steps*nx*ny"),
    GpuKernel(resize("gemm", ni=2800, nj=2900, nk=3000), "i j"),
    GpuKernel(resize("syrk", n=3000, m=2500), "i j", shapes=NARROW),
    # It has fewer points than the device has threads, and small blocks spread them furthest.
    GpuKernel(resize("mvt", n=8000), "i", shapes=((32,), (64,), (128,))),
    GpuKernel(resize("min-plus", ni=2800, nj=2900, nk=3000), "i j"),
    GpuKernel(resize("conv-2d", nf=64, nc=64, h=500, w=600, r=3), "f y x"),
    GpuKernel(resize("distances", n=6000, m=7000, d=500), "i j", shapes=NARROW),
    GpuKernel(resize("transpose", n=6000, m=6200), "i j", shapes=((32, 8), (16, 16), (8, 32))),
    GpuKernel(resize("n-body", n=500_000, m=4000), "i"),
]
