import re

from tour.kit import CATALOG, Entry, words
from tour.steps.meaning import score
from tour.steps.substring import best

JOINTS = r"[.;?!] |\b(?:then|also)\b"


def split(problem: str) -> list[str]:
    pieces = re.split(JOINTS, problem)
    return [piece.strip(" ,") for piece in pieces if words(piece)]


def route(problem: str, pool: list[Entry] = CATALOG) -> list[str]:
    names = []
    for part in split(problem):
        names += best({e.name: score(part, e) for e in pool})
    return names
