"""What the compiler wrappers share: running Pare on one LLVM module."""

import os
import shlex
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

DEFAULT_FLAGS = "--rc-pair --eliminate-constraints --hoist-checks"


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def get_flags() -> list[str]:
    return shlex.split(os.environ.get("PARE_OPT_FLAGS", DEFAULT_FLAGS))


def run_pare(module: Path) -> Path:
    """Optimizes a module that LLVM has simplified, and returns the new file."""
    imported, optimized, exported = (
        module.with_name(module.name + suffix) for suffix in (".mlirbc", ".pare.mlirbc", ".pare.ll")
    )
    # Bytecode keeps locations for remarks, and does not repeat a large table's type.
    run("pare-translate", "--import-llvm", "--emit-bytecode", module, "-o", imported)
    run("pare-opt", *get_flags(), "--emit-bytecode", imported, "-o", optimized)
    run("pare-translate", "--mlir-to-llvmir", optimized, "-o", exported)
    return exported


def exit_after(main: Callable[[], None]) -> None:
    """Runs `main`. A tool that fails has said why, so only its status is passed on."""
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(max(error.returncode, 1))
    except OSError as error:
        sys.exit(f"pare: error: {error}")
