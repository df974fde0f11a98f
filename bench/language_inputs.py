"""Seeded inputs for the language suite. Each has a little over the bytes that are asked for."""

import json
from collections.abc import Iterator
from itertools import accumulate
from math import log2
from random import Random

VOCABULARY = 200_000
COMMON_WORDS = 8000
# Roughly as often as they occur in English, and two that are not ASCII.
LETTERS = "e" * 30 + "taoin" * 19 + "shr" * 15 + "dl" * 10 + "cumwf" * 6 + "gypb" * 5 + "vvkkjxqzéü"
SEPARATORS = [" "] * 20 + [", ", ", ", ". ", "\n", "\n"]
RARE_CHARACTERS = '\n\n\t""\\/\x1b€語😀'


class Prose:
    """Words whose frequency falls with their rank, and past `common` with its square.

    The rarer ones are longer.
    """

    def __init__(self, random: Random, size: int, common: int) -> None:
        self.random = random
        ranks = range(1, size + 1)
        lengths = (round(random.uniform(0.5, 1.5) * (1.5 + log2(rank) / 2.2)) for rank in ranks)
        self.words = ["".join(random.choices(LETTERS, k=length)) for length in lengths]
        self.weights = list(accumulate(min(1 / rank, common / rank**2) for rank in ranks))

    def choose(self, count: int) -> list[str]:
        return self.random.choices(self.words, cum_weights=self.weights, k=count)

    def paragraph(self, count: int) -> str:
        separators = self.random.choices(SEPARATORS, k=count)
        parts = zip(self.choose(count), separators, strict=True)
        return ". ".join(map(str.capitalize, "".join(map("".join, parts)).split(". ")))


def generate_text(size: int, common: int = COMMON_WORDS) -> Iterator[bytes]:
    prose = Prose(Random(1), min(VOCABULARY, size), common)
    while size > 0:
        paragraph = prose.paragraph(200).encode()
        size -= len(paragraph)
        yield paragraph


def generate_wide_text(size: int) -> Iterator[bytes]:
    return generate_text(size, common=VOCABULARY)


def make_post(random: Random, prose: Prose, depth: int) -> dict[str, object]:
    """A record such as a web service returns."""
    text = prose.choose(random.randint(3, 30))
    if random.random() < 0.3:
        text.insert(random.randrange(len(text)), random.choice(RARE_CHARACTERS))
    post: dict[str, object] = {
        "id": random.getrandbits(random.randint(8, 56)),
        "author": {
            "name": " ".join(prose.choose(2)).title(),
            "followers": int(random.paretovariate(0.5)),
            "verified": random.random() < 0.1,
        },
        "text": " ".join(text),
        "tags": prose.choose(random.randint(0, 5)),
        "score": round(random.gauss(0, 100), 2),
        "location": None if random.random() < 0.5 else [random.uniform(-90, 90) for _ in "xy"],
        "votes_by_hour": [random.randint(-20, 200) for _ in range(random.randint(0, 12))],
    }
    if depth < 6 and random.random() < 0.3:
        post["replies"] = [make_post(random, prose, depth + 1) for _ in range(random.randint(1, 3))]
    return post


def generate_json(size: int) -> Iterator[bytes]:
    """An array of records, of which some are indented, and half escape all but ASCII."""
    random = Random(2)
    prose = Prose(random, COMMON_WORDS, COMMON_WORDS)
    separator = "["
    while size > 0:
        indent = 2 if random.random() < 0.2 else None
        post = make_post(random, prose, 0)
        element = json.dumps(post, indent=indent, ensure_ascii=random.random() < 0.5)
        piece = f"{separator}\n{element}".encode()
        separator = ","
        size -= len(piece)
        yield piece
    yield b"\n]\n"
