from tour.kit import CATALOG, Entry, words
from tour.steps.substring import best

TIERS = dict(solves=18, description=6, open_first=4, notes=3)


def points(word: str, entry: Entry) -> float:
    return sum(
        weight
        for tier, weight in TIERS.items()
        if word in words(getattr(entry, tier))
    )


def score(problem: str, entry: Entry) -> float:
    return sum(points(word, entry) for word in words(problem))


def route(problem: str) -> list[str]:
    return best({e.name: score(problem, e) for e in CATALOG})
