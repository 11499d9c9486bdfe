"""Write router/lexicon/background.bin. From the project's root:

    python -m router.lexicon.generator.background PROMPTS.jsonl

Each line is a prompt that someone typed to a coding agent, as `problem`. Those with `relevant` or
`allowed` entries asked for something in particular, so they are not ordinary and are left out.
"""

import argparse
import json
import struct
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from operator import mul
from pathlib import Path
from typing import Any

from router.index.vectors import dot
from router.lexicon import BACKGROUND_PATH, english, vectors
from router.lexicon.background import UNIT
from router.lexicon.table import SPACE, encode
from router.text.paths import split_paths
from router.text.stopwords import STOPWORDS
from router.text.words import term_of

# A typed prompt counts for this many of the generator's lines, which keep a few projects' own
# subjects from passing for everyone's.
_TYPED_COUNTS = 8
# A word that one or two prompts have may be someone's own.
_FEWEST_PROMPTS = 3
_LENGTH = 1_000


def build(prompts: Iterable[Mapping[str, Any]]) -> bytes:
    """The file's contents."""
    typed = [p["problem"] for p in prompts if not (p.get("relevant") or p.get("allowed"))]
    lines = Path(__file__).with_name("conversation.txt").read_text("utf-8").splitlines()
    written = [line for line in lines if line and not line.startswith("#")]
    bags = [set(english().words(split_paths(text)[0])) for text in typed + written]
    counts = [_TYPED_COUNTS] * len(typed) + [1] * len(written)
    shares = _shares(bags, counts)
    numbers = (list(shares.values()), *_mean_and_covariance(bags, counts))
    return encode([" ".join(shares).encode(), *(struct.pack(f"<{len(n)}i", *n) for n in numbers)])


def _shares(bags: Sequence[set[str]], counts: Sequence[int]) -> dict[str, int]:
    having: Counter[str] = Counter()
    weighed: Counter[str] = Counter()
    for bag, count in zip(bags, counts, strict=True):
        terms = set(map(term_of, bag - STOPWORDS))
        having.update(terms)
        weighed.update(dict.fromkeys(terms, count))
    common = sorted(term for term, prompts in having.items() if prompts >= _FEWEST_PROMPTS)
    return {term: UNIT * weighed[term] // sum(counts) for term in common}


def _mean_and_covariance(
    bags: Sequence[set[str]], counts: Sequence[int]
) -> tuple[list[int], list[int]]:
    columns = list(zip(*map(_direction, bags), strict=True))
    total = sum(counts) * _LENGTH
    means = [dot(column, counts) / total for column in columns]
    covariance = []
    for column, mean in zip(columns, means, strict=True):
        weighed = list(map(mul, column, counts))
        for other, other_mean in zip(columns, means, strict=True):
            covariance.append(dot(weighed, other) / total / _LENGTH - mean * other_mean)
    return [round(UNIT * mean) for mean in means], [round(UNIT * each) for each in covariance]


def _direction(words: Iterable[str]) -> list[int]:
    packed = sum(map(vectors().of, words))
    scale = _LENGTH / (SPACE.length(packed) or 1)
    return [round(number * scale) for number in SPACE.numbers(packed)]


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the statistics of ordinary prompts.")
    parser.add_argument("prompts", type=Path, help="JSON Lines, each with a problem")
    lines = parser.parse_args().prompts.read_text("utf-8").split("\n")
    size = Path(BACKGROUND_PATH).write_bytes(build(map(json.loads, filter(None, lines))))
    print(f"Wrote {size:,} bytes to {BACKGROUND_PATH}")


if __name__ == "__main__":
    main()
