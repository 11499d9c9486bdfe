"""What the tour's page asks for: HTML by slot. The build asks the same, so it needs no Python."""

from functools import cache

from runner import describe, silence
from tour import pictures
from tour.problems import HELD_OUT, PROBLEMS
from tour.running import STEPS, Answers, Routers
from tour.scoreboard import names, overview, scoreboard
from view.markup import Html, el, join


def run(codes: list[str], changed: int, problems: list[str]) -> dict[str, Html]:
    """All that a change to one step's code affects. A mistake in that step is raised."""
    written = unedited()
    routers = Routers(codes, changed)
    answers = [routers.answers(number) for number in range(-1, len(STEPS))]
    slots = {"overview": overview(answers[:-1])}
    for number in range(changed, len(STEPS)):
        before, after = answers[number : number + 2]
        if after is None:
            slots[f"board-{number}"] = _failure("This step now fails.", routers.errors[number])
            slots[f"picture-{number}"] = Html()
        else:
            # The package is a rival to the last step, not a change to it.
            before = None if STEPS[number] == STEPS[-1] else before
            slots[f"board-{number}"] = scoreboard(before, after, written[number])
            slots[f"picture-{number}"] = _picture(routers, number, problems[number])
    return slots


@cache
def unedited() -> list[Answers]:
    """Each step's answers as it is written."""
    routers = Routers([step.code() for step in STEPS])
    return [routers.answers(number) or {} for number in range(len(STEPS))]


def draw(codes: list[str], number: int, problem: str) -> dict[str, Html]:
    """One step's picture, for another problem."""
    return {f"picture-{number}": _picture(Routers(codes[: number + 1]), number, problem)}


def _picture(routers: Routers, number: int, problem: str) -> Html:
    if not problem.strip():
        return el("p", "Type a problem, or choose one on the scoreboard.", class_="quiet")
    try:
        with silence():
            drawn = getattr(pictures, STEPS[number].name)(routers, problem)
            return join(drawn, _verdicts(routers, number, problem))
    except Exception as error:
        return _failure("The picture cannot be drawn from this code.", describe(error))


def _verdicts(routers: Routers, number: int, problem: str) -> Html:
    """What the step before loads, and what this one does."""
    wanted = (PROBLEMS | HELD_OUT).get(problem)
    lines = []
    for step in range(max(number - 1, 0), number + 1):
        loaded = routers.route(step, problem)
        is_right = set(loaded) == wanted
        sign = wanted is not None and el("b", " ✓ right" if is_right else " ✕ wrong")
        who = "The package" if STEPS[step] == STEPS[-1] else f"Step {step + 1}"
        line = el("small", who, " loads"), el("span", names(loaded), sign)
        lines.append(el("p", line, class_="is-right" if is_right else None))
    return el("div", lines, class_="verdicts")


def _failure(what: str, traceback: str) -> Html:
    return join(el("p", what, class_="quiet"), el("pre", traceback, class_="traceback", tabindex=0))
