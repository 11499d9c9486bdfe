"""What a prompt costs with cards, and without."""

import json
from functools import cache
from typing import Any

from router.catalog import Entry
from router.text.display import counted
from router.text.tokens import estimate_tokens
from view.catalogs import sample_router
from view.controls import slider, text
from view.folds import fold
from view.markup import Html, el, join
from view.rows import indented, results

CAPTION = "Tokens are estimated as characters of JSON over four. Only the chosen tool is hydrated."
CONTROLS = (
    text("problem", "Problem", "roll back a bad deploy to production"),
    slider("limit", "Cards", 5, 1, 20),
)


def render(values: dict[str, Any]) -> Html:
    router = sample_router("tree")
    result = router.route(values["problem"], limit=values["limit"])
    if not result.rows:
        return results(result)
    best, shown = result.rows[0], len(result.rows)
    cards, schema = _tokens(result.cards), router.hydrate(best.slug)
    costs = {
        f"All {len(router.catalog)} tools, with schemas": _whole_catalog(),
        f"The best {shown}, with schemas": _tokens([_in_full(row.entry) for row in result.rows]),
        f"{counted(shown, 'card')}, then one schema": cards + _tokens(schema),
        counted(shown, "card"): cards,
    }
    bars = [
        el(
            "li",
            el("span", name),
            el("b", f"{cost:,}"),
            el("span", el("i", style=f"width:{cost / _whole_catalog():.2%}"), class_="track"),
            data_tokens=cost,
        )
        for name, cost in costs.items()
    ]
    saving = el("b", f"{1 - cards / _whole_catalog():.0%} fewer")
    return join(
        el("p", "Cards take ", saving, " tokens than the whole catalog.", class_="saving"),
        el("ul", bars, class_="costs"),
        el("p", "Open a card for what hydrate adds", class_="eyebrow"),
        el(
            "ol",
            [_card(card, router.hydrate(card["slug"])) for card in result.cards],
            class_="cards",
        ),
    )


@cache
def _whole_catalog() -> int:
    return _tokens([_in_full(entry) for entry in sample_router("tree").catalog])


def _in_full(entry: Entry) -> dict[str, Any]:
    return {"name": entry.slug, "description": entry.description, **entry.payload}


def _tokens(data: object) -> int:
    return estimate_tokens(json.dumps(data))


def _card(card: dict[str, Any], schema: object) -> Html:
    def listings() -> Html:
        both = (_listing("The card", card), _listing("What hydrate adds", schema))
        return el("div", both, class_="side-by-side")

    costs = f"{_tokens(card)} tokens, and {_tokens(schema)} more for its schema"
    summary = join(el("b", card["slug"]), " ", el("span", costs, class_="quiet"))
    return el("li", fold(f"card {card['slug']}", summary, listings), data_card=card["slug"])


def _listing(title: str, data: object) -> Html:
    return el("div", el("p", title, class_="eyebrow"), indented(data))
