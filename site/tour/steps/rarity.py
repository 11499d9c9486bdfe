from math import log

from tour.kit import CATALOG, Entry, words
from tour.steps.substring import best
from tour.steps.tiers import points


def rarity(word: str) -> float:
    having = sum(word in words(entry.text) for entry in CATALOG)
    return log(len(CATALOG) / having) if having else 0


def score(problem: str, entry: Entry) -> float:
    return sum(rarity(w) * points(w, entry) for w in words(problem))


def route(problem: str) -> list[str]:
    return best({e.name: score(problem, e) for e in CATALOG})
