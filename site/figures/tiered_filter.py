"""Which entries a domain and a cluster leave to be scored."""

from itertools import groupby
from typing import Any

from router.api.result import Result
from router.catalog.entry import Entry
from router.model import fate
from view.catalogs import sample, sample_router
from view.controls import choice, text
from view.markup import Html, el, join
from view.rows import results

_FACETS = sample("techniques").facets
_MEANINGS = {"ranked": "ranked", "dropped": "scored zero", "excluded": "excluded, never scored"}

CAPTION = "Each square is an entry, in the row of its first domain."
CONTROLS = (
    text("problem", "Problem", "rate limit"),
    choice("domain", "Domain", ["any", *_FACETS["domain"]], "reliability"),
    choice("cluster", "Cluster", ["any", *_FACETS["cluster"]]),
)


def render(values: dict[str, Any]) -> Html:
    router = sample_router("tiered")
    filters = {name: values[name] for name in ("domain", "cluster") if values[name] != "any"}
    result = router.route(values["problem"], **filters)
    ends = {entry.slug: _end(result, entry) for entry in router.catalog}
    squares = [
        join(
            el("span", domain),
            el("span", [el("i", class_=f"is-{ends[e.slug]}", title=e.name) for e in entries]),
        )
        for domain, entries in groupby(sorted(router.catalog, key=_domain), _domain)
    ]
    key = [
        el("span", el("i", class_=f"is-{end}"), el("b", [*ends.values()].count(end)), f" {meaning}")
        for end, meaning in _MEANINGS.items()
    ]
    return el(
        "div",
        el("div", el("div", squares, class_="squares"), el("p", key, class_="parts")),
        el("div", results(result, most=3)),
        class_="side-by-side",
    )


def _domain(entry: Entry) -> str:
    return entry.routing.domains[0]


def _end(result: Result, entry: Entry) -> str:
    ends = {fate.FILTER: "excluded", fate.NO_EVIDENCE: "dropped"}
    return ends.get(result.fate_of(entry.slug).stage, "ranked")
