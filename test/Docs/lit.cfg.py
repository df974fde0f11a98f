"""Makes a test of each `mlir` block in the manual, named after its page and line.

A block that starts with a RUN line is a lit test as it stands. Any other must be accepted by
pare-opt.
"""

# ruff: noqa: F821

import re
import shutil
import textwrap
from pathlib import Path

BLOCK = re.compile(r"^ *```mlir\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)

source = Path(config.pare_source_dir)
examples = Path(config.pare_binary_dir, "test/Docs/examples")
shutil.rmtree(examples, ignore_errors=True)
examples.mkdir()

for page in [*source.glob("README.md"), *source.glob("docs/*.md")]:
    text = page.read_text(encoding="utf-8")
    for block in BLOCK.finditer(text):
        example = textwrap.dedent(block[1])
        if not example.startswith("// RUN:"):
            example += "// RUN: pare-opt %s -o /dev/null\n"
        line = text.count("\n", 0, block.start()) + 1
        (examples / f"{page.stem}-{line}.mlir").write_text(example, encoding="utf-8")

config.name = "Pare docs"
config.test_source_root = config.test_exec_root = str(examples)
