"""The programs of the checked suite. Each is checked/NAME.mlir."""

from dataclasses import dataclass

from harness import Element


@dataclass(frozen=True)
class Input:
    """An array of random numbers. The program's sizes give its length and its limit."""

    # A sum of products, as in "height*width + 1".
    length: str
    element: Element = "I32"
    # Integers are from 1 to this.
    limit: str = "1000000000"
    ascending: bool = False


@dataclass(frozen=True)
class Program:
    """Describes a function `kernel`, which takes some of its sizes and then its arrays."""

    name: str
    sizes: dict[str, int]
    arrays: dict[str, Input]
    arguments: tuple[str, ...] = ()
    returns_index: bool = False
    # How often one timed run calls it. A program that sorts in place can be called only once.
    calls: int = 1


PROGRAMS = [
    Program(
        "binary-search",
        {"n": 60_000, "keys": 100_000, "range": 200_000},
        {"sorted": Input("n", limit="range", ascending=True), "keys": Input("keys", limit="range")},
        returns_index=True,
        calls=15,
    ),
    Program("quicksort", {"n": 1_500_000}, {"a": Input("n")}),
    Program(
        "merge",
        {"n": 100_000, "m": 130_000},
        {
            "a": Input("n", ascending=True),
            "b": Input("m", ascending=True),
            "out": Input("n + m"),
        },
        returns_index=True,
        calls=200,
    ),
    Program("heapsort", {"n": 900_000}, {"a": Input("n")}),
    Program("heap-push", {"n": 200_000}, {"items": Input("n"), "heap": Input("n")}, calls=60),
    Program(
        "sieve",
        {"n": 500_000},
        {"composite": Input("n", element="I8", limit="1")},
        arguments=("n",),
        returns_index=True,
        calls=150,
    ),
    Program(
        "string-search",
        {"n": 500_000, "m": 12},
        {
            "text": Input("n", element="I8", limit="4"),
            "pattern": Input("m", element="I8", limit="4"),
        },
        returns_index=True,
        calls=70,
    ),
    Program(
        "ring-buffer",
        {"n": 100_000, "delay": 4_410},
        {
            "samples": Input("n", limit="30000"),
            "ring": Input("delay", limit="1"),
            "out": Input("n"),
        },
        returns_index=True,
        calls=1_300,
    ),
    Program(
        "csr-product",
        {"n": 5_000, "entries": 100_000},
        {
            "starts": Input("n + 1", limit="entries", ascending=True),
            "columns": Input("entries", limit="n"),
            "values": Input("entries", element="F64"),
            "x": Input("n + 1", element="F64"),
            "y": Input("n", element="F64"),
        },
        calls=1_000,
    ),
    Program(
        "flat-blur",
        {"height": 270, "width": 370},
        {"image": Input("height*width", limit="255"), "out": Input("height*width")},
        arguments=("height", "width"),
        calls=4_000,
    ),
    Program(
        "compaction",
        {"n": 300_000, "threshold": 500, "range": 1_000},
        {"items": Input("n", limit="range"), "out": Input("n")},
        arguments=("threshold",),
        returns_index=True,
        calls=100,
    ),
    Program("rotate", {"n": 100_000, "shift": 37_000}, {"a": Input("n")}, ("shift",), calls=1_500),
    Program("insertion-sort", {"n": 35_000}, {"a": Input("n")}),
    Program(
        "histogram",
        {"n": 100_000, "bins": 1_000},
        {"values": Input("n", limit="bins"), "bins": Input("bins + 1", limit="1")},
        calls=2_500,
    ),
    Program(
        "edit-distance",
        {"n": 7_000, "m": 9_000},
        {
            "s": Input("n", element="I8", limit="4"),
            "t": Input("m", element="I8", limit="4"),
            "row": Input("m + 1"),
        },
        returns_index=True,
    ),
    Program(
        "knapsack",
        {"n": 4_000, "capacity": 50_000, "heaviest": 1_000},
        {
            "weights": Input("n", limit="heaviest"),
            "values": Input("n", limit="1000"),
            "best": Input("capacity + 1"),
        },
    ),
]
