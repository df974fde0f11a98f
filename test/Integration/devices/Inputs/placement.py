"""Finds out where the most deeply nested statements of a kernel run, by their locations."""

import re
from math import prod

OFFLOADED = "the main computation runs on the device"
LAUNCH = re.compile(r"( *)offload\.launch \(.*?\) in \((.*?)\)")


def find_main_lines(source):
    """The lines that compute what the deepest loops store or carry."""
    loops, definitions, depths = [], {}, {}
    for number, line in enumerate(source.splitlines(), 1):
        indent = len(line) - len(line.lstrip())
        if loops and line == " " * loops[-1][0] + "}":
            loops.pop()
        elif "scf.for " in line:
            loops.append((indent, number))
        elif definition := re.match(r" *(%\w+) = (?!scf\.)", line):
            definitions[definition[1]] = number
        elif loops and (use := re.match(r" *(?:memref\.store (%\w+)|scf\.yield (.*) :)", line)):
            for value in (use[1] or use[2]).split(", "):
                if definitions.get(value, 0) > loops[-1][1]:
                    depths[definitions[value]] = len(loops)
                elif use[1]:
                    depths[number] = len(loops)
    return {number for number, depth in depths.items() if depth == max(depths.values())}


def add_probes(optimized, main):
    """Has the host print each main line that it runs, and the grid of each launch that has one."""

    def find_lines(text):
        return main & set(map(int, re.findall(r'\.mlir":(\d+):', text)))

    probed = []
    lines = iter(optimized.splitlines())
    for line in lines:
        if launch := LAUNCH.match(line):
            body = [line]
            while not body[-1].startswith(launch[1] + "}"):
                body.append(next(lines))
            for number in find_lines("\n".join(body)):
                probed.append(f'vector.print str "\\ndevice {number}"')
                for extent in launch[2].split(", "):
                    probed.append('vector.print str " "')
                    probed.append(f"vector.print {extent} : index punctuation <no_punctuation>")
            probed += body
            continue
        # Checks and guards take the location of an access, and compute only indices and truth.
        if re.search(r"\b(f32|f64|i8|i32)\b", line) and re.match(r" *(%|memref\.store)", line):
            probed += [f'vector.print str "\\nhost {number}"' for number in find_lines(line)]
        probed.append(line)
    return "\n".join(probed)


def describe(output, main):
    on_host = set(map(int, re.findall(r"^host (\d+)", output, re.MULTILINE)))
    launches = re.findall(r"^device (\d+)((?: -?\d+)+)", output, re.MULTILINE)
    in_parallel = {
        int(number)
        for number, grid in launches
        if prod(max(0, int(extent)) for extent in grid.split()) > 1
    }
    if on_host:
        return f"the host runs lines {sorted(on_host)}"
    if main - in_parallel:
        return f"no grid of several points runs lines {sorted(main - in_parallel)}"
    return OFFLOADED
