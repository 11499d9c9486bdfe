"""Cards: what a model needs to choose a tool, without what it needs to call one."""

from collections.abc import Mapping
from typing import Any

from router.catalog.entry import Entry
from router.model.row import Row
from router.stages.delivery import Delivery
from router.text.display import one_line
from router.text.tokens import estimate_tokens

DESCRIPTION_TOKENS = 60
CARD_TAGS = 5
_SCHEMA_KEYS = ("parameters", "properties", "type")


def card_fields(entry: Entry) -> dict[str, Any]:
    """The fields in which a row under this strategy differs from its entry."""
    return {
        "description": _shortened(entry.description),
        "tags": list(entry.tags[:CARD_TAGS]),
        "has_schema": _has_schema(entry.payload),
    }


class CardRow(Row):
    """A row with its card's shorter description and fewer tags."""

    @property
    def description(self) -> str:
        return _shortened(self.entry.description)

    @property
    def tags(self) -> list[str]:
        return list(self.entry.tags[:CARD_TAGS])


def cards(delivery: Delivery) -> list[dict[str, Any]]:
    """The rows at their most compact, to put in a prompt."""
    return [
        {
            "slug": row.slug,
            "name": row.display_name,
            **card_fields(row.entry),
            "score": round(row.score, 3),
        }
        for row in delivery.rows
    ]


def _shortened(description: str) -> str:
    if estimate_tokens(description) <= DESCRIPTION_TOKENS:
        return description
    kept = line = one_line(description)
    kept = kept[: 4 * DESCRIPTION_TOKENS]
    while estimate_tokens(kept + "…") > DESCRIPTION_TOKENS:
        kept = kept[:-1]
    if kept == line:
        return line
    whole_words = kept.rpartition(" ")[0]
    return (whole_words if 2 * len(whole_words) > len(kept) else kept) + "…"


def _has_schema(payload: object) -> bool:
    """Whether a payload holds a schema under any usual name, or is one."""
    return isinstance(payload, Mapping) and any(
        value and ("schema" in key.lower() or key in _SCHEMA_KEYS) for key, value in payload.items()
    )
