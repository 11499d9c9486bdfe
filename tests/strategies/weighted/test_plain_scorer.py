"""The manual's formula in floats, an entry at a time. It uses none of the product's arithmetic."""

import math
import random
from pathlib import Path

import pytest

from router import Router
from router.lexicon import TABLE_PATH, english
from router.text.words import term_of

# No word is a stopword, a verb of change, or the start or a slip of another.
WORDS = """invoice kafka redis garden piano weather budget tiger harbour nginx recipe passport
    volcano ledger cheap violin router salary""".split()
FIELDS = {
    "name": (2.4, "family_text"),
    "routing": (2, "structured"),
    "tags": (2, "family_text"),
    "description": (1, "family_text"),
    "summary": (0.7, "open_first"),
    "body": (0.12, "notes"),
}


def drawn(chance):
    def some(least, most):
        return chance.choices(WORDS, k=chance.randint(least, most))

    texts = {"routing": some(0, 3), "summary": some(0, 4), "body": some(0, 30)}
    tags, name = chance.sample(WORDS, chance.randint(0, 2)), chance.sample(WORDS, 3)
    return texts | {"name": name, "tags": tags, "description": some(1, 14)}


def as_entry(fields):
    texts = {field: " ".join(words) for field, words in fields.items()}
    return {
        "slug": "-".join(fields["name"]),
        "description": texts["description"],
        "tags": fields["tags"],
        "body": texts["body"],
        "routing": {"problem_spaces": [texts["routing"]] * bool(texts["routing"])},
        "open_first": [{"summary": texts["summary"]}] * bool(texts["summary"]),
    }


def weight(word, entries):
    holders = sum(any(word in words for words in entry.values()) for entry in entries)
    rarity = math.log((len(entries) + 1) / (max(holders, 1) + 0.5))
    return 300 * rarity * english().weight(word) / 100


def breadth(entry):
    return sum(len(set(entry[name])) * w / (w + 1.2) for name, (w, _) in FIELDS.items())


def word_points(word, entry, entries):
    count = 0
    for name, (field_weight, _) in FIELDS.items():
        if word in entry[name]:
            lengths = [len(other[name]) for other in entries if other[name]]
            length = 1 / (0.7 + 0.3 * len(entry[name]) * len(lengths) / sum(lengths))
            count += entry[name].count(word) * field_weight * max(length, 0.7)
    focus = (sum(map(breadth, entries)) / len(entries) / breadth(entry)) ** 0.25
    return weight(word, entries) * count / (count + 1.2) * min(max(focus, 0.8), 1.5)


def pair_points(first, second, entry, entries):
    texts = [f" {' '.join(entry[name])} " for name in ("name", "routing", "description")]
    is_held = any(f" {first} {second} " in text for text in texts)
    return is_held * (weight(first, entries) + weight(second, entries)) / 8


def vector_of(words, codes):
    total = [0] * 128
    for (row,) in map(english().rows, words):
        packed = codes[64 * row : 64 * row + 64]
        levels = [byte % 16 for byte in packed] + [byte // 16 for byte in packed]
        total = [
            n + (2 * v - 15) * english().scales[row] for n, v in zip(total, levels, strict=True)
        ]
    return unit(total)


def unit(vector):
    return [number / (math.hypot(*vector) or 1) for number in vector]


def cosine(problem, entry, codes):
    parts = [vector_of(entry["name"] + entry["description"], codes)]
    for name in ("name", "routing", "tags", "summary"):
        parts.append([0.3 * number for number in vector_of(entry[name], codes)])
    offered = unit([sum(numbers) for numbers in zip(*parts, strict=True)])
    return sum(a * b for a, b in zip(vector_of(problem, codes), offered, strict=True))


@pytest.mark.parametrize("seed", range(6))
def test_scores_follow_the_published_formula(seed):
    assert len({*map(term_of, WORDS)}) == len(WORDS)
    chance = random.Random(seed)
    codes = Path(TABLE_PATH).read_bytes()[-64 * len(english().scales) :]
    by_slug = {
        "-".join(e["name"]): e for e in (drawn(chance) for _ in range([4, 12, 70][seed % 3]))
    }
    entries = list(by_slug.values())
    router = Router({"entries": [*map(as_entry, entries)]}, "weighted", min_confidence=0)
    one_word = 300 * math.log((len(entries) + 1) / 1.5)
    for _ in range(5):
        problem = chance.sample(WORDS, chance.choice([1, 2, 4, 6]))
        asked = sum(weight(word, entries) + 0.5 for word in problem) + 1
        expected = one_word * (asked / one_word) ** 0.625
        full = {row.slug: row.score for row in router.route(" ".join(problem), limit=0).rows}
        alone = router.using(related_words=False).route(" ".join(problem), limit=0).rows
        by_words = {row.slug: row.score for row in alone}
        for slug, entry in by_slug.items():
            points = sum(word_points(word, entry, entries) for word in problem)
            points += sum(
                pair_points(*problem[n : n + 2], entry, entries) for n in range(len(problem) - 1)
            )
            assert by_words.get(slug, 0) == pytest.approx(points, rel=0.01, abs=len(problem) + 1)
            likeness = cosine(problem, entry, codes)
            by_meaning = full.get(slug, 0) - by_words.get(slug, 0)
            # The product rounds its vectors to a few bits.
            if by_meaning:
                assert by_meaning / (1.2 * expected) + 0.05 == pytest.approx(likeness, abs=0.065)
                assert by_meaning >= 0.08 * expected
            else:
                assert likeness < 0.13 + 0.065
