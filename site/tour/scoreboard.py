"""What each step gets right, and what it fixed and broke."""

from itertools import pairwise

from tour.problems import PROBLEMS
from tour.running import Answers, solved
from view.markup import Html, el, join

_SIGNS = {"fixed": "✓", "right": "✓", "broke": "✕", "wrong": "·", "failed": "?"}


def outcomes(before: Answers | None, after: Answers | None) -> dict[str, str]:
    if after is None:
        return dict.fromkeys(PROBLEMS, "failed")
    was, now = solved(after if before is None else before), solved(after)
    return {
        problem: (("wrong", "fixed"), ("broke", "right"))[problem in was][problem in now]
        for problem in PROBLEMS
    }


def names(loaded: list[str] | set[str]) -> Html:
    listed = sorted(loaded) if isinstance(loaded, set) else loaded
    codes = [join(" + " if place else "", el("code", name)) for place, name in enumerate(listed)]
    return join(codes or "nothing")


def scoreboard(before: Answers | None, after: Answers, unedited: Answers) -> Html:
    """A tile for each problem, then what changed: since the step before, and by edits."""
    tiles = [
        el(
            "button",
            _SIGNS[outcome],
            type="button",
            title=f"{problem}: {outcome}",
            aria_label=f"{problem}: {outcome}",
            data_outcome=outcome,
            data_ask=problem,
        )
        for problem, outcome in outcomes(before, after).items()
    ]
    listed = ("wrong",) if before is None else ("fixed", "broke")
    by_step, by_edits = _lines(before, after, listed), _lines(unedited, after, ("fixed", "broke"))
    out_of = f"the first {len(PROBLEMS)}" if before is None else f"{len(PROBLEMS)} right"
    was = f"What your edits did (it was {len(solved(unedited))} of {len(PROBLEMS)})"
    return join(
        el("p", el("b", len(solved(after))), f" of {out_of}", class_="tally"),
        el("div", tiles, class_="tiles"),
        el(
            "div",
            el("ul", by_step or (before and el("li", "It fixed nothing, and broke nothing."))),
            by_edits and el("div", el("small", was), el("ul", by_edits), class_="by-edits"),
            class_="changes",
        ),
    )


def overview(answers: list[Answers | None]) -> Html:
    """Table rows of every problem under every step. The first answers are those of no router."""
    columns = [outcomes(*pair) for pair in pairwise(answers)]
    rows = [
        el(
            "tr",
            el("th", problem, " ", el("small", names(wanted)), scope="row"),
            [el("td", _mark(column[problem])) for column in columns],
        )
        for problem, wanted in PROBLEMS.items()
    ]
    totals = [el("td", "?" if given is None else len(solved(given))) for given in answers[1:]]
    return join(rows, el("tr", el("th", "Right", scope="row"), totals))


def _lines(before: Answers | None, after: Answers, kinds: tuple[str, ...]) -> list[Html]:
    def line(problem: str, kind: str) -> Html:
        asked = el("button", problem, type="button", class_="link", data_ask=problem)
        badge = el("b", kind.title(), data_outcome=kind)
        return el("li", badge, el("span", asked, " → ", names(after[problem])))

    found = outcomes(before, after)
    return [line(problem, kind) for kind in kinds for problem in found if found[problem] == kind]


def _mark(outcome: str) -> Html:
    return el("i", _SIGNS[outcome], role="img", aria_label=outcome, data_outcome=outcome)
