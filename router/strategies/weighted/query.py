"""Reading a problem: what it asks, what it only shows, what it rules out, and its parts."""

from typing import NamedTuple

from router.lexicon import english
from router.strategies.weighted import weights
from router.text.clauses import clauses, split_ruled_out
from router.text.pasted import split_pasted
from router.text.paths import split_paths
from router.text.words import terms


class Wording(NamedTuple):
    """The writer's own words, and what they pasted or gave as a path or an address."""

    own: str
    aside: str = ""


class Request(NamedTuple):
    """`text` is the problem less what it rules out. With one part only, `parts` is empty."""

    problem: str
    text: str
    whole: Wording
    parts: list[Wording]
    ruled_out: list[str]


def read_request(problem: str) -> Request:
    text, ruled_out = split_ruled_out(problem)
    written, pasted = split_pasted(text)
    own, paths = split_paths(written)
    if not terms(own):
        return Request(problem, text, Wording(text), [], ruled_out)
    parts = [Wording(*split_paths(clause)) for clause in clauses(written, english().verb)]
    parts = [part for part in parts if len(set(terms(part.own))) >= weights.FEWEST_TERMS_IN_A_PART]
    if len(parts) < 2:
        # Being a part keeps a short request from being outvoted by what comes with it.
        parts = [Wording(own.strip())] if pasted or paths else []
    whole = Wording(own, f"{paths}\n{pasted}".strip())
    return Request(problem, text, whole, parts[: weights.MOST_PARTS], ruled_out)
