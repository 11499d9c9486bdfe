"""The demo on the front page."""

import json
from functools import cache

from router import RouterError
from router.samples import SAMPLE_FOR_STRATEGY
from view import State, export, folds
from view.answer import Slots, answer, refused
from view.catalogs import open_source
from view.examples import STRATEGY_BLURBS, examples_of
from view.holdings import holdings
from view.markup import Html, el, join


def render(state: State, opened: folds.Opened = None) -> Slots:
    """Every slot of the demo."""
    strategy = state.get("strategy", "tiered")
    nothing = dict.fromkeys(("examples", "lesson", "holdings", "controls", "picker"), Html())
    if strategy not in STRATEGY_BLURBS:
        return nothing | refused(f"There is no strategy named {strategy!r}; choose one above.")
    try:
        source = open_source(state.get("catalog") or SAMPLE_FOR_STRATEGY[strategy])
    except RouterError as error:
        return nothing | refused(error)
    with folds.only(opened):
        around = _examples(state, strategy) | {"holdings": holdings(source, state)}
        return around | answer(state, source, strategy, export.inline)


def _examples(state: State, strategy: str) -> Slots:
    asked = {name: value for name, value in state.items() if name != "entry"}
    examples = examples_of(strategy)
    shown = next((n for n, example in enumerate(examples) if example.state == asked), None)
    lesson = "" if shown is None else examples[shown].lesson
    return {
        "examples": _links(strategy, shown),
        "lesson": join(lesson or STRATEGY_BLURBS[strategy]),
    }


@cache
def _links(strategy: str, shown: int | None) -> Html:
    return join(
        el(
            "a",
            example.label,
            href=example.url,
            class_="chip",
            data_state=json.dumps(example.state),
            aria_current=number == shown and "true",
        )
        for number, example in enumerate(examples_of(strategy))
    )
