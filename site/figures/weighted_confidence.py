"""The threshold on confidence, with the path that it leads to."""

from typing import Any

from router import STRICT_CONFIDENCE
from router.lexicon import english
from router.strategies.weighted.conversation import by_word, talk
from view.catalogs import sample_router
from view.controls import slider, text
from view.flowchart import flowchart
from view.markup import Html, el, join
from view.rows import results

_UNCOVERED = "write a terraform module for our storage buckets"
CAPTION = "Type a turn of conversation, then a task. Raise the threshold, and see what that costs."
CONTROLS = (
    text("problem", "Problem", "ok, undo that and try again"),
    slider("min_confidence", "min_confidence", 0.05, 0, 0.8, 0.05),
)
PRESETS = {
    "only conversation": {},
    "a task, strictly": {
        "problem": "ok, now roll back the bad release automatically",
        "min_confidence": STRICT_CONFIDENCE,
    },
    "not covered, let through": {"problem": _UNCOVERED},
    "the same, strictly": {"problem": _UNCOVERED, "min_confidence": STRICT_CONFIDENCE},
}
_MOST_WORDS = 12
_SHOWN = 3


def render(values: dict[str, Any]) -> Html:
    router = sample_router("weighted").using(min_confidence=values["min_confidence"])
    result = router.route(values["problem"], limit=_SHOWN)
    tags = {
        row.slug: el("span", f"confidence {row.confidence:.2f}", class_="tag")
        for row in result.rows
    }
    answer = el("div", _leanings(result.problem), results(result, badges=tags), class_="picture")
    return el("div", answer, flowchart(result), class_="side-by-side")


def _leanings(problem: str) -> Html:
    said = list(dict.fromkeys(english().words(problem)))
    facts = list(map(english().facts, said))
    shown = list(zip(said, by_word(facts), strict=True))[:_MOST_WORDS]
    rest = talk(facts) - sum(part for _, part in shown)
    shown.append(("(its length)" if len(said) <= _MOST_WORDS else "(the rest)", rest))
    parts = [
        el("span", word, " ", el("b", f"{part:+.1f}"), class_="chatty" if part > 0 else None)
        for word, part in shown
    ]
    heading = el("p", f"Log odds of conversation: {talk(facts):+.1f}", class_="eyebrow")
    return join(heading, el("p", parts, class_="leanings")) if said else join()
