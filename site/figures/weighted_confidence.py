"""The evidence behind the best row's confidence, and the path that the threshold leads to."""

from typing import Any

from router import STRICT_CONFIDENCE
from router.model.explanation import format_number
from router.model.row import Row
from view.catalogs import sample_router
from view.controls import slider, text
from view.flowchart import flowchart
from view.markup import Html, el, join
from view.rounding import rounded_parts
from view.rows import results

_MENTION = "ok, undo that and retry"
CAPTION = "One shared word may be a mere mention. Add a second, and see the evidence grow."
CONTROLS = (
    text("problem", "Problem", _MENTION),
    slider("min_confidence", "min_confidence", STRICT_CONFIDENCE, 0, 0.8, 0.05),
)
PRESETS = {
    "a mention, strictly": {},
    "a task, strictly": {"problem": "ok, now retry with exponential backoff and jitter"},
    "the mention, as a search": {"min_confidence": 0.05},
}
_SHOWN = 3


def render(values: dict[str, Any]) -> Html:
    router = sample_router("weighted")
    result = router.using(min_confidence=values["min_confidence"]).route(
        values["problem"], limit=_SHOWN
    )
    best = router.using(min_confidence=0).route(values["problem"], limit=1).rows
    tags = {
        row.slug: el("span", f"confidence {row.confidence:.2f}", class_="tag")
        for row in result.rows
    }
    evidence = [_evidence(row) for row in best]
    answer = el("div", evidence, results(result, badges=tags), class_="picture")
    return el("div", answer, flowchart(result), class_="side-by-side")


def _evidence(row: Row) -> Html:
    heading = el("p", f"Evidence for {row.entry.name}", class_="eyebrow")
    tree = row.confidence_explanation
    assert tree is not None
    sums = [node for node in tree.walk() if node.name.startswith("evidence in")]
    if not sums:
        return join(heading, el("p", tree.name))
    values = rounded_parts((node.value for node in sums[0].children), sums[0].value)
    parts = [
        el("span", node.name, " ", el("b", format_number(value)))
        for node, value in zip(sums[0].children, values, strict=True)
    ]
    total = el("span", "in all ", el("b", format_number(sums[0].value)), class_="in-all")
    sure = el("span", "confidence ", el("b", row.confidence), class_="in-all")
    return join(heading, el("p", parts, total, sure, class_="evidence-parts"))
