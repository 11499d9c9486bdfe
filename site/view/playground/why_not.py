"""A diagnosis: where the entry fell, its gap to the winner, and proposals to apply."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from router import fate
from router.diagnosis.report import Proposal, drawn_sentence, proof_sentence, shown_words
from router.explanation import format_number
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
        *(
            _proposal("Or: " if n else "Smallest edit found: ", edit, question, slug, not n)
            for n, edit in enumerate(found.proposals)
        ),
        _remark(found.remark),
    ]
    if found.stage == fate.SELECTED:
        parts += [
            el("p", drawn_sentence(found.drawn_by or {})),
            fold("unwanted", "It should not have been picked", lambda: _refusal(question, slug)),
        ]
    return join(parts)


def _refusal(question: Question, slug: str) -> Html | None:
    found = question.router.why_not(slug, question.problem, unwanted=True, **question.options)
    if found.proposal is None:
        return _remark(found.remark)
    return _proposal("Smallest edit found: ", found.proposal, question, slug, False)


def _remark(text: str) -> Html | None:
    return el("p", text, class_="quiet", data_remark=True) if text else None


def _gap(gap: Mapping[str, Any]) -> Html:
    points = gap["points"]
    # Scoped orders by other keys before the score, so an entry can lose with more points.
    lead = (
        f"{format_number(points)} points behind "
        if points > 0
        else "Not behind in points, but after "
    )
    return el(
        "div",
        el("p", lead, el("b", gap["winner"])),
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


def _proposal(lead: str, edit: Proposal, question: Question, slug: str, is_primary: bool) -> Html:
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
    said = el("p", el("b", lead), edit.description)
    outcome = el("span", proof_sentence(edit), class_="quiet")
    return el("div", said, file, button, " ", outcome, class_="proposal")
