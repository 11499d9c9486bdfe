"""Tiered and weighted, side by side on one problem."""

from typing import Any

from router.api.result import Result
from view.catalogs import sample_router
from view.controls import text
from view.markup import Html, el
from view.rows import results
from view.tokens import tokens

CAPTION = (
    "One catalog and one problem. A tag gives the row's place under the other strategy; the two "
    "point scales are not comparable. Open a row to see what matched."
)
CONTROLS = (text("problem", "Problem", "retrying failed requests"),)
PRESETS = {
    "word forms": {},
    "other words": {"problem": "my database is sluggish"},
    "a typo": {"problem": "certficate expird"},
    "an identifier": {"problem": "DeadLetterQueue"},
    "small talk": {"problem": "hi, how are you?"},
    "both agree": {"problem": "forecast error scoring"},
}
_SHOWN = 5


def render(values: dict[str, Any]) -> Html:
    tiered, weighted = (
        sample_router(name).route(values["problem"], limit=0) for name in ("tiered", "weighted")
    )
    return el("div", _column(tiered, weighted), _column(weighted, tiered), class_="side-by-side")


def _column(result: Result, other: Result) -> Html:
    places = {row.slug: place for place, row in enumerate(other.rows, 1)}
    tags = {
        row.slug: el("span", f"{other.strategy}: {places.get(row.slug, 'no match')}", class_="tag")
        for row in result.rows[:_SHOWN]
    }
    return el(
        "div",
        el("p", result.strategy, class_="eyebrow"),
        tokens(result.problem, result.strategy),
        el("div", results(result, most=_SHOWN, badges=tags), class_="picture"),
        data_strategy=result.strategy,
    )
