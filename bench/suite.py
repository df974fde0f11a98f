"""The kernels of the dense suite. Each has NAME.c and NAME.mlir in kernels/."""

from dataclasses import dataclass

from harness import Element


@dataclass(frozen=True)
class Kernel:
    """Describes a function `kernel`, which takes its sizes, scalars and arrays in that order."""

    name: str
    sizes: dict[str, int]
    # Each array's name, and the names of its sizes with spaces between them.
    arrays: dict[str, str]
    scalars: tuple[float, ...] = ()
    element: Element = "F64"
    # The matrices that get a dominant diagonal, so that no pivot is small.
    dominant: tuple[str, ...] = ()
    # How often one timed run calls a kernel that is too light to time alone.
    calls: int = 1


CORE = [
    Kernel(
        "gemm",
        {"ni": 1100, "nj": 1200, "nk": 1300},
        {"C": "ni nj", "A": "ni nk", "B": "nk nj"},
        scalars=(1.5, 1.2),
    ),
    Kernel(
        "2mm",
        {"ni": 600, "nj": 700, "nk": 750, "nl": 850},
        {"T": "ni nj", "A": "ni nk", "B": "nk nj", "C": "nj nl", "D": "ni nl"},
        scalars=(1.5, 1.2),
    ),
    Kernel("syrk", {"n": 1200, "m": 1000}, {"C": "n n", "A": "n m"}, scalars=(1.5, 1.2)),
    Kernel("covariance", {"n": 950, "m": 900}, {"X": "n m", "C": "m m", "mean": "m"}),
    Kernel("jacobi-2d", {"steps": 150, "n": 1700}, {"A": "n n", "B": "n n"}),
    Kernel("floyd-warshall", {"n": 1100}, {"D": "n n"}, element="I32"),
]

KERNELS = [
    *CORE,
    Kernel(
        "3mm",
        {"ni": 550, "nj": 600, "nk": 650, "nl": 700, "nm": 750},
        {
            "E": "ni nj",
            "A": "ni nk",
            "B": "nk nj",
            "F": "nj nl",
            "C": "nj nm",
            "D": "nm nl",
            "G": "ni nl",
        },
    ),
    Kernel("atax", {"m": 3900, "n": 4100}, {"A": "m n", "x": "n", "y": "n", "t": "m"}, calls=30),
    Kernel("mvt", {"n": 4000}, {"x": "n", "y": "n", "u": "n", "v": "n", "A": "n n"}, calls=8),
    Kernel(
        "doitgen", {"nr": 130, "nq": 120, "np": 220}, {"A": "nr nq np", "C": "np np", "row": "np"}
    ),
    Kernel("trmm", {"m": 950, "n": 1100}, {"A": "m m", "B": "m n"}, scalars=(1.5,)),
    Kernel("lu", {"n": 1300}, {"A": "n n"}, dominant=("A",)),
    Kernel("heat-3d", {"steps": 80, "n": 140}, {"A": "n n n", "B": "n n n"}),
    Kernel("seidel-2d", {"steps": 30, "n": 1700}, {"A": "n n"}),
]
