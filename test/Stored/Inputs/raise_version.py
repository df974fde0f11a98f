"""Prints bytecode with the version 1 of its only versioned dialect changed to 9."""

import sys
from pathlib import Path

# The section of a dialect's version, of one byte. Numbers are stored as 2 * n + 1.
SECTION = b"\x07\x03"

stored = Path(sys.argv[1]).read_bytes()
sys.stdout.buffer.write(stored.replace(SECTION + b"\x03", SECTION + b"\x13", 1))
