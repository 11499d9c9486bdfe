from tour.kit import CATALOG, Entry, length, vector, words
from tour.steps import rarity
from tour.steps.substring import best

MEANING = 50


def cosine(text: str, other: str) -> float:
    a, b = vector(text), vector(other)
    dot = sum(x * y for x, y in zip(a, b, strict=True))
    return dot / (length(a) * length(b))


def score(problem: str, entry: Entry) -> float:
    count = len(words(problem)) or 1
    per_word = rarity.score(problem, entry) / count
    return per_word + MEANING * cosine(problem, entry.text)


def route(problem: str) -> list[str]:
    return best({e.name: score(problem, e) for e in CATALOG})
