"""The twelve weights, the fields of each tier, and one field's points."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from router.catalog.entry import Entry
from router.model.row import TIERS
from router.model.settings import Settings, setting

_HEAVIEST = 10_000


class Weights(NamedTuple):
    exact: int
    phrase: int
    token: int


@dataclass(frozen=True)
class TieredSettings(Settings):
    """Points for an exact match, a contained phrase and each token, in each tier."""

    structured_exact: int = setting(120, high=_HEAVIEST)
    structured_phrase: int = setting(80, high=_HEAVIEST)
    structured_token: int = setting(18, high=_HEAVIEST)
    family_text_exact: int = setting(32, high=_HEAVIEST)
    family_text_phrase: int = setting(24, high=_HEAVIEST)
    family_text_token: int = setting(6, high=_HEAVIEST)
    open_first_exact: int = setting(20, high=_HEAVIEST)
    open_first_phrase: int = setting(16, high=_HEAVIEST)
    open_first_token: int = setting(4, high=_HEAVIEST)
    notes_exact: int = setting(18, high=_HEAVIEST)
    notes_phrase: int = setting(12, high=_HEAVIEST)
    notes_token: int = setting(3, high=_HEAVIEST)

    def by_tier(self) -> list[Weights]:
        return [Weights(*(getattr(self, f"{t}_{how}") for how in Weights._fields)) for t in TIERS]


class NamedText(NamedTuple):
    name: str
    text: str
    note_id: str | None = None


def _structured(entry: Entry) -> Iterator[NamedText]:
    routing = entry.routing
    yield from (NamedText("problem space", text) for text in routing.problem_spaces)
    yield from (NamedText("capability", text) for text in routing.capabilities)
    yield from (NamedText("domain", text) for text in routing.domains)
    yield from (NamedText("cluster", text) for text in routing.clusters)


def _family_text(entry: Entry) -> Iterator[NamedText]:
    yield NamedText("slug", entry.slug)
    yield NamedText("display name", entry.display_name)
    yield NamedText("description", entry.description)
    yield NamedText("tags", " ".join(entry.tags))


def _open_first(entry: Entry) -> Iterator[NamedText]:
    return (NamedText("summary", first.summary) for first in entry.open_first)


def _notes(entry: Entry) -> Iterator[NamedText]:
    for note in entry.notes:
        yield NamedText(note.id, note.note, note.id)
        yield NamedText(f"{note.id} problem spaces", " ".join(note.problem_spaces), note.id)
        yield NamedText(f"{note.id} capabilities", " ".join(note.capabilities), note.id)


TIER_FIELDS = (_structured, _family_text, _open_first, _notes)


def tier_texts(entry: Entry) -> list[list[str]]:
    return [[field.text for field in fields(entry)] for fields in TIER_FIELDS]


class NormalisedProblem(NamedTuple):
    """A normalised problem, and how often each of its tokens occurs."""

    phrase: str
    tokens: dict[str, int]


def field_match(field: str, problem: NormalisedProblem) -> tuple[str, int]:
    """How a normalised field matches ("exact", "phrase" or "token"), and how many times."""
    if problem.phrase in field:
        return "exact" if field == problem.phrase else "phrase", 1
    tokens = problem.tokens
    return "token", sum(map(tokens.__getitem__, tokens.keys() & field.split()))
