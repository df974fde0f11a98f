"""usage: compare_json.py SCRATCH PROGRAM...

Compares builds of examples/json.mlir with Python's json, on valid and damaged documents.
"""

import json
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

NUMBERS = [
    *("0", "-0", "7", "-7", "10", "0.0", "-0.5", "1e5", "1E+5", "0e-0", "2.50e-3", "1e999"),
    *(str(sign * size) for sign in (1, -1) for size in (10**18 - 1, 2**63 - 1, 2**63, 2**64)),
]
CODES = [0, 0x1F, 0x20, 0x7F, 0x80, 0x7FF, 0x800, 0xD7FF, 0xE000, 0xFFFF, 0x10000, 0x10FFFF]
DAMAGE = [
    *(bytes([byte]) for byte in b'[]{},:"\\ \t\f\0-+.eE019ugtfn\x7f\x80\xbf\xc2\xe0\xf4\xff'),
    *(rb"\ud800", rb"\udc00", rb"\u12", b"NaN", b"Infinity", b"\xef\xbb\xbf"),
]
# Each side of every boundary of UTF-8.
SEQUENCES = (
    "80 bf 8080 c080 c1bf c280 c27f c2c0 dfbf c2 e09fbf e0a080 e0a0 ed9fbf eda080 edbfbf ee8080 "
    "f08fbfbf f0908080 f09080 f48fbfbf f4908080 f5808080 f888808080 fc8480808080 "
    "fe808080808080 ff80808080808080"
)


class Verbatim(str):
    """JSON that is printed already."""


def dump(value: object) -> str:
    if isinstance(value, Verbatim):
        return value
    if isinstance(value, list):
        return f"[{','.join(map(dump, value))}]"
    return json.dumps(value, ensure_ascii=False)


def dump_members(members: list[tuple[str, object]]) -> Verbatim:
    return Verbatim("{" + ",".join(f"{dump(name)}:{dump(value)}" for name, value in members) + "}")


def refuse(constant: str) -> None:
    raise ValueError(constant)


def expect(text: bytes) -> bytes | None:
    """None stands for an error. Encoding refuses unpaired surrogates."""
    try:
        value = json.loads(
            text.decode(),
            parse_int=Verbatim,
            parse_float=Verbatim,
            parse_constant=refuse,
            object_pairs_hook=dump_members,
        )
        return f"{dump(value)}\n".encode()
    except ValueError:
        return None


def make_string(random: Random) -> str:
    def make_character() -> str:
        code = random.choice([*CODES, *b'"\\/\b\f\n\r\t', *random.choices(range(128), k=20)])
        units = chr(code).encode("utf-16-be").hex(" ", 2)
        spelled = "".join(rf"\u{unit}" for unit in random.choice([units, units.upper()]).split())
        plain = json.dumps(chr(code), ensure_ascii=False)[1:-1]
        return random.choice([spelled, plain, plain, plain.replace("/", r"\/")])

    return '"' + "".join(make_character() for _ in range(random.choice([0, 1, 3, 12]))) + '"'


def make_value(random: Random, levels: int) -> str:
    def pad(text: str) -> str:
        return random.choice(["", "", " ", "\r\n\t"]) + text + random.choice(["", "", " ", "\n"])

    items = range(random.randrange(6))
    match random.randrange(9 if levels else 4):
        case 0:
            return pad(random.choice(["null", "true", "false"]))
        case 1:
            return pad(random.choice([*NUMBERS, str(random.getrandbits(random.randint(1, 70)))]))
        case 2 | 3:
            return pad(make_string(random))
        case 4 | 5:
            return pad("[" + pad(",".join(make_value(random, levels - 1) for _ in items)) + "]")
        case _:
            members = (
                f"{pad(make_string(random))}:{make_value(random, levels - 1)}" for _ in items
            )
            return pad("{" + pad(",".join(members)) + "}")


def generate() -> Iterator[bytes]:
    yield from (number.encode() for number in NUMBERS)
    yield from (b'"%s"' % bytes.fromhex(sequence) for sequence in SEQUENCES.split())
    whole = '{"a": [true, false, null, -1.5e+3, "\\ud83d\\ude00\\n語"], "a": {}}'.encode()
    yield from (whole[:end] for end in range(len(whole) + 1))
    random = Random(0)
    # It takes several chunks to read, and must need no stack for its length.
    yield f"[{','.join(make_value(random, 0) for _ in range(50_000))}]".encode()
    for _ in range(150):
        text = make_value(random, 3).encode()
        yield text
        for _ in range(4):
            at = random.randrange(len(text))
            yield text[:at] + random.choice([b"", *DAMAGE]) + text[at + random.randrange(2) :]


def main() -> None:
    path, *programs = sys.argv[1:]
    error = re.compile(re.escape(path).encode() + rb":\d+:\d+: error: .+\n")
    outcomes: Counter[bool] = Counter()
    for text in generate():
        Path(path).write_bytes(text)
        expected = expect(text)
        outcomes[expected is None] += 1
        for program in programs:
            result = subprocess.run([program, path], capture_output=True)
            if expected is None:
                agrees = result.returncode == 1 and error.fullmatch(result.stderr + result.stdout)
            else:
                agrees = (result.returncode, result.stdout, result.stderr) == (0, expected, b"")
            if not agrees:
                sys.exit(f"{text!r} should give {expected!r}, but gave {result}")
    assert min(outcomes[True], outcomes[False]) > 200, outcomes


main()
