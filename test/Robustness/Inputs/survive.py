"""Runs each of Pare's passes on each case of a file, and names the cases that fail.

A pass fails if it crashes, hangs, reports an error, leaves IR that does not verify,
or drops an op of the unregistered dialect `keep`.

Cases are separated by `// -----`. A case is a module, after these expansions:

  // EACH T: a | b     One case for each choice, which replaces `$T`.
  // INSIDE: %p: type  What follows goes into each function of hosts.mlir, which gains
                       these parameters. It may use `%i`, `%n`, `%m` and `%c`, and
                       defines the subscript `%j`, or else that is `%i`.
"""

import argparse
import itertools
import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
SEPARATOR = "\n// -----\n"
# What `--dump-pass-pipeline` prints as each case starts.
START = re.compile(r"^Pass Manager with \d+ passes:\n.*\n", re.MULTILINE)
# Passes whose job includes saying no, and how they say it.
NOT_LOWERED = (
    r"cannot lower|failed to legalize|has a name that the lowering|conversion .* failed"
    r"|by non-positive value"
)
REFUSALS = {
    "--convert-calls-to-rc=runtime=objc": r"is named as the runtime's",
    "--convert-rc-to-llvm": NOT_LOWERED,
    "--pare-to-llvm": NOT_LOWERED,
    "--pare-to-loops": r"bufferiz|unknown memory side effects",
    "--rc-verify": r"there is no proof",
}
# Passes that refuse to run by themselves.
PREPARED = {
    "convert-calls-to-rc": ["--convert-calls-to-rc=runtime=objc"],
    "convert-rc-to-llvm": ["--rc-insert", "--convert-rc-to-llvm"],
}


def list_pipelines():
    tables = (HERE.parents[2] / "include").rglob("*.td")
    names = [it for td in tables for it in re.findall(r'Pass<\s*"([\w-]+)"', td.read_text())]
    assert "rc-pair" in names, "the passes are no longer where this looks for them"
    targets = "cpu", "cuda", "opencl", "auto"
    return [
        *(PREPARED.get(name, [f"--{name}"]) for name in sorted(names)),
        ["--pare-to-loops"],
        ["--pare-to-llvm"],
        ["--insert-checks", "--hoist-checks"],
        ["--insert-checks", "--eliminate-constraints"],
        ["--pare-optimize"],
        *(
            ["--insert-checks", f"--pare-optimize=target={target} offload-threshold=0"]
            for target in targets
        ),
    ]


def plant(case):
    parts = re.split(r"^// INSIDE:(.*)\n", case, flags=re.MULTILINE)
    if len(parts) == 1:
        return case
    declarations, parameters, body = parts
    pairs = [it.strip().split(": ", 1) for it in re.split(r", (?=%)", parameters) if it.strip()]
    hosts = (HERE / "hosts.mlir").read_text()
    for hole, text in {
        "$PARAMETERS": "".join(f", {name}: {kind}" for name, kind in pairs),
        "$ARGUMENTS": "".join(f", {name}" for name, _ in pairs),
        "$TYPES": "".join(f", {kind}" for _, kind in pairs),
        "$BODY": body,
        "$J": "%j" if re.search(r"%j\b", body) else "%i",
    }.items():
        hosts = hosts.replace(hole, text)
    return declarations + hosts


def read_cases(path):
    """Yields the name and the text of each case."""
    line = 1
    for chunk in path.read_text().split(SEPARATOR):
        lists = dict(re.findall(r"^// EACH (\w+): (.*)", chunk, re.MULTILINE))
        for choices in itertools.product(*(it.split(" | ") for it in lists.values())):
            text = re.sub(r"^// (EACH|RUN).*\n", "", chunk, flags=re.MULTILINE)
            for name, choice in zip(lists, choices, strict=True):
                text = re.sub(rf"\${name}\b", choice, text)
            yield " ".join([f"{path.name}:{line}", *choices]), plant(text)
        line += chunk.count("\n") + 2


def launch(flags, cases):
    """Returns the status, or None after a hang, and the two outputs."""
    command = ["pare-opt", "--allow-unregistered-dialect", "--mlir-disable-threading"]
    command += ["--split-input-file", "--output-split-marker=// -----", "--dump-pass-pipeline"]
    source = SEPARATOR.join(text for _, text in cases).encode()
    try:
        done = subprocess.run([*command, *flags], input=source, capture_output=True, timeout=20)
    except subprocess.TimeoutExpired as hang:
        return None, "", (hang.stderr or b"").decode()
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def judge(flags, cases):
    """Yields the name of each case that fails, and why. Only a crash costs another launch."""
    status, output, errors = launch(flags, cases)
    early, *logs = START.split(errors)
    if not logs or (status in (0, 1) and len(logs) != len(cases)):
        sys.exit(f"not every case is valid:\n{early}{''.join(logs)}")
    refusal = REFUSALS.get(flags[-1], "(?!)")
    for (name, _), log in zip(cases, logs, strict=False):
        if any(not re.search(refusal, it) for it in re.findall(r"error: .*", log)):
            yield name, log
    if status not in (0, 1):
        yield cases[len(logs) - 1][0], ("crash\n" if status else "hang\n") + logs[-1]
        if rest := cases[len(logs) :]:
            yield from judge(flags, rest)
        return
    for (name, text), log, result in zip(cases, logs, output.split("// -----"), strict=True):
        lost = [it for it in re.findall(r'"keep\.\w+"', text) if it not in result]
        if lost and "error: " not in log:
            yield name, f"dropped {lost[0]}"


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("file", type=Path)
    parser.add_argument("--show", metavar="NAME", help="print the case of this name")
    options = parser.parse_args()
    cases = list(read_cases(options.file))
    if options.show:
        print(dict(cases)[options.show])
        return 0
    failures = 0
    for flags in list_pipelines():
        for name, reason in judge(flags, cases):
            print(f"FAIL {name}: pare-opt {' '.join(flags)}\n{reason[:2000]}", flush=True)
            failures += 1
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
