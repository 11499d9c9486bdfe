"""The tour's prose is checked against a run of its steps. These sentences are understood:

    Step 2 answers “disk full” with `a` and `b`        or "with nothing"; may add ", not `c`"
    fixes “a” and “b”, breaks “c”                      against the step before
    5 of 12                                            this step's tally
    *word* is in 9 entries                             or "one entry", "no entry"
    `code`                                             an entry's name, or in the step's code
    Change `old` to `new`                              opens a paragraph about the edited step

A problem that is quoted in any other way is an error, so no claim about one goes unchecked.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from builder import BuildError
from tour.kit import ENTRIES, words
from tour.problems import PROBLEMS
from tour.running import STEPS, Routers, solved

_ANSWER = re.compile(
    r"[Ss]tep (\d) answers “([^”]+)” with (nothing|`[^`]+`(?: and `[^`]+`)*)(?:, not `([^`]+)`)?"
)
_EFFECT = re.compile(r"(fixes|breaks) (“[^”]+”(?:(?:,| and) “[^”]+”)*)")
_TALLY = re.compile(r"(\d+) of (\d+)")
_SPREAD = re.compile(r"\*(\w+)\* is in (\w+) entr(?:y|ies)")
_CHANGE = re.compile(r"Change `([^`]+)` to `([^`]+)`")
_QUOTED = re.compile(r"“([^”]+)”")
_CODE = re.compile(r"`([^`]+)`")
_COUNTS = {"no": "0", "one": "1"}


class Trial(NamedTuple):
    """An edit that the prose suggests, and the problem that shows its effect."""

    old: str
    new: str
    problem: str


def check_step(number: int, paragraphs: list[str]) -> dict[int, Trial]:
    """Raise at the first untrue claim. Gives the suggested edits, by their paragraph."""
    step, codes = STEPS[number], [step.code() for step in STEPS[: number + 1]]
    routers = Routers(codes, number)
    before, after = _solved(routers, number - 1), _solved(routers, number)
    if step != STEPS[-1] and (
        step.opener not in after - before or step.opener not in paragraphs[0]
    ):
        raise BuildError(f"the tour's step {number + 1} must open on “{step.opener}”, and fix it")
    trials = {}
    for place, text in enumerate(paragraphs):
        if change := _CHANGE.match(text):
            if codes[-1].count(change[1]) != 1:
                raise BuildError(f"the tour's step {number + 1} must have `{change[1]}` once")
            edited = Routers([*codes[:-1], codes[-1].replace(change[1], change[2])], number)
            faults = _faults(text, edited, number, after)
            quoted = _QUOTED.search(text)
            trials[place] = Trial(change[1], change[2], quoted[1] if quoted else step.opener)
        else:
            faults = _faults(text, routers, number, before)
            for code in set(_CODE.findall(text)) - {entry.name for entry in ENTRIES}:
                if code not in codes[-1]:
                    raise BuildError(f"the tour's step {number + 1} has no `{code}`")
        for claim, truth in faults:
            raise BuildError(f"the tour's step {number + 1} says: {claim}\nbut {truth}")
    return trials


def _faults(
    text: str, routers: Routers, number: int, before: set[str]
) -> Iterator[tuple[str, str]]:
    after = _solved(routers, number)
    for claim in _ANSWER.finditer(text):
        loaded = routers.route(int(claim[1]) - 1, claim[2])
        if loaded != _CODE.findall(claim[3]):
            yield claim[0], f"it loads {loaded}"
        if claim[4] and (claim[4] in loaded or claim[4] not in PROBLEMS.get(claim[2], ())):
            yield claim[0], f"{claim[4]} is not an entry that it misses"
    for claim in _EFFECT.finditer(text):
        changed = after - before if claim[1] == "fixes" else before - after
        if not changed.issuperset(_QUOTED.findall(claim[2])):
            yield claim[0], f"it {claim[1]} {sorted(changed)}"
    for claim in _TALLY.finditer(text):
        if claim[0] != (tally := f"{len(after)} of {len(PROBLEMS)}"):
            yield claim[0], f"it gets {tally}"
    for claim in _SPREAD.finditer(text):
        count = sum(claim[1].lower() in words(entry.text) for entry in ENTRIES)
        if _COUNTS.get(claim[2], claim[2]) != str(count):
            yield claim[0], f"it is in {count}"
    for quoted in _QUOTED.finditer(_EFFECT.sub("", _ANSWER.sub("", text))):
        yield quoted[0], "that is in no sentence that can be checked (see builder/tour_claims.py)"


def _solved(routers: Routers, number: int) -> set[str]:
    return solved({problem: routers.route(number, problem) for problem in PROBLEMS})
