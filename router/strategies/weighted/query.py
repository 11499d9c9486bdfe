"""Reading a problem: what it asks, what it only shows, what it rules out, and its parts."""

from collections.abc import Iterator
from typing import NamedTuple

from router.lexicon import english
from router.strategies.weighted import weights
from router.text.clauses import clauses, split_ruled_out
from router.text.pasted import split_pasted
from router.text.paths import split_paths
from router.text.patterns import lazy_pattern
from router.text.words import chunk_words, terms

_IDENTIFIER = lazy_pattern(r"\w[\w./:+#-]{0,200}")
_ASKED_FOR = lazy_pattern(
    r"(?i)\bthe\s((?:(?!the\s)\S+\s){1,7}?)(?:skill|tool|runbook|rule|playbook|command|function)\b"
    r"|(?:^|\b(?:use|run|call|invoke|try)\s)(?:`(?=[\w-]+`)|[/@$](?=[\w-]+(?!\S)))([\w-]+)"
)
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


def names_in(text: str) -> Iterator[tuple[str, bool]]:
    """What may name an entry, and whether it is plainly asked for: "the pdf skill", "use `pdf`"."""
    if len(text) <= _LONGEST_NAME:
        yield text.strip(), True
    yield from ((name.strip() or other, True) for name, other in _ASKED_FOR.findall(text))
    identifiers = (name.rstrip(".:") for name in _IDENTIFIER.findall(text))
    yield from ((name, False) for name in dict.fromkeys(identifiers) if len(chunk_words(name)) > 1)
