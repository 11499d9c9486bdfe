"""A token budget being spent, and the scores that decide on what."""

from itertools import accumulate, pairwise
from typing import Any

from router.api.result import Result
from router.model import fate
from router.model.explanation import format_number
from router.strategies.rules.scoring import TEXT_WEIGHTS, Parts
from router.text.display import counted
from view.catalogs import sample_router
from view.controls import checkbox, choice, slider, text
from view.evidence import swatch
from view.markup import Html, el, join

CAPTION = (
    "Drag the budget down: a rule that does not fit is skipped, and safeguards never give way. "
    "Ages count from 1 December 2026."
)
CONTROLS = (
    text("problem", "Problem", "database migration to add a column to a large table"),
    checkbox("enabled", "Routing", True),
    choice("mode", "Mode", list(TEXT_WEIGHTS)),
    slider("top_k", "top_k", 5, 1, 10),
    slider("min_score", "min_score", 0.2, 0, 1, 0.05),
    slider("budget", "Budget", 480, 0, 800, 10),
)
PRESETS = {
    "room to spare": {},
    "the best is too long": {"budget": 240},
    "safeguards overrun": {"budget": 50},
    "a strict threshold": {"min_score": 0.6},
    "routing off": {"enabled": False},
}
_NOW = "2026-12-01"
_SETTINGS = ("enabled", "mode", "top_k", "min_score")
_WHY_DROPPED = {
    fate.OVER_BUDGET: "does not fit",
    fate.BEYOND_LIMIT: "beyond top_k",
    fate.UNDER_THRESHOLD: "under min_score",
    fate.NO_EVIDENCE: "no shared word",
}
_MOST_DROPPED = 6
_NARROWEST_LABELLED = 0.04

Line = dict[str, Any]


def render(values: dict[str, Any]) -> Html:
    router = sample_router("rules", **{name: values[name] for name in _SETTINGS})
    result = router.route(values["problem"], budget=values["budget"], now=_NOW)
    selected, dropped = result.selected, result.dropped
    spent = result.budget
    assert spent is not None
    always = _sharing(selected[: len(result.always)], spent["always"])
    routed = _sharing(selected[len(result.always) :], spent["rows"])
    scored = [line for line in dropped if line["score"] is not None][:_MOST_DROPPED]
    full_bar = max([1, *(line["score"] + 0.05 for line in routed + scored)])
    threshold = f"--threshold:{values['min_score'] / full_bar:.1%}" if values["enabled"] else None

    def group(title: str, lines: list[Line]) -> Html | None:
        drawn = [_rule(result, line, full_bar) for line in lines]
        return join(el("p", title, class_="eyebrow"), el("ul", drawn)) if lines else None

    return join(
        _budget_bar(spent, routed),
        [el("p", warning, class_="notice warning") for warning in result.warnings],
        el(
            "div",
            group("Always", always),
            group("Selected", routed),
            _summary(spent["summary"]),
            group("Dropped, with what each would need", scored),
            class_="ledger",
            style=threshold,
        ),
        _legend(has_threshold=values["enabled"]),
        _others(result, dropped[len(scored) :], full_bar),
    )


def _sharing(lines: list[Line], tokens: int) -> list[Line]:
    """Each rule with its share of `tokens`. One text is rounded up once, not once for each rule."""
    ends = [0, *accumulate(line["tokens"] for line in lines)]
    cuts = pairwise(round(tokens * end / (ends[-1] or 1)) for end in ends)
    return [line | {"tokens": end - start} for line, (start, end) in zip(lines, cuts, strict=True)]


def _summary(tokens: int) -> Html | None:
    cells = (
        el("span", class_="place is-summary"),
        el("span", "A line on each rule that was cut", class_="what"),
        el("span", counted(tokens, "token"), class_="cost"),
    )
    listed = el("ul", el("li", cells, data_summary=True))
    return join(el("p", "Summary", class_="eyebrow"), listed) if tokens else None


def _budget_bar(spent: dict[str, int], routed: list[Line]) -> Html:
    whole = max(spent["limit"], spent["used"], 1)
    pieces = [
        ("always", None, spent["always"]),
        *(("routed", place, line["tokens"]) for place, line in enumerate(routed, 1)),
        ("summary", None, spent["summary"]),
    ]
    drawn = [
        el(
            "span",
            tokens / whole >= _NARROWEST_LABELLED and label,
            class_=f"is-{kind}",
            style=f"width:{tokens / whole:.2%}",
        )
        for kind, label, tokens in pieces
        if tokens
    ]
    free = spent["limit"] - spent["used"]
    amounts = (
        ("always", "safeguards", spent["always"]),
        ("routed", "selected rules", spent["rows"]),
        ("summary", "summary", spent["summary"]),
        ("free", "free", free) if free >= 0 else ("over", "over budget", -free),
    )
    overrun = free < 0 and el("span", class_="is-over", style=f"width:{-free / whole:.2%}")
    return el(
        "div",
        el("p", el("b", spent["used"]), f" of {spent['limit']} tokens", data_used=spent["used"]),
        el("div", drawn, overrun, class_="gauge", aria_hidden="true"),
        el(
            "p",
            [el("span", swatch(f"is-{k}"), f"{name} ", el("b", n)) for k, name, n in amounts],
            class_="parts",
        ),
        class_="budget",
    )


def _rule(result: Result, line: Line, full_bar: float) -> Html:
    row, stage = result.row_of(line["slug"]), line["stage"]
    why = line["reason"] if stage == fate.ALWAYS else _WHY_DROPPED.get(stage)
    place = stage == fate.SELECTED and [r.slug for r in result.rows].index(line["slug"]) + 1
    return el(
        "li",
        el("span", place, class_="place"),
        el("span", line["display_name"], " ", why and el("span", why, class_="tag"), class_="what"),
        el("span", counted(line["tokens"], "token"), class_="cost"),
        row and _score_bar(row.match_breakdown, full_bar),
        row and el("b", f"{row.score:.3f}", class_="total"),
        data_rule=line["slug"],
        data_fate=stage,
    )


def _score_bar(parts: dict[str, float], full_bar: float) -> Html:
    """The parts end to end; the length penalty steps back over the last of them."""
    segments = [
        el(
            "span",
            class_=f"fill-{number}" if value > 0 else "fill-less",
            style=f"width:{abs(value) / full_bar:.2%};margin-left:{min(value, 0) / full_bar:.2%}",
        )
        for number, value in enumerate(parts.values())
        if value
    ]
    said = ", ".join(f"{name} {format_number(value)}" for name, value in parts.items())
    return el("span", segments, class_="stack", role="img", aria_label=said, title=said)


def _legend(has_threshold: bool) -> Html:
    fills = (*(f"fill-{number}" for number in range(4)), "fill-less")
    parts = [el("span", swatch(f), name) for f, name in zip(fills, Parts._fields, strict=True)]
    line = has_threshold and el("span", swatch("is-threshold"), "min_score")
    return el("p", parts, line, class_="parts legend")


def _others(result: Result, lines: list[Line], full_bar: float) -> Html | None:
    title = f"{len(lines)} more dropped"
    if all(line["stage"] == fate.NO_EVIDENCE for line in lines):
        title = f"{len(lines)} dropped for sharing no word"
    listed = el("ul", [_rule(result, line, full_bar) for line in lines])
    return el("details", el("summary", title), listed, class_="ledger whole") if lines else None
