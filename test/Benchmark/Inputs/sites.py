"""Prints what the benchmark makes of each check in the LLVM IR on standard input."""

import sys

from check_sites import instrument_sites

for site in instrument_sites(sys.stdin.read())[1]:
    loop = "inner" if site.in_inner_loop else "outer"
    print(*site.lines, loop, "loaded" if site.on_loaded_data else "not loaded")
