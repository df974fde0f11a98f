"""Configures lit, which supplies `config`."""

# ruff: noqa: F821

import os
import sys
from pathlib import Path

import lit.formats

config.name = "Pare"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".mlir", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(Path(config.pare_source_dir, "test"))
config.test_exec_root = str(Path(config.pare_binary_dir, "test"))

config.environment["PATH"] = os.pathsep.join(
    [str(Path(config.pare_binary_dir, "bin")), config.llvm_tools_dir, os.environ["PATH"]]
)

config.substitutions += [
    # Every generated program runs under a time limit and a memory cap.
    ("%limited", "timeout 120 prlimit --data=4000000000"),
    ("%python", sys.executable),
    ("%root", config.pare_source_dir),
]
