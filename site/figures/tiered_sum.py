"""One entry's score: the best field of each tier, added up."""

from typing import Any

from router.model.explanation import Explanation, format_number
from view.catalogs import sample, sample_router
from view.controls import choice, text
from view.evidence import arithmetic, swatch
from view.markup import Html, el, join, marked
from view.rows import bar

CAPTION = "Up to three matching fields a tier. Only the best counts; the others are struck out."
CONTROLS = (
    text("problem", "Problem", "provider rate limit retry result record"),
    choice("entry", "Entry", [entry.slug for entry in sample("techniques").catalog]),
)
_MOST_FIELDS = 3


def render(values: dict[str, Any]) -> Html:
    row = sample_router("tiered").route(values["problem"]).row_of(values["entry"])
    if row is None:
        return el("p", "No field of this entry matches, so it is dropped.", class_="no-match")
    tiers = row.explanation.children
    total = f"{' + '.join(format_number(tier.value) for tier in tiers)} = {row.score}"
    return join(
        [_tier(tier, number) for number, tier in enumerate(tiers)],
        el("p", total, class_="total score"),
        bar(row.match_breakdown),
    )


def _tier(tier: Explanation, number: int) -> Html:
    fields = [
        el(
            "li",
            el("span", marked(node.detail["text"], node.detail["marks"])),
            el("s" if place else "b", arithmetic(node)),
        )
        for place, node in enumerate(tier.children[:_MOST_FIELDS])
    ]
    name = el("p", swatch(f"fill-{number}"), tier.name.replace("_", " "))
    return el("div", name, el("ul", fields or el("li", "nothing matches")), class_="tier")
