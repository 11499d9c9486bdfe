from tour.kit import CATALOG, Entry


def score(problem: str, entry: Entry) -> float:
    return problem.lower() in entry.text.lower()


def best(scores: dict[str, float]) -> list[str]:
    # Of equal scores, max() keeps the first.
    top = max(scores, key=lambda name: scores[name])
    return [top] if scores[top] > 0 else []


def route(problem: str) -> list[str]:
    return best({e.name: score(problem, e) for e in CATALOG})
