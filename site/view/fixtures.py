"""The fixtures page: each fixture, run and judged."""

import os
from dataclasses import fields
from itertools import groupby
from urllib.parse import urlencode

from router import RouterError
from router.api.fixtures import evaluate_fixture
from router.model.explanation import format_number
from router.text.display import one_line
from view import State
from view.catalogs import fixture_case, open_source
from view.markup import Html, el, join
from view.question import state_of


def demo_state(name: str) -> State:
    """The demo's controls, set to ask what a fixture asks."""
    case, source = fixture_case(name)[0], open_source(name)
    strategy = case.get("strategy") or source.catalog.strategy or "tiered"
    names = [field.name for field in fields(source.router(strategy).settings)]
    settings = (case.get("settings") or {}) | {key: case[key] for key in names if key in case}
    return state_of(case | {"strategy": strategy, "settings": settings}) | {"catalog": name}


def table(names: list[str]) -> Html:
    """Every fixture by folder, waiting to be run."""
    return join(
        [el("h2", folder or "Others"), el("ul", [_waiting(n) for n in group], class_="cases")]
        for folder, group in groupby(names, os.path.dirname)
    )


def run(name: str) -> dict[str, object]:
    """Whether a fixture passes, and what to show for it."""
    try:
        report = evaluate_fixture(*fixture_case(name))
    except RouterError as error:
        return {"passed": False, "html": join(str(error))}
    rows = report["result"]["rows"]
    outcome = f"{rows[0]['slug']}, {format_number(rows[0]['score'])}" if rows else "no match"
    return {"passed": report["passed"], "html": join("; ".join(report["failures"]) or outcome)}


def _waiting(name: str) -> Html:
    case = fixture_case(name)[0]
    link = "index.html#" + urlencode({"v": 1, **demo_state(name)})
    return el(
        "li",
        el("span", "not run", class_="verdict"),
        el("a", os.path.basename(name).removesuffix(".json"), href=link),
        el(
            "span", case.get("description") or f"“{one_line(case['problem'], 120)}”", class_="about"
        ),
        el("span", class_="outcome"),
        data_fixture=name,
    )
