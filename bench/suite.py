"""The kernels of the dense suite. Each has NAME.c and NAME.mlir in kernels/."""

from dataclasses import dataclass, field
from math import prod
from pathlib import Path

from harness import HERE, Array, Element


def evaluate(formula: str, sizes: dict[str, int]) -> int:
    """The value of a sum of products of sizes and numbers."""
    terms = (map(str.strip, term.split("*")) for term in formula.split("+"))
    return sum(prod(sizes.get(factor) or int(factor) for factor in term) for term in terms)


@dataclass(frozen=True)
class Kernel:
    """Describes a function `kernel`, which takes its sizes, scalars and arrays in that order."""

    name: str
    sizes: dict[str, int]
    # Each array's name, and its extents with spaces between them. An extent is a sum of products.
    arrays: dict[str, str]
    scalars: tuple[float, ...] = ()
    element: Element = "F64"
    # The arrays that hold something else.
    elements: dict[str, Element] = field(default_factory=dict)
    # Integers are from 1 to this.
    limit: int = 10**6
    # The matrices that get a dominant diagonal, so that no pivot is small.
    dominant: tuple[str, ...] = ()
    # What an array's random numbers are multiplied by, if not by 1.
    factors: dict[str, float] = field(default_factory=dict)
    # How often one timed run calls a kernel that is too light to time alone.
    calls: int = 1

    @property
    def source(self) -> Path:
        return HERE / "kernels" / f"{self.name}.mlir"

    def describe_arrays(self, sizes: dict[str, int]) -> list[Array]:
        return [
            Array(
                name,
                self.elements.get(name, self.element),
                [evaluate(extent, sizes) for extent in shape.split()],
                dominant=name in self.dominant,
                limit=self.limit,
                factor=self.factors.get(name, 1),
            )
            for name, shape in self.arrays.items()
        ]


def alike(names: str, shape: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), shape)


ALPHA_BETA = (1.5, 1.2)
PRODUCT = {"C": "ni nj", "A": "ni nk", "B": "nk nj"}

GEMM = Kernel("gemm", {"ni": 1200, "nj": 1300, "nk": 1400}, PRODUCT, ALPHA_BETA)

POLYBENCH = [
    GEMM,
    Kernel(
        "gemver",
        {"n": 3900},
        {"A": "n n", **alike("u1 v1 u2 v2 w x y z", "n")},
        ALPHA_BETA,
        calls=6,
    ),
    Kernel("gesummv", {"n": 2900}, alike("A B", "n n") | alike("t x y", "n"), ALPHA_BETA, calls=75),
    Kernel("symm", {"m": 800, "n": 900}, {"C": "m n", "A": "m m", "B": "m n"}, ALPHA_BETA),
    Kernel("syr2k", {"n": 930, "m": 830}, {"C": "n n", "A": "n m", "B": "n m"}, ALPHA_BETA),
    Kernel("syrk", {"n": 1200, "m": 1000}, {"C": "n n", "A": "n m"}, ALPHA_BETA),
    Kernel("trmm", {"m": 950, "n": 1100}, {"A": "m m", "B": "m n"}, (1.5,)),
    Kernel(
        "2mm",
        {"ni": 680, "nj": 740, "nk": 780, "nl": 860},
        {"T": "ni nj", "A": "ni nk", "B": "nk nj", "C": "nj nl", "D": "ni nl"},
        ALPHA_BETA,
    ),
    Kernel(
        "3mm",
        {"ni": 600, "nj": 630, "nk": 650, "nl": 700, "nm": 750},
        {"E": "ni nj", "A": "ni nk", "B": "nk nj"}
        | {"F": "nj nl", "C": "nj nm", "D": "nm nl", "G": "ni nl"},
    ),
    Kernel("atax", {"m": 3900, "n": 4100}, {"A": "m n", "x": "n", "y": "n", "t": "m"}, calls=42),
    Kernel(
        "bicg",
        {"n": 4100, "m": 3900},
        {"A": "n m", "s": "m", "q": "n", "p": "m", "r": "n"},
        calls=46,
    ),
    Kernel(
        "doitgen", {"nr": 160, "nq": 140, "np": 220}, {"A": "nr nq np", "C": "np np", "row": "np"}
    ),
    Kernel("mvt", {"n": 4000}, {**alike("x y u v", "n"), "A": "n n"}, calls=6),
    Kernel("cholesky", {"n": 1700}, {"A": "n n"}, dominant=("A",)),
    # Small correlations keep the Toeplitz matrix positive definite.
    Kernel("durbin", {"n": 37000}, alike("r y z", "n"), factors={"r": 5e-6}),
    Kernel(
        "gramschmidt", {"m": 870, "n": 770}, {"A": "m n", "R": "n n", "Q": "m n"}, dominant=("A",)
    ),
    Kernel("lu", {"n": 1300}, {"A": "n n"}, dominant=("A",)),
    Kernel("ludcmp", {"n": 1300}, {"A": "n n", **alike("b x y", "n")}, dominant=("A",)),
    Kernel("trisolv", {"n": 5000}, {"L": "n n", "x": "n", "b": "n"}, dominant=("L",), calls=62),
    Kernel(
        "correlation",
        {"n": 1050, "m": 1000},
        {"X": "n m", "C": "m m", "mean": "m", "deviation": "m"},
    ),
    Kernel("covariance", {"n": 1050, "m": 1000}, {"X": "n m", "C": "m m", "mean": "m"}),
    Kernel("deriche", {"w": 3800, "h": 2100}, alike("In Out F B", "w h"), (0.25,), "F32", calls=4),
    Kernel("floyd-warshall", {"n": 1220}, {"D": "n n"}, element="I32"),
    Kernel(
        "nussinov",
        {"n": 1620},
        {"bases": "n", "T": "n n"},
        element="I32",
        elements={"bases": "I8"},
        limit=4,
        factors={"T": 0},
    ),
    Kernel("adi", {"steps": 55, "n": 1100}, alike("U V P Q", "n n"), (2.0, 1.0)),
    Kernel(
        "fdtd-2d",
        {"steps": 130, "nx": 1400, "ny": 1600},
        {**alike("Ex Ey Hz", "nx ny"), "source": "steps"},
    ),
    Kernel("heat-3d", {"steps": 140, "n": 140}, alike("A B", "n n n")),
    Kernel("jacobi-1d", {"steps": 600, "n": 1_000_000}, alike("A B", "n")),
    Kernel("jacobi-2d", {"steps": 150, "n": 1700}, alike("A B", "n n")),
    Kernel("seidel-2d", {"steps": 34, "n": 1700}, {"A": "n n"}),
]

OTHERS = [
    Kernel("min-plus", {"ni": 950, "nj": 1000, "nk": 1100}, PRODUCT, element="I32"),
    Kernel(
        "conv-2d",
        {"nf": 24, "nc": 20, "h": 420, "w": 500, "r": 3},
        {"Out": "nf h w", "In": "nc h+r w+r", "W": "nf nc r r"},
        element="F32",
    ),
    Kernel(
        "distances",
        {"n": 1500, "m": 3500, "d": 200},
        {"D": "n m", "X": "n d", "Y": "m d"},
        element="F32",
    ),
    Kernel("matmul-f32", {"ni": 950, "nj": 900, "nk": 950}, PRODUCT, element="F32"),
    Kernel(
        "matmul-i8",
        {"ni": 2300, "nj": 2400, "nk": 2500},
        {"C": "ni nj", "A": "ni nk", "B": "nj nk"},
        element="I32",
        elements={"A": "I8", "B": "I8"},
        limit=100,
    ),
    Kernel(
        "matmul-flat",
        {"ni": 750, "nj": 800, "nk": 850},
        {"C": "ni*nj", "A": "ni*nk", "B": "nk*nj"},
    ),
    Kernel(
        "polynomial",
        {"n": 5000, "m": 900_000},
        {"c": "n+m", "a": "n", "b": "m"},
        element="I32",
        limit=100,
    ),
    Kernel("transpose", {"n": 3900, "m": 4300}, {"A": "n m", "B": "m n"}, element="F32", calls=10),
    Kernel(
        "n-body",
        {"n": 230_000, "m": 1500},
        {"P": "3 n", "V": "3 n", "Q": "3 m", "mass": "m"},
        (0.01,),
    ),
    Kernel(
        "masked-stencil",
        {"steps": 230, "n": 1900},
        alike("A B kind", "n n"),
        element="F32",
        elements={"kind": "I32"},
        limit=10,
    ),
]

KERNELS = POLYBENCH + OTHERS
