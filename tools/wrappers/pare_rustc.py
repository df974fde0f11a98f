"""Runs rustc with Pare between LLVM's simplification and its loop optimizations.

Under -Clinker-plugin-lto, rustc stops after inlining and simplifying, and hands
bitcode to the linker. `compile` asks for that, with `link` as the linker. `link`
finishes each module with Pare, opt and llc, then calls the real linker.
"""

import os
import re
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from middle_end import exit_after, run, run_pare

PLUGIN_OPTIONS = "-Wl,-plugin-opt="
BITCODE_MAGIC = b"BC\xc0\xde"


def compile_crate(arguments: list[str]) -> None:
    is_query = any(word.startswith("--print") for word in arguments)
    if not is_query and re.search(r"--crate-type[= ]\S*staticlib", " ".join(arguments)):
        sys.exit("pare-rustc: error: a staticlib is never linked, so Pare cannot run on it")
    # With more units, inlining between them would be left to the linker.
    run(
        "rustc",
        *arguments,
        "-Clinker-plugin-lto",
        "-Ccodegen-units=1",
        "-Clinker=pare-rustc-linker",
    )


def is_bitcode(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(BITCODE_MAGIC)) == BITCODE_MAGIC


@dataclass
class Linker:
    level: str
    scratch: Path

    def finish_module(self, module: Path) -> None:
        """Replaces a file of bitcode with machine code."""
        final = module.with_suffix(".ll")
        source = module if self.level == "O0" else run_pare(module)
        run("opt", "-S", f"-{self.level}", source, "-o", final)
        if directory := os.environ.get("PARE_SAVE_IR"):
            shutil.copy(final, Path(directory, final.name))
        like_rustc = ["-relocation-model=pic", "-function-sections", "-data-sections"]
        like_rustc += ["-trap-unreachable", "-no-trap-after-noreturn"]
        run("llc", f"-{self.level}", "-filetype=obj", *like_rustc, final, "-o", module)

    def finish_library(self, library: Path, directory: Path) -> Path:
        run("llvm-ar", "x", f"--output={directory}", library)
        modules = list(filter(is_bitcode, directory.iterdir()))
        if not modules:
            return library
        for module in modules:
            self.finish_module(module)
        copy = Path(shutil.copyfile(library, directory / library.name))
        run("llvm-ar", "rs", copy, *modules)
        return copy

    def finish_argument(self, argument: str) -> str:
        path = Path(argument)
        if path.suffix not in (".o", ".rlib") or not path.is_file():
            return argument
        directory = Path(tempfile.mkdtemp(dir=self.scratch))
        if path.suffix == ".rlib":
            return str(self.finish_library(path, directory))
        if not is_bitcode(path):
            return argument
        copy = Path(shutil.copy(path, directory))
        self.finish_module(copy)
        return str(copy)


def link(arguments: list[str]) -> None:
    plugin_options = [word for word in arguments if word.startswith(PLUGIN_OPTIONS)]
    level = re.search(r"=(O\d)", "".join(plugin_options))
    inputs = [word for word in arguments if word not in plugin_options]
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        linker = Linker(level[1] if level else "O3", Path(scratch))
        run(os.environ.get("PARE_LINKER", "cc"), *pool.map(linker.finish_argument, inputs))


if __name__ == "__main__":
    step = {"compile": compile_crate, "link": link}[sys.argv[1]]
    exit_after(lambda: step(sys.argv[2:]))
