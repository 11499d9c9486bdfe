"""Error codes: found before tokenising, kept whole, and matched exactly."""

import re
import unicodedata
from collections.abc import Iterator

from router.catalog.entry import Entry
from router.index.corpus import Corpus
from router.index.mask import Mask
from router.index.parts import Field
from router.text.normalise import Span
from router.text.passage import Passage
from router.text.stopwords import STOPWORDS
from router.text.words import CJK, terms, words

_SHAPE = re.compile(
    r"""(?<![A-Za-z0-9])(
        (?i:[a-z][a-z0-9]{1,4}-[0-9]{5,6} | ora-[0-9]{1,4})         # ORA-01555, PLS-00302
      | (?!ISO|RFC)[A-Z][A-Z0-9]{1,4}-[0-9]{4}                      # CRS-4535, SP2-0734
      | (?![0-9]{5})(?i:(?:[0-9][0-9a-z]|h[vy]|xx|[fp]0)[0-9a-z])[0-9]{2}   # SQLSTATE 42P01
    )(?![A-Za-z0-9]|-[0-9])""",
    re.VERBOSE | re.ASCII,
)
# Five digits alone could be any number, so a card has to call them a SQLSTATE.
_NUMERIC_SQLSTATE = re.compile(r"sqlstate\W{0,3}([0-9]{5})(?![0-9])", re.IGNORECASE)
# Oracle writes both ORA-01555 and ORA-1555.
_ORACLE_PADDING = re.compile(r"(?<=ora-)0+(?=[0-9])")
_PIECE = re.compile(rf"[^\W_{CJK}]+|\S")
_HYPHENS = str.maketrans("‐‑‒–", "----")
_OTHER_CARD_KINDS = ("environment_fact", "preference", "failure_scenario", "human_correction")


def card_body(entry: Entry) -> str:
    """The text that counts as a card's body."""
    return f"{entry.description}\n{entry.body}".strip()


def card_terms(text: str) -> list[str]:
    """Stems and bigrams, where a code is one term: ORA-01555 and ORA-00060 share nothing."""
    found: list[str] = []
    for number, part in enumerate(_SHAPE.split(_plain(text))):
        found += [_folded(part)] if number % 2 else terms(part)
    return found


def problem_terms(problem: str) -> dict[str, str]:
    """The distinct `card_terms` of a problem, each with the first word that gave it."""
    found: dict[str, str] = {}
    for number, part in enumerate(_SHAPE.split(_plain(problem))):
        if number % 2:
            found.setdefault(_folded(part), part.upper())
        else:
            kept = [word for word in words(part) if word not in STOPWORDS]
            for term, word in zip(terms(part), kept, strict=True):
                found.setdefault(term, word)
    return found


def plain_words(text: str) -> list[str]:
    """The words of a text outside its codes."""
    return words(_SHAPE.sub(" ", _plain(text)))


def spans_of(passage: Passage, term: str) -> list[Span]:
    """Where one of `card_terms` stands in a text."""
    shapes = _SHAPE.finditer(passage.text)
    return [found.span() for found in shapes if _folded(found[0]) == term] or passage.spans({term})


class Codes:
    """The cards that each code selects, with the code as each of them spells it."""

    def __init__(self, corpus: Corpus) -> None:
        self._entries = corpus.entries
        self._postings = corpus.postings(_SELECTING)
        self._starting = corpus.cache(self._starting_with, lambda codes: 100 * len(codes))
        self._spellings = corpus.cache(self._spellings_of, lambda cards: 100 * len(cards))

    def select(self, problem: str, candidates: Mask) -> dict[int, list[str]]:
        """The candidates that a code in the problem selects, each with those codes."""
        pieces = _pieces(problem) if self._postings else []
        phrases = (
            " ".join(pieces[start : start + length])
            for start, piece in enumerate(pieces)
            for length in self._starting[piece]
        )
        selected: dict[int, list[str]] = {}
        for code in dict.fromkeys(phrases):
            for position, spelling in self._spellings[code].items():
                if position in candidates:
                    selected.setdefault(position, []).append(spelling)
        return selected

    def _starting_with(self, piece: str) -> list[int]:
        """The lengths, in pieces, of the codes that start with this one."""
        longer = {code.count(" ") + 1 for code in self._postings.starting_with(f"{piece} ")}
        return [1] * (piece in self._postings) + sorted(longer)

    def _spellings_of(self, key: str) -> dict[int, str]:
        return {
            position: next(c for c in _selecting_codes(self._entries[position]) if _key(c) == key)
            for position in self._postings.positions(key)
        }


def _selecting_codes(entry: Entry) -> Iterator[str]:
    """A plain runbook that declares codes is an error resolution in all but name."""
    if entry.kind not in _OTHER_CARD_KINDS:
        yield from entry.codes
    if entry.kind == "error_resolution":
        text = _plain(f"{entry.name}\n{card_body(entry)}")
        yield from _SHAPE.findall(text) + _NUMERIC_SQLSTATE.findall(text)


def _key(code: str) -> str:
    return " ".join(_pieces(code))


def _pieces(text: str) -> list[str]:
    return _PIECE.findall(_folded(_plain(text)))


def _plain(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_HYPHENS)


def _folded(text: str) -> str:
    return _ORACLE_PADDING.sub("", text.casefold())


_SELECTING = Field("card_codes", lambda entry: list(map(_key, _selecting_codes(entry))))
