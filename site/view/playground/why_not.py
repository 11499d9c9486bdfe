"""A diagnosis: where the entry fell, its gap to the winner, and proposals to apply."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from router.diagnosis.report import Diagnosis, Proposal, drawn_sentence, proof_sentence, shown_words
from router.diagnosis.trial import DELIVERED
from router.model.explanation import format_number
from view.folds import fold
from view.markup import Html, el, join, table
from view.question import Question, state_of


def why_not(question: Question, slug: str) -> Html:
    """The diagnosis of one entry, or of a file that gave none, for the question being asked."""
    router, problem, options = question.router, question.problem, question.options
    found = router.why_not(slug, problem, **options)
    stage = el("span", found.stage.replace("_", " "), class_="tag")
    parts = [
        el("p", stage, " ", found.reason, class_="fate", data_fate=found.stage),
        _gap(found.gap) if found.gap else None,
        el("p", drawn_sentence(found.drawn_by)) if found.drawn_by and not found.gap else None,
        _edits(found, question, is_primary=True),
    ]
    if found.stage in DELIVERED:
        summary = "It should not have been picked"
        parts.append(fold("unwanted", summary, lambda: _refusal(question, slug)))
    return join(parts)


def _refusal(question: Question, slug: str) -> Html:
    found = question.router.why_not(slug, question.problem, unwanted=True, **question.options)
    return _edits(found, question, is_primary=False)


def _edits(found: Diagnosis, question: Question, is_primary: bool) -> Html:
    """Each proposal, and any remark on why there is no other."""
    proposals = [
        _proposal(
            "Or: " if n else "Smallest edit found: ",
            edit,
            question,
            found.slug,
            is_primary and not n,
        )
        for n, edit in enumerate(found.proposals)
    ]
    return join(proposals, found.remark and el("p", found.remark, class_="quiet", data_remark=True))


def _gap(gap: Mapping[str, Any]) -> Html:
    points = gap["points"]
    # Scoped orders by other keys before the score, so an entry can lose with more points.
    opening = (
        f"{format_number(points)} points behind "
        if points > 0
        else "Not behind in points, but after "
    )
    return el(
        "div",
        el("p", opening, el("b", gap["winner"])),
        _comparison("By tier", gap["by_tier"]),
        _comparison("By word", shown_words(gap["by_word"])),
        class_="gap",
    )


def _comparison(heading: str, lines: Sequence[Mapping[str, Any]]) -> Html | None:
    rows = [
        (line["name"].replace("_", " "), format_number(line["own"]), format_number(line["winner"]))
        for line in lines
        if line["own"] or line["winner"]
    ]
    return table((heading, "This", "Winner"), rows) if rows else None


def _proposal(
    opening: str, edit: Proposal, question: Question, slug: str, is_primary: bool
) -> Html:
    entry = question.source.catalog.get(slug)
    case = {"strategy": question.strategy, "problem": question.problem}
    case |= {**question.options, **edit.option_changes}
    settings = {**question.settings, **edit.setting_changes}
    change: dict[str, Any] = {"state": state_of(case | {"settings": settings}) | {"entry": slug}}
    file = None
    if edit.entry_changes:
        change["entry"] = {**entry.to_dict(), **edit.entry_changes}
        file = entry.path and el("p", "The file to edit is ", el("code", entry.path))
    button = el(
        "button",
        "Apply this change",
        type="button",
        class_="primary" if is_primary else None,
        data_action="applyProposal",
        data_change=json.dumps(change),
    )
    said = el("p", el("b", opening), edit.description)
    outcome = el("span", proof_sentence(edit), class_="quiet")
    return el("div", said, file, button, " ", outcome, class_="proposal")
