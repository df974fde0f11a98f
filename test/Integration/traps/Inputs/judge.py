"""usage: judge.py NAME.mlir COMMAND...

Appends NAME.mlir to COMMAND, which must print NAME.expected. If the program has a line
`// FAILS: MESSAGE`, that check must then fail. Otherwise the run must succeed in silence.
If it has a line `// LAUNCHES` and COMMAND has --stats, those must count a launch.
"""

import re
import subprocess
import sys
from pathlib import Path

program = Path(sys.argv[1])
result = subprocess.run([*sys.argv[2:], program], capture_output=True, text=True)
sys.stdout.write(result.stdout)
sys.stderr.write(result.stderr)

failure = re.search(r"^// FAILS: (.*)$", program.read_text(), re.MULTILINE)
if result.returncode != (3 if failure else 0):
    sys.exit(f"wrong exit status {result.returncode}")
if result.stdout != program.with_suffix(".expected").read_text():
    sys.exit("wrong output")
location = re.escape(str(program)) + r":\d+:\d+"
report = f"{location}: error: check failed: {re.escape(failure[1])}\n" if failure else ""
has_stats = "--stats" in sys.argv
if not re.fullmatch(report + (r"([a-z ]+: \d+\n)+" if has_stats else ""), result.stderr):
    sys.exit("wrong message")
must_launch = has_stats and "\n// LAUNCHES\n" in program.read_text()
if must_launch and not re.search(r"^kernel launches: [1-9]", result.stderr, re.MULTILINE):
    sys.exit("nothing was launched")
