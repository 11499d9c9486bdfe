"""Reading a problem: what it asks, what it only shows, what it rules out, and its parts."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from router.lexicon import english
from router.strategies.weighted import weights
from router.text.clauses import clauses, split_ruled_out
from router.text.pasted import split_pasted
from router.text.paths import split_paths
from router.text.patterns import lazy_pattern
from router.text.words import chunk_words, terms

_IDENTIFIER = lazy_pattern(r"[`/@$]?\w[\w./:+#-]{0,200}")
_THE_SKILL = lazy_pattern(
    r"\bthe\s+((?:(?!the\s)\S+\s+){1,7}?)(?:skill|tool|runbook|rule|playbook|command|function)\b",
    re.IGNORECASE,
)
_SIGILS = "`/@$"
_LONGEST_NAME = 200


class Wording(NamedTuple):
    """The writer's own words, and what they pasted or gave as a path or an address."""

    own: str
    aside: str = ""


class Request(NamedTuple):
    """`text` is the problem less what it rules out. With one part only, `parts` is empty."""

    text: str
    whole: Wording
    parts: list[Wording]
    ruled_out: list[str]


def read_request(problem: str) -> Request:
    text, ruled_out = split_ruled_out(problem)
    written, pasted = split_pasted(text)
    own, paths = split_paths(written)
    if not terms(own):
        return Request(text, Wording(text), [], ruled_out)
    parts = [Wording(*split_paths(clause)) for clause in clauses(written, english().verb)]
    parts = [part for part in parts if len(set(terms(part.own))) >= weights.FEWEST_TERMS_IN_A_PART]
    if len(parts) < 2:
        # Being a part keeps a short request from being outvoted by what comes with it.
        parts = [Wording(own.strip())] if pasted or paths else []
    whole = Wording(own, f"{paths}\n{pasted}".strip())
    return Request(text, whole, parts[: weights.MOST_PARTS], ruled_out)


def names_in(text: str) -> Iterator[str]:
    """What may name an entry outright: all of it, an identifier, `this`, or "the ... skill"."""
    if len(text) <= _LONGEST_NAME:
        yield text.strip()
    for candidate in _IDENTIFIER.findall(text):
        name = candidate.strip(_SIGILS + ".:")
        if candidate[0] in _SIGILS or len(chunk_words(name)) > 1:
            yield name
    yield from map(str.strip, _THE_SKILL.findall(text))
