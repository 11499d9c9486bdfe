"""What `why_not` returns, and its sentences, which the terminal and the playground share."""

import math
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any, NamedTuple

from router.model.explanation import format_number
from router.text.display import counted, one_line, printable

_WORDS_SHOWN = 8
_CASES_SHOWN = 5

Part = Mapping[str, Any]
Cases = tuple[Mapping[str, Any], ...]


class Proposal(NamedTuple):
    """An edit, and the stage that the entry reached when routed again with it.

    `entry_changes` replace fields of the entry; the others replace route options and settings.
    `fixed` and `broken` are cases as `evaluate` gives them, or None when no queries were given.
    """

    description: str
    entry_changes: Mapping[str, Any] = {}
    option_changes: Mapping[str, Any] = {}
    setting_changes: Mapping[str, Any] = {}
    outcome: str = ""
    rank: int | None = None
    fixed: Cases | None = None
    broken: Cases | None = None
    score: float | None = None
    reason: str = ""

    def to_dict(self) -> dict[str, Any]:
        fields = self._asdict().items()
        return deepcopy({name: list(v) if isinstance(v, tuple) else v for name, v in fields})


class Diagnosis(NamedTuple):
    """Of an entry that is out of bounds, only `stage` and `reason` are given.

    `drawn_by` has each word's points for an entry among the rows. `remark` says why there is no
    edit to the entry, or that some were withheld. `tried` has the caller's own wordings.
    """

    slug: str
    stage: str
    reason: str
    rank: int | None = None
    score: float | None = None
    winner: str | None = None
    gap: Mapping[str, Any] | None = None
    proposals: tuple[Proposal, ...] = ()
    path: str = ""
    drawn_by: Mapping[str, float] | None = None
    unwanted: bool = False
    remark: str = ""
    tried: tuple[Proposal, ...] = ()

    @property
    def proposal(self) -> Proposal | None:
        """The smallest edit found."""
        return self.proposals[0] if self.proposals else None

    def to_dict(self) -> dict[str, Any]:
        proposals = [proposal.to_dict() for proposal in self.proposals]
        first = self.proposal and self.proposal.to_dict()
        return self._asdict() | {
            "gap": deepcopy(self.gap),
            "drawn_by": deepcopy(self.drawn_by),
            "proposal": first,
            "proposals": proposals,
            "tried": [edit.to_dict() for edit in self.tried],
        }

    def __str__(self) -> str:
        lines = [f"{one_line(self.slug)}: {self.stage.replace('_', ' ')}", one_line(self.reason)]
        if self.gap:
            lines += ["", *_gap_lines(self.gap, self.score or 0)]
        elif self.drawn_by:
            lines.append(drawn_sentence(self.drawn_by))
        for edit in self.tried:
            lines += ["", f"Tried: {one_line(edit.description)}", trial_sentence(edit, self.score)]
            lines += _effect_lines(edit)
        for number, edit in enumerate(self.proposals):
            heading = "Or" if number else "Smallest edit found"
            lines += ["", f"{heading}: {one_line(edit.description)}", proof_sentence(edit)]
            lines += _effect_lines(edit)
            if edit.entry_changes and self.path:
                lines.append(f"The file to edit is {one_line(self.path)}")
        if self.tried and self.path:
            lines += ["", f"The file to edit is {one_line(self.path)}"]
        if self.remark:
            lines += ["", self.remark]
        return printable("\n".join(lines))


def proof_sentence(proposal: Proposal) -> str:
    places = {"selected": "ranks 1", "outranked": f"ranks {proposal.rank}"}
    place = (places | {"always": "is always included"}).get(proposal.outcome, "is not picked")
    return f"Routed again, it {place}."


def trial_sentence(edit: Proposal, score_before: float | None) -> str:
    before, after = format_number(score_before or 0), format_number(edit.score or 0)
    why = "" if edit.outcome == "selected" else f" {one_line(edit.reason)}"
    return f"{proof_sentence(edit)} Its score goes from {before} to {after}.{why}"


def drawn_sentence(drawn_by: Mapping[str, float]) -> str:
    parts = shown_words([{"name": word, "points": points} for word, points in drawn_by.items()])
    listed = (f"{one_line(part['name'], 25)} {format_number(part['points'])}" for part in parts)
    return f"Its points come from: {', '.join(listed)}."


def shown_words(parts: Sequence[Part]) -> list[Part]:
    """The words that matter most to either side, and one line for the rest, so that sums hold."""
    columns = [key for key in parts[0] if key != "name"] if parts else []
    ordered = sorted(parts, key=lambda part: -max(abs(part[key]) for key in columns))
    if len(ordered) <= _WORDS_SHOWN + 1:
        return ordered
    rest = ordered[_WORDS_SHOWN:]
    sums = {key: round(math.fsum(part[key] for part in rest), 6) for key in columns}
    return [*ordered[:_WORDS_SHOWN], {"name": f"({counted(len(rest), 'other')})", **sums}]


def _gap_lines(gap: Mapping[str, Any], score: float) -> Iterator[str]:
    total = {"name": "score", "own": score, "winner": score + gap["points"]}
    tiers = [part for part in gap["by_tier"] if part["own"] or part["winner"]]
    yield f"{'':<26}{'this':>8}  {'winner':>8}  ({one_line(gap['winner'])})"
    for label, parts in (("", [total]), ("tier", tiers), ("word", shown_words(gap["by_word"]))):
        for part in parts:
            name = one_line(f"{label} {part['name']}", 25)
            own, winner = format_number(part["own"]), format_number(part["winner"])
            yield f"{name:<26}{own:>8}  {winner:>8}"


def _effect_lines(proposal: Proposal) -> Iterator[str]:
    if proposal.fixed is None or proposal.broken is None:
        return
    yield f"Of your queries, it fixes {len(proposal.fixed):,} and breaks {len(proposal.broken):,}."
    for verb, cases in (("fixes ", proposal.fixed), ("breaks", proposal.broken)):
        for case in cases[:_CASES_SHOWN]:
            yield f'  {verb} "{one_line(case["problem"], 80)}"'
        if len(cases) > _CASES_SHOWN:
            yield f"  {verb} {len(cases) - _CASES_SHOWN:,} more; --json lists all"
