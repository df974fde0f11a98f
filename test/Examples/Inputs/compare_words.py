"""usage: compare_words.py SCRATCH PROGRAM...

Compares builds of examples/word-count.mlir with collections.Counter.
"""

import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

CHUNK = 65536


def expect(text: bytes) -> bytes:
    counts = Counter(re.findall(rb"[a-z\x80-\xff]+", text.lower()))
    ranking = sorted(counts.items(), key=lambda tally: (-tally[1], tally[0]))
    totals = [(b"words in all", counts.total()), (b"different words", len(counts))]
    return b"".join(b"%d %s\n" % (count, label) for label, count in totals + ranking[:10])


def generate() -> Iterator[bytes]:
    yield from [b"", b" \n", b"a", b"b a B A ab", bytes(range(256))]
    # Words and files that end at the end of a chunk, or just beside it.
    for length in (CHUNK - 1, CHUNK, CHUNK + 1):
        yield b"word".rjust(length)
        yield b"word".rjust(length) + b" word"
    yield b"x" * (3 * CHUNK) + b" short " + b"X" * (3 * CHUNK)
    for seed in range(40):
        random = Random(seed)
        alphabet = random.choice([b"abAB \n", b"etaoinshrdlu, ", b"a\xc3\xa9\0 ", range(256)])
        yield bytes(random.choices(alphabet, k=int(10 ** random.uniform(1, 5.5))))


def main() -> None:
    path, *programs = sys.argv[1:]
    for text in generate():
        Path(path).write_bytes(text)
        for program in programs:
            result = subprocess.run([program, path], capture_output=True)
            if (result.returncode, result.stdout, result.stderr) != (0, expect(text), b""):
                sys.exit(f"expected {expect(text)[:500]!r}, but got {result}")


main()
