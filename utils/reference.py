"""Writes docs/reference from the TableGen descriptions of the ops and passes."""

import argparse
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NOTICE = "<!-- `make docs` generates this page from the .td files in include/. -->\n\n"
PIPELINES = """The pipelines have pages of their own: [`--pare-to-loops`](../tensors.md),
[`--pare-optimize`](../architecture.md#the-pipeline) and [`--pare-to-llvm`](../driver.md).

"""

# What the syntax and the example already say, or what only C++ needs.
CLUTTER = re.compile(
    r"^(<!--.*-->|\[TOC\]|(Interfaces|Effects|Traits): .*)$"
    r"| \((::)?(mlir::)?pare::\w+::\w+\)$"
    r"|^#### (Operands|Results|Attributes|Parameters):\n(\n|[|<].*\n)*",
    re.MULTILINE,
)


def generate(tablegen: list[str], action: str, source: Path) -> str:
    text = subprocess.check_output([*tablegen, action, str(source)], text=True)
    return re.sub(r"\n{3,}", "\n\n", CLUTTER.sub("", text)).strip() + "\n"


def generate_pages(tablegen: list[str]) -> dict[str, str]:
    include = ROOT / "include"
    pages = {
        name.lower(): generate(
            tablegen, "-gen-dialect-doc", include / f"Dialect/{name}/IR/{name}Ops.td"
        )
        for name in ("RC", "Offload")
    }
    groups = (generate(tablegen, "-gen-pass-doc", it) for it in sorted(include.rglob("Passes.td")))
    pages["passes"] = "# Passes\n\n" + PIPELINES + "\n".join(groups).replace("### `-", "### `--")
    return pages


def find_entries_without_example(page: str) -> list[str]:
    entries = re.split(r"^### ", page, flags=re.MULTILINE)[1:]
    return [it.partition("\n")[0] for it in entries if it.startswith("`") and "```mlir" not in it]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--llvm", type=Path, required=True, help="the prefix of LLVM and MLIR")
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--output", type=Path, default=ROOT / "docs/reference")
    options = parser.parse_args()
    includes = options.llvm / "include", options.build / "headers"
    tablegen = [str(options.llvm / "bin/mlir-tblgen"), *(f"-I{it}" for it in includes)]
    options.output.mkdir(exist_ok=True)
    for name, page in generate_pages(tablegen).items():
        if bare := find_entries_without_example(page):
            sys.exit(f"error: no example for {', '.join(bare)}")
        (options.output / f"{name}.md").write_text(NOTICE + page)


if __name__ == "__main__":
    main()
