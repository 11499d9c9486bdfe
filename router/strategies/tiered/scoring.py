"""The twelve weights, the fields of each tier, and one field's points."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from router.catalog.entry import Entry
from router.index.fields import OPEN_FIRST, ROUTING, TAGS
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


def _note_texts(entry: Entry) -> list[str]:
    return [
        text
        for note in entry.notes
        for text in (note.note, " ".join(note.problem_spaces), " ".join(note.capabilities))
    ]


# The texts that each tier scores, in the order of `tier_fields`.
TIER_TEXTS: tuple[Callable[[Entry], Sequence[str]], ...] = (
    ROUTING.texts,
    lambda entry: (entry.slug, entry.display_name, entry.description, TAGS.text(entry)),
    OPEN_FIRST.texts,
    _note_texts,
)


def tier_fields(entry: Entry) -> list[list[NamedText]]:
    """The same texts with their names, for explanations."""
    routing = entry.routing
    structured = (
        ["problem space"] * len(routing.problem_spaces)
        + ["capability"] * len(routing.capabilities)
        + ["domain"] * len(routing.domains)
        + ["cluster"] * len(routing.clusters)
    )
    names: tuple[list[tuple[str, str | None]], ...] = (
        [(name, None) for name in structured],
        [(name, None) for name in ("slug", "display name", "description", "tags")],
        [("summary", None)] * len(entry.open_first),
        [
            (f"{note.id}{part}", note.id)
            for note in entry.notes
            for part in ("", " problem spaces", " capabilities")
        ],
    )
    return [
        [
            NamedText(name, text, note)
            for (name, note), text in zip(named, texts(entry), strict=True)
        ]
        for named, texts in zip(names, TIER_TEXTS, strict=True)
    ]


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
