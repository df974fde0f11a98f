"""Measures how --rc-pair scales on a chain of diamonds, over which many objects are live.

Each object is retained before the chain and released after it. Each diamond retains one
of them again, and uses and releases it in both arms.
"""

import argparse
import re
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from count_tools import add_pare_option, markdown_table
from scaling import watch

RETAIN = re.compile(r"rc\.retain\b|call(_intrinsic)? \S*retain\b")


@dataclass(frozen=True)
class Form:
    """How one kind of object is written. In a template, `$` stands for the object."""

    flags: tuple[str, ...]
    declarations: str
    make: str
    retain: str
    release: str
    use: str
    dialect: str = "llvm"


def foreign(runtime: str, retain: str, release: str) -> Form:
    result = "!llvm.ptr" if runtime == "objc" else "()"
    return Form(
        flags=(f"--convert-calls-to-rc=runtime={runtime}",),
        declarations=f"""llvm.func @{retain}(!llvm.ptr) -> {result}
llvm.func @{release}(!llvm.ptr)
llvm.func @unknown()""",
        make="$ = llvm.load volatile %memory : !llvm.ptr -> !llvm.ptr",
        retain=f"llvm.call @{retain}($) : (!llvm.ptr) -> {result}",
        release=f"llvm.call @{release}($) : (!llvm.ptr) -> ()",
        use="llvm.load volatile $ : !llvm.ptr -> i64",
    )


FORMS = {
    # A plain call of objc_release lacks the mark that would make it imprecise.
    "precise": foreign("objc", "objc_retain", "objc_release"),
    "imprecise": foreign("numba", "NRT_incref", "NRT_decref"),
    "native": Form(
        flags=(),
        declarations="func.func private @unknown()\nfunc.func private @make() -> !rc.array<i64>",
        make="$ = func.call @make() : () -> !rc.array<i64>",
        retain="rc.retain $ : !rc.array<i64>",
        release="rc.release $ : !rc.array<i64>",
        use="rc.array.length $ : !rc.array<i64>",
        dialect="func",
    ),
}


def chain(form: Form, diamonds: int, objects: int, with_calls: bool) -> Iterator[str]:
    is_native = form.dialect == "func"
    branches = "cf" if is_native else "llvm"
    names = [f"%object{i}" for i in range(objects)]
    yield f"{form.declarations}\n{form.dialect}.func @chain(%memory: !llvm.ptr) {{"
    yield from (form.make.replace("$", name) for name in names)
    yield from (form.retain.replace("$", name) for name in names)
    for i in range(diamonds):
        name = names[i % objects]
        yield form.retain.replace("$", name)
        yield f"%flag{i} = llvm.load volatile %memory : !llvm.ptr -> i1"
        yield f"{branches}.cond_br %flag{i}, ^left{i}, ^right{i}"
        for arm in "left", "right":
            yield f"^{arm}{i}:"
            if with_calls and arm == "left":
                yield f"{form.dialect}.call @unknown() : () -> ()"
            yield form.use.replace("$", name)
            yield form.release.replace("$", name)
            yield f"{branches}.br ^join{i}"
        yield f"^join{i}:"
    yield from (form.use.replace("$", name) for name in names)
    # A native array comes owned, so it has one more reference to give up.
    yield from (form.release.replace("$", name) for name in names * (1 + is_native))
    yield f"{form.dialect}.return\n}}"


@dataclass(frozen=True)
class Measurement:
    seconds: float
    megabytes: float
    retains_left: int


def measure(tool: Path, form: Form, text: str) -> Measurement:
    with tempfile.TemporaryDirectory() as folder:
        before, after = Path(folder, "before.mlir"), Path(folder, "after.mlir")
        before.write_text(text)
        flags = ["--mlir-disable-threading", *form.flags, "--rc-pair"]
        cost = watch(tool, *flags, before, "-o", after)
        left = len(RETAIN.findall(after.read_text()))
    return Measurement(*cost, left)


def rows(options: argparse.Namespace, name: str, with_calls: bool) -> Iterator[list[str]]:
    form, tool = FORMS[name], options.bin / "pare-opt"
    texts = ["\n".join(chain(form, size, options.objects, with_calls)) for size in options.diamonds]
    # The sizes take turns, so that a change in the machine's load meets them all.
    rounds = [[measure(tool, form, text) for text in texts] for _ in range(options.runs)]
    first = median(each[0].seconds for each in rounds)
    for diamonds, runs in zip(options.diamonds, zip(*rounds, strict=True), strict=True):
        seconds = median(run.seconds for run in runs)
        yield [
            name + (", with calls" if with_calls else ""),
            f"{diamonds:,}",
            f"{runs[0].retains_left:,}",
            f"{seconds:.2f}",
            f"{seconds / first:.1f}",
            f"{max(run.megabytes for run in runs):.0f}",
        ]


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_pare_option(parser)
    parser.add_argument("--forms", nargs="+", choices=FORMS, default=list(FORMS))
    parser.add_argument("--diamonds", nargs="+", type=positive, default=[1000, 10000], metavar="N")
    parser.add_argument("--objects", type=positive, default=100, metavar="N")
    parser.add_argument("--runs", type=positive, default=3, metavar="N", help="for the median")
    options = parser.parse_args()
    titles = ["Form", "Diamonds", "Retains left", "CPU seconds", "Times the first", "Peak MB"]
    body = (
        row
        for name in options.forms
        for with_calls in (False, True)
        for row in rows(options, name, with_calls)
    )
    print(markdown_table(titles, body))


if __name__ == "__main__":
    main()
