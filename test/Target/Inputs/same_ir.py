"""Compares two files of LLVM IR, and prints how they differ.

Unlike llvm-diff, it looks at attributes and metadata. It ignores names of local
values, numbers of attribute groups and metadata, and the order of symbols and of
a phi's operands. With --dropped, it also ignores what docs/llvm-ir.md lists as
dropped.
"""

import difflib
import re
import subprocess
import sys

ENTITY = re.compile(r"^define .*?^}$|^\S[^\n]*", re.M | re.S)
NODE = re.compile(r"!\d+\b")

ATTACHMENT = r", ![\w.]+ !\d+"
PURE = r"llvm\.(?:[su](?:min|max|add|sub|mul)|abs|ct|fsh|bswap|threadlocal|fabs|vector\.reduce)"
# In lines that match the first pattern, what matches the second.
DROPPED = [
    (r" = phi ", ATTACHMENT),
    (r"to label |call .*@llvm\.(?!mem)", r", !(noalias|alias\.scope) !\d+"),
    (rf"call .*@{PURE}", r" (noundef|nonnull|align \d+|range\(.*?\))"),
    (r"getelementptr", r"(?<=getelementptr)[a-z ]*(\(-?\d+, \d+\) )?\([^()]*\)"),
    (r"^declare .*@llvm\.", r".+"),
]


def forget_dropped(line):
    for where, what in DROPPED:
        if re.search(where, line):
            line = re.sub(what, "", line)
    return line


def without_local_names(path):
    bitcode = subprocess.check_output(["llvm-as", path, "-o", "-"])
    command = ["opt", "-S", "--discard-value-names"]
    return subprocess.check_output(command, input=bitcode).decode()


def sort_phi(match):
    return " ".join(sorted(re.findall(r"\[ .*? \]", match[0])))


def canonical(path):
    text = re.sub(r"^;.*| +; preds = .*", "", without_local_names(path), flags=re.M)
    if "--dropped" in sys.argv:
        text = "\n".join(map(forget_dropped, text.splitlines()))
    groups = dict(re.findall(r"^attributes (#\d+) = (.*)", text, re.M))
    nodes = dict(re.findall(r"^(!\d+) = (.*)", text, re.M))
    text = re.sub(r"^(attributes #|!)\d+ = .*", "", text, flags=re.M)
    text = re.sub(r"#\d+\b", lambda m: groups.get(m[0], m[0]), text)
    text = re.sub(r"\[ .*, %\d+ \]", sort_phi, text)
    entities = sorted(ENTITY.findall(text), key=lambda e: NODE.sub("!", e))

    order, numbers = [], {}

    def renumber(match):
        if match[0] not in nodes:
            return match[0]
        if match[0] not in numbers:
            numbers[match[0]] = f"!{len(order)}"
            order.append(match[0])
        return numbers[match[0]]

    lines = NODE.sub(renumber, "\n".join(entities)).splitlines()
    # Renumbering a node appends the nodes that it names.
    lines += [f"{numbers[n]} = {NODE.sub(renumber, nodes[n])}" for n in order]
    return lines


before, after = sys.argv[-2:]
difference = list(
    difflib.unified_diff(canonical(before), canonical(after), before, after, n=0, lineterm="")
)
print(*difference, sep="\n")
sys.exit(bool(difference))
