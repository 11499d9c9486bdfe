"""Error codes: found before tokenising, kept whole, and matched exactly."""

import re
from collections.abc import Callable, Iterator

from router.catalog.entry import Entry
from router.index.corpus import Corpus
from router.index.mask import Mask
from router.index.parts import Field
from router.text.codes import ERROR_CODE, PADDED_PREFIXES, with_whole_codes
from router.text.normalise import Span
from router.text.passage import Passage
from router.text.patterns import lazy_pattern
from router.text.stopwords import STOPWORDS
from router.text.words import CJK, term_of, terms, words

_SHAPE = lazy_pattern(ERROR_CODE)
# Digits alone could be any number, so a text has to call them a SQLSTATE or an error.
_NUMERIC_SQLSTATE = lazy_pattern(r"sqlstate\W{0,3}([0-9]{5})(?![0-9])", re.IGNORECASE)
_NAMED_ERROR = (
    r"(?a)\b(?:(?i:sqlstate|error(?: code)?|msg)\W{1,3}(?=[0-9]{4,5}\b)|(?=ER_[A-Z]))(\w+)"
)
# A ticket or a host has a code's shape too, but none of these marks.
_SURELY_AN_ERROR = rf"(?i:{PADDED_PREFIXES})-|\w+-0|[0-9A-Z]{{5}}$"
_PIECE = lazy_pattern(rf"([^\W_{CJK}]+|\S)(?:-(?=[0-9]))?")
_OTHER_CARD_KINDS = ("environment_fact", "preference", "failure_scenario", "human_correction")


def card_body(entry: Entry) -> str:
    """The text that counts as a card's body."""
    return f"{entry.description}\n{entry.body}".strip()


def card_terms(text: str) -> list[str]:
    """Stems and bigrams, where a code is one term: ORA-01555 and ORA-00060 share nothing."""
    found: list[str] = []
    for number, part in enumerate(_SHAPE.split(with_whole_codes(text))):
        found += [part.casefold()] if number % 2 else terms(part)
    return found


def problem_terms(problem: str) -> dict[str, str]:
    """The distinct terms that a problem asks for, each with the first word that gave it."""
    found: dict[str, str] = {}
    for number, part in enumerate(_SHAPE.split(with_whole_codes(problem))):
        if number % 2:
            found.setdefault(part.casefold(), part.upper())
        else:
            for word in words(part):
                if word not in STOPWORDS:
                    found.setdefault(term_of(word), word)
    return found


def plain_words(text: str) -> list[str]:
    """The words of a text outside its codes."""
    return words(_SHAPE.sub(" ", with_whole_codes(text)))


def spans_of(passage: Passage, term: str) -> list[Span]:
    """Where one of `card_terms` stands in a text."""
    prefix, _, number = term.partition("-")
    if not _SHAPE.fullmatch(term.upper()):
        return passage.spans({term})
    spelling = rf"(?ai)\b{prefix}\W?0*{number.lstrip('0')}\b" if number else rf"(?ai)\b{term}\b"
    return [found.span() for found in re.finditer(spelling, passage.text)]


class Codes:
    """The cards that each code selects, with the code as each of them spells it."""

    def __init__(self, corpus: Corpus) -> None:
        self._entries = corpus.entries
        self._postings = corpus.postings(_SELECTING)
        self._declared = corpus.postings(_DECLARED)

    def select(self, problem: str, candidates: Mask) -> dict[int, list[str]]:
        """The candidates that a code in the problem selects, each with those codes."""
        pieces = _pieces(problem) if self._postings else []
        phrases = (
            " ".join(pieces[start : start + length])
            for start, piece in enumerate(pieces)
            for length in self._starting_with(piece)
        )
        selected: dict[int, list[str]] = {}
        for code in dict.fromkeys(phrases):
            for position in filter(candidates.__contains__, self._postings.positions(code)):
                spelt = (c for c in _selecting_codes(self._entries[position]) if _key(c) == code)
                selected.setdefault(position, []).append(next(spelt))
        return selected

    def unknown(self, problem: str, visible: Mask, is_written: Callable[[str], bool]) -> list[str]:
        """The problem's error codes that no visible card declares or, by `is_written`, mentions."""
        if not re.search(r"\d\d|ER_", problem):
            return []
        text = with_whole_codes(problem)
        shaped = {
            found[0].upper(): None
            for found in _SHAPE.finditer(text)
            if re.match(_SURELY_AN_ERROR, found[0])
            or text.startswith(":", found.end())
            or self._has_family(found[0], visible)
        }
        return [
            code
            for code in shaped | dict.fromkeys(re.findall(_NAMED_ERROR, text))
            if not any(p in visible for p in self._declared.positions(_key(code)))
            and not is_written(code)
        ]

    def is_for_a_code(self, position: int) -> bool:
        return bool(self._postings.lengths[position] or self._declared.lengths[position])

    def _has_family(self, code: str, visible: Mask) -> bool:
        """Whether a visible card is for a code with the same prefix."""
        family = self._postings.starting_with(f"{_pieces(code)[0]} ")
        return any(p in visible for other in family for p in self._postings.positions(other))

    def _starting_with(self, piece: str) -> list[int]:
        """The lengths, in pieces, of the codes that start with this one."""
        longer = {code.count(" ") + 1 for code in self._postings.starting_with(f"{piece} ")}
        return [1] * (piece in self._postings) + sorted(longer)


def _selecting_codes(entry: Entry) -> Iterator[str]:
    """A plain runbook that declares codes is an error resolution in all but name."""
    if entry.kind not in _OTHER_CARD_KINDS:
        yield from entry.codes
    if entry.kind == "error_resolution":
        text = with_whole_codes(f"{entry.name}\n{card_body(entry)}")
        yield from _SHAPE.findall(text) + _NUMERIC_SQLSTATE.findall(text)


def _key(code: str) -> str:
    return " ".join(_pieces(code))


def _pieces(text: str) -> list[str]:
    return _PIECE.findall(with_whole_codes(text).casefold())


_SELECTING = Field("card_codes", lambda entry: list(map(_key, _selecting_codes(entry))))
_DECLARED = Field("card_declared_codes", lambda entry: list(map(_key, entry.codes)))
