"""Fails unless each paragraph of a page's cmake and tablegen blocks occurs in a project."""

import re
import sys
from pathlib import Path

page, project = map(Path, sys.argv[1:])
sources = (project / "CMakeLists.txt").read_text() + (project / "Tiny.td").read_text()
blocks = re.findall(r"^```(?:cmake|tablegen)\n(.*?)^```$", page.read_text(), re.M | re.S)
missing = [part for block in blocks for part in block.split("\n\n") if part not in sources]
if missing or not blocks:
    sys.exit("not in the project:\n" + "\n".join(missing))
