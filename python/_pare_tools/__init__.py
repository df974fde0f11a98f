"""Starts the tools in the package `pare`, without the time that importing it would take."""

import os
import signal
import sys
from pathlib import Path


def main() -> None:
    # Python ignores these, and the tool would inherit that.
    for number in signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(number, signal.SIG_DFL)
    tool = Path(__file__).parent.with_name("pare") / "bin" / Path(sys.argv[0]).name
    os.execv(tool, [str(tool), *sys.argv[1:]])
