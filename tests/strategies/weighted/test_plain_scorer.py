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
FIELDS = {"name": 2.4, "routing": 2, "tags": 2, "description": 1, "summary": 0.7, "body": 0.12}
CODES = Path(TABLE_PATH).read_bytes()[-64 * len(english().scales) :]


def drawn(chance):
    def some(least, most):
        return chance.choices(WORDS, k=chance.randint(least, most))

    texts = {"routing": some(0, 3), "summary": some(0, 4), "body": some(0, 6)}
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


def worth(word, entries):
    holders = sum(any(word in words for words in entry.values()) for entry in entries)
    rarity = math.log((len(entries) + 1) / (max(holders, 1) + 0.5))
    return 300 * rarity * math.sqrt(english().weight(word) / 100)


def expected(problem, entries):
    rarest = 300 * math.log((len(entries) + 1) / 1.5)
    return rarest * (sum(worth(word, entries) for word in problem) / rarest) ** 0.625


def breadth(entry):
    return sum(len(set(entry[name])) * FIELDS[name] for name in list(FIELDS)[:4])


def by_words(problem, entry, entries):
    focus = (sum(map(breadth, entries)) / len(entries) / breadth(entry)) ** 0.25
    points = 0
    for word in problem:
        count = 0
        for name, weight in FIELDS.items():
            lengths = [len(other[name]) for other in entries if other[name]]
            length = len(entry[name]) * len(lengths) / (sum(lengths) or 1)
            count += entry[name].count(word) * weight / (0.7 + 0.3 * length)
        points += worth(word, entries) * count / (count + 1.2) * min(max(focus, 0.8), 1.5)
    texts = [f" {' '.join(entry[name])} " for name in ("name", "routing", "description")]
    for pair in (problem[n : n + 2] for n in range(len(problem) - 1)):
        if any(f" {' '.join(pair)} " in text for text in texts):
            points += sum(worth(word, entries) for word in pair) / 8
    return points


def vector_of(words):
    total = [0] * 128
    for (row,) in map(english().rows, words):
        packed = CODES[64 * row : 64 * row + 64]
        levels = [byte % 16 for byte in packed] + [byte // 16 for byte in packed]
        total = [
            n + (2 * v - 15) * english().scales[row] for n, v in zip(total, levels, strict=True)
        ]
    return unit(total)


def unit(vector):
    return [number / (math.hypot(*vector) or 1) for number in vector]


def cosine(problem, entry):
    parts = [vector_of(entry["name"] + entry["description"])]
    for name in ("name", "routing", "tags", "summary"):
        parts.append([0.3 * number for number in vector_of(entry[name])])
    offered = unit([sum(numbers) for numbers in zip(*parts, strict=True)])
    return sum(a * b for a, b in zip(vector_of(problem), offered, strict=True))


def catalog(seed):
    chance = random.Random(seed)
    made = (drawn(chance) for _ in range([4, 12, 40][seed % 3]))
    by_slug = {"-".join(entry["name"]): entry for entry in made}
    router = Router({"entries": [*map(as_entry, by_slug.values())]}, "weighted", min_confidence=0)
    return chance, by_slug, router


def scores(router, problem):
    return {row.slug: row.score for row in router.route(problem, limit=0).rows}


@pytest.mark.parametrize("seed", range(6))
def test_scores_follow_the_published_formula(seed):
    assert len({*map(term_of, WORDS)}) == len(WORDS)
    chance, by_slug, router = catalog(seed)
    entries = list(by_slug.values())
    for _ in range(4):
        problem = chance.sample(WORDS, chance.choice([1, 2, 4, 6]))
        full = scores(router, " ".join(problem))
        alone = scores(router.using(related_words=False), " ".join(problem))
        rate = 100 * round(1.1 * expected(problem, entries) / 100)
        for slug, entry in by_slug.items():
            points = by_words(problem, entry, entries)
            assert alone.get(slug, 0) == pytest.approx(points, rel=0.005, abs=2 * len(problem))
            # The product rounds its vectors, and the cosine to hundredths.
            if by_meaning := full.get(slug, 0) - alone.get(slug, 0):
                assert by_meaning / rate + 0.05 == pytest.approx(cosine(problem, entry), abs=0.03)
                assert by_meaning >= 0.05 * rate
            else:
                assert cosine(problem, entry) < 0.1 + 0.03


@pytest.mark.parametrize("seed", range(3))
def test_the_best_part_follows_the_published_formula(seed):
    chance, by_slug, router = catalog(seed)
    entries, whole = list(by_slug.values()), chance.sample(WORDS, 6)
    parts = whole[:2], whole[2:]
    problem = ". ".join(map(" ".join, parts))
    rows = router.using(related_words=False).route(problem, limit=0).rows
    assert len(rows) > 2
    for row in rows:
        best = max(
            by_words(part, by_slug[row.slug], entries)
            * min(0.5 * expected(whole, entries) / expected(part, entries), 1)
            for part in parts
        )
        points = sum(node.value for node in row.explanation.children if "part" in node.detail)
        assert points == pytest.approx(best, rel=0.005, abs=8)
