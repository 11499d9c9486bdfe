"""One ranked entry. Its account is worked out when first read, so that ranking stays cheap."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from router.catalog.entry import Entry
from router.catalog.sections import Section
from router.model.explanation import Explanation

TIERS = ("structured", "family_text", "open_first", "notes")
_SECTION_FIELDS = ("heading", "line", "end_line")


class Account(NamedTuple):
    """Why a row scored what it did. `details` are the strategy's own fields of the row."""

    explanation: Explanation
    match_breakdown: Mapping[str, float]
    matched_note_ids: Sequence[str] = ()
    details: Mapping[str, Any] = {}
    confidence_explanation: Explanation | None = None


class Row:
    """An entry with its score. Every field of the row's record can be read as an attribute."""

    __slots__ = ("_account", "_section", "confidence", "entry", "position", "score")

    if TYPE_CHECKING:
        # The fields that only some strategies give.
        tokens: int
        priority: int
        remark: str
        has_schema: bool
        tree_path: list[str]
        rank: float
        scope_weight: float
        phase: int | None
        matched_codes: list[str]
        typos: list[dict[str, Any]]
        placed_by: str | None
        occurrence_count: int
        recall_hit_count: int
        last_seen: str | None
        created: str | None
        chunk: str | None
        in_window: bool | None
        word_points: list[dict[str, Any]]
        named_entities: list[str]
        evidence_path: list[str]
        evidence_ties: list[str]

    def __init__(
        self,
        entry: Entry,
        position: int,
        score: float,
        account: Account | Callable[[int], Account],
        confidence: float | None = None,
        section: Section | Callable[[int], Section | None] | None = None,
    ) -> None:
        """`account` and `section` may be functions of the position, called when first read."""
        self.entry = entry
        self.position = position
        self.score = score
        self.confidence = confidence
        self._account = account
        self._section = section

    @property
    def section(self) -> Section | None:
        """The part of the entry that matches best, if one stands out."""
        if callable(self._section):
            self._section = self._section(self.position)
        return self._section

    @property
    def account(self) -> Account:
        if not isinstance(self._account, Account):
            self._account = self._account(self.position)
        return self._account

    @property
    def slug(self) -> str:
        return self.entry.slug

    @property
    def display_name(self) -> str:
        return self.entry.name

    @property
    def description(self) -> str:
        return self.entry.description

    @property
    def tags(self) -> list[str]:
        return list(self.entry.tags)

    @property
    def source_kind(self) -> str:
        return self.entry.source_kind

    @property
    def kind(self) -> str:
        return self.entry.kind

    @property
    def path(self) -> str:
        return self.entry.path

    @property
    def routing_summary(self) -> dict[str, Any]:
        return self.entry.routing_summary()

    @property
    def matched_note_ids(self) -> list[str]:
        return list(self.account.matched_note_ids)

    @property
    def explanation(self) -> Explanation:
        """The arithmetic behind `score`; print it for a tree."""
        return self.account.explanation

    @property
    def confidence_explanation(self) -> Explanation | None:
        """The arithmetic behind `confidence`, from a strategy that gives it."""
        return self.account.confidence_explanation

    @property
    def match_breakdown(self) -> dict[str, float]:
        """The parts that `score` is the sum of."""
        return dict(self.account.match_breakdown)

    @property
    def details(self) -> Mapping[str, Any]:
        """The strategy's own fields of the row."""
        return self.account.details

    @property
    def caption(self) -> str:
        """The `remark`, if the strategy gives one."""
        return str(self.details.get("remark", ""))

    def to_dict(self) -> dict[str, Any]:
        """The row as JSON data. It never holds the entry's body or payload."""
        entry, account, section = self.entry, self.account, self.section
        confidence = account.confidence_explanation
        return {
            "slug": entry.slug,
            "display_name": entry.name,
            "description": entry.description,
            "tags": list(entry.tags),
            "source_kind": entry.source_kind,
            "kind": entry.kind,
            "path": entry.path,
            "section": section and {name: getattr(section, name) for name in _SECTION_FIELDS},
            "score": self.score,
            **({} if self.confidence is None else {"confidence": self.confidence}),
            "match_breakdown": self.match_breakdown,
            "matched_note_ids": list(account.matched_note_ids),
            "routing_summary": entry.routing_summary(),
            **account.details,
            "explanation": account.explanation.to_dict(),
            **({} if confidence is None else {"confidence_explanation": confidence.to_dict()}),
        }

    # Hidden from type checkers, which would otherwise accept any name.
    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if not name.startswith("_") and name not in Row.__slots__ and name in self.details:
                return self.details[name]
            raise AttributeError(f"a row has no field {name!r}")

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy holds its account, and nothing of the index that gave it."""
        own = self.entry, self.position, self.score, self.account, self.confidence, self.section
        return type(self), own

    def __repr__(self) -> str:
        return f"Row(slug={self.slug!r}, score={self.score!r})"
