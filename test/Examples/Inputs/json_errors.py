"""usage: json_errors.py messages|allocations PROGRAM...

Checks the errors of builds of examples/json.mlir. Counting allocations needs --stats.
"""

import re
import subprocess
import sys
from pathlib import Path

LEVELS = 512
MESSAGES = {
    b"": "1:1: error: expected a value",
    b"\xef\xbb\xbf1": "1:1: error: expected a value",
    b"[1,\n 2,\n]": "3:1: error: expected a value",
    b"[tru]": "1:2: error: expected a value",
    b"[] []": "1:4: error: expected the end of the file",
    b'["a" "b"]': "1:6: error: expected ',' or ']'",
    b'{"a": "b"]': "1:10: error: expected ',' or '}'",
    b'{"a": 1,}': "1:9: error: expected a name in quotes",
    b'{"a" 1}': "1:6: error: expected ':'",
    b"-x": "1:2: error: expected a digit",
    b"1.e5": "1:3: error: expected a digit",
    b"1e+": "1:4: error: expected a digit",
    b"-01": "1:2: error: a number cannot have a leading zero",
    b'"abc': "1:5: error: the string is not closed",
    b'"a\tb"': "1:3: error: a control character must be escaped",
    b'"a\xc0\x80"': "1:3: error: invalid UTF-8",
    rb'"a\x"': "1:3: error: invalid escape",
    rb'"a\u12g4"': "1:3: error: invalid escape",
    rb'"\ud83d\u0041"': "1:2: error: unpaired surrogate",
    rb'"\ude00\ud83d"': "1:2: error: unpaired surrogate",
    b"[" * 10**6: f"1:{LEVELS + 1}: error: nested too deeply",
    b'{"a":' * 10**5: f"1:{5 * LEVELS + 1}: error: nested too deeply",
}


def run(program: str, text: bytes) -> tuple[int, bytes, str]:
    Path("input").write_bytes(text)
    result = subprocess.run([program, "input"], capture_output=True)
    return result.returncode, result.stdout, result.stderr.decode()


def check_messages(program: str) -> None:
    for text, message in MESSAGES.items():
        result = run(program, text)
        assert result == (1, b"", f"input:{message}\n"), (text[:40], result)
    deepest = b"[" * LEVELS + b"]" * LEVELS + b"\n"
    assert run(program, deepest) == (0, deepest, "")


def check_allocations(program: str) -> None:
    def count(opening: bytes) -> int:
        """The size of the file and the message are the same at any depth."""
        status, _, errors = run(program, opening.ljust(5 * LEVELS) + b"?")
        assert status == 1 and "expected a value" in errors, errors
        return int(re.findall(r"^allocations: (\d+)$", errors, re.M)[0])

    at_top = count(b"")
    assert count(b"[" * LEVELS) == at_top
    # Each name is a string, made on the way down.
    assert count(b'{"a":' * LEVELS) == at_top + LEVELS


for program in sys.argv[2:]:
    {"messages": check_messages, "allocations": check_allocations}[sys.argv[1]](program)
