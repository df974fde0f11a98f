"""Fails unless mlir-opt with the plugin does what pare-opt does.

compare.py PLUGIN FILE PASSES   runs a pipeline, which must succeed and change the file
compare.py PLUGIN FILE          runs each pass and pipeline that pare-opt adds to mlir-opt
"""

import re
import subprocess
import sys

plugin, source, *pipelines = sys.argv[1:]
STOCK = ["mlir-opt", f"--load-dialect-plugin={plugin}", f"--load-pass-plugin={plugin}"]


def run(*command):
    result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    # Upstream notes in a GPU binary how long it took to make.
    return result.returncode, re.sub(r"TimeInMs = \d+", "", result.stdout), result.stderr


def optimize(tool, passes):
    return run(*tool, source, f"--pass-pipeline=builtin.module({passes})")


def compare(passes):
    ours, theirs = optimize(["pare-opt"], passes), optimize(STOCK, passes)
    if ours != theirs:
        sys.exit(f"{passes} differs:\n{ours[2]}\n{theirs[2]}")
    return ours


def list_passes(tool):
    return set(re.findall(r"^ {6}--([\w-]+)", run(tool, "--help")[1], re.MULTILINE))


for passes in pipelines:
    status, output, errors = compare(passes)
    if status != 0 or output == optimize(["pare-opt"], "")[1]:
        sys.exit(f"{passes} failed or did nothing:\n{errors}")
if not pipelines:
    for name in sorted(list_passes("pare-opt") - list_passes("mlir-opt")):
        print(name, "exits with", compare(name)[0])
