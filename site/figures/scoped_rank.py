"""How one card's words become a rank."""

from collections.abc import Iterator
from typing import Any

from router import Router
from router.model.explanation import Explanation, format_number
from router.strategies.scoped.codes import problem_terms
from router.strategies.scoped.scoring import SATURATION
from router.text.display import counted
from view.controls import text
from view.evidence import swatch
from view.markup import Html, el, join
from view.rounding import rounded_parts

CAPTION = (
    "Each track is π²/6 long, which is all that one term can earn. The rank is their mean fill."
)
CONTROLS = (
    text("problem", "Problem", "undo snapshot export"),
    text("title", "The card's title", "Snapshot too old"),
    text("body", "Its body", "A snapshot needs undo, and the undo was reused."),
)
PRESETS = {
    "title and body": {},
    "repeats fade": {"problem": "undo", "title": "undo undo undo undo undo undo", "body": ""},
    "too thin": {"problem": "undo disk export", "body": "Grow the undo."},
    "every term": {"problem": "old snapshots"},
}
_FIELDS = {"title": "fill-0", "body": "fill-1"}
_MOST_TERMS = 12


def render(values: dict[str, Any]) -> Html:
    card = {"slug": "_", "display_name": values["title"], "body": values["body"]}
    router = Router({"entries": [card]}, "scoped", min_similarity=1)
    result = router.route(values["problem"])
    row = result.row_of("_")
    if row is None:
        return el("p", "The card has none of the problem's terms.", class_="no-match")
    steps = {step.stage: step.detail for step in result.trace}
    occurrences, _, share, *_ = row.explanation.children
    earned = {node.detail["word"]: node for node in occurrences.children}
    unknown = steps["codes"]["unknown"]
    left_out = problem_terms(" ".join(unknown))
    words = [word for word in steps["empty"]["terms"] if not problem_terms(word).keys() & left_out]
    # Every word that earned points has a track, so that the tracks add up.
    shown = [word for place, word in enumerate(words) if place < _MOST_TERMS or word in earned]
    verdict = {
        1: f"It has {'the other terms' if unknown else 'every term'}, so phase one takes it.",
        2: f"It lacks a term, but reaches {router.settings.min_rank:.2f}: phase two takes it.",
        None: f"{result.fate_of('_').reason} So it is dropped.",
    }[row.phase]
    if unknown:
        verdict = f"No card has the code {', '.join(unknown)}, so it is not counted. {verdict}"
    leaves = [leaf for word in shown if word in earned for leaf in earned[word].children]
    points = iter(rounded_parts((leaf.value for leaf in leaves), occurrences.value))
    tracks = [_track(word, earned.get(word), points) for word in shown]
    total = f"{format_number(occurrences.value)} ÷ {1 / SATURATION:.3f}"
    return join(
        el("ul", tracks, class_="tracks"),
        el("p", [el("span", swatch(fill), name) for name, fill in _FIELDS.items()], class_="parts"),
        el(
            "p",
            f"{total} ÷ {counted(round(1 / share.value), 'term')} = ",
            el("b", f"rank {row.rank:.3f}"),
            f". {verdict}",
            class_="fate",
        ),
    )


def _track(word: str, node: Explanation | None, rounded: Iterator[float]) -> Html:
    """`rounded` gives each leaf's points in turn, as they add up when printed."""
    leaves = node.children if node else ()
    fills = [
        el(
            "span",
            class_=_FIELDS[leaf.detail["field"]],
            style=f"width:{leaf.value * SATURATION:.1%}",
        )
        for leaf in leaves
    ]
    points = " + ".join(format_number(next(rounded)) for _ in leaves) or "0"
    track = el("span", fills, class_="bar", aria_hidden="true")
    return el("li", el("span", word, class_="word"), track, el("span", points, class_="points"))
