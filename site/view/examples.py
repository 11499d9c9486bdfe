"""The demo's example problems, from `site/examples/<strategy>.json`."""

import json
import os
from functools import cache
from typing import NamedTuple

from view import ROOT, State
from view.question import state_of

STRATEGY_BLURBS = {
    "tiered": "Deliberate metadata beats incidental words.",
    "weighted": "Rare words count more, and likeness of meaning counts too.",
    "scoped": "Boundaries come before search.",
    "rules": "Safeguards always, the rest by relevance, within a budget.",
    "tree": "A few compact cards from thousands of tools.",
    "depth": "Cheap for lookups, thorough for multi-hop questions.",
}


class Example(NamedTuple):
    """A problem to click. `url` is the demo, rendered at build time with it answered."""

    label: str
    lesson: str
    state: State
    url: str


@cache
def examples_of(strategy: str) -> list[Example]:
    """Each has a `label`, a `problem`, and maybe a `lesson`, `settings` and any route option."""
    path = os.path.join(ROOT, "site", "examples", f"{strategy}.json")
    if not os.path.isfile(path):
        return []
    with open(path, encoding="utf-8") as file:
        cases = json.load(file)
    return [
        Example(
            case["label"],
            case.get("lesson", ""),
            state_of(case | {"strategy": strategy}),
            "index.html"
            if (strategy, number) == ("tiered", 1)
            else f"demo-{strategy}-{number}.html",
        )
        for number, case in enumerate(cases, 1)
    ]
