"""Edits that could move an entry past the stage where it fell. Only proven ones are kept."""

import math
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator

from router.basics.limits import STRICT_CONFIDENCE
from router.diagnosis.report import Proposal
from router.diagnosis.trial import DELIVERED, Trial
from router.diagnosis.wording import refused, reworded, with_routing
from router.model import fate
from router.model.query import Query
from router.stages.filters import failed_filters
from router.text.globs import path_segments

_GLOB_SYMBOL = re.compile(r"[][{},!]")
_BOUNDLESS = 2**40


def propose(trial: Trial, stage: str) -> Iterator[Proposal]:
    """Proven edits, the smallest first. Each gets the entry delivered, or if it was, higher."""
    tried = [trial.tried(edit) for edit in _DIRECT_EDITS.get(stage, lambda _: ())(trial)]
    proven = [*filter(None, (trial.weighed(edit) for edit in tried if edit.outcome in DELIVERED))]
    if stage not in (fate.FILTER, fate.GLOB, fate.OVER_BUDGET):
        # It is authors who ask, so the entry's wording comes before the caller's settings.
        wording = reworded(trial)
        proven = [wording, *proven] if wording else proven
    yield from proven


def propose_refusal(trial: Trial) -> Iterator[Proposal]:
    """Proven edits against an unwanted entry: a clause and, for a weak match, a threshold."""
    if clause := refused(trial):
        yield clause
    row = trial.before.row_of(trial.entry.slug)
    confidence = (
        row.confidence if row and hasattr(trial.router.settings, "min_confidence") else None
    )
    if confidence is not None and confidence < STRICT_CONFIDENCE:
        raised = (math.floor(round(confidence * 100, 6)) + 1) / 100
        changes = {"min_confidence": raised}
        edit = trial.tried(Proposal(f"raise min_confidence to {raised}", setting_changes=changes))
        if edit.outcome not in DELIVERED and (weighed := trial.weighed(edit)):
            yield weighed


def _past_filters(trial: Trial) -> Iterator[Proposal]:
    failed = failed_filters(trial.entry, Query(trial.problem, **trial.options))
    if all(facet != "kind" for facet, _ in failed):
        added = " and ".join(f'the {facet} "{wanted[0]}"' for facet, wanted in failed)
        lists = {f"{facet}s": wanted[:1] for facet, wanted in failed}
        yield Proposal(f"add {added} to the entry", with_routing(trial.entry, **lists))
    options = {"kinds" if facet == "kind" else facet: None for facet, _ in failed}
    yield Proposal(f"route without the {' and '.join(options)} filter", option_changes=options)


def _past_globs(trial: Trial) -> Iterator[Proposal]:
    path = _GLOB_SYMBOL.sub("?", "/".join(path_segments("".join(trial.options["paths"][:1]))))
    if path:
        yield Proposal(f'add the glob "{path}"', {"globs": [*trial.entry.globs, path]})
    yield Proposal("route without paths", option_changes={"paths": None})


def _past_threshold(trial: Trial) -> Iterator[Proposal]:
    row, settings = trial.before.row_of(trial.entry.slug), trial.router.settings
    if row:
        rank = row.account.details.get("rank")
        for name, own in (
            ("min_confidence", row.confidence),
            ("min_score", row.score),
            ("min_rank", rank),
        ):
            if hasattr(settings, name) and own is not None and 0 <= own < getattr(settings, name):
                lowered = math.floor(own * 1000) / 1000
                yield Proposal(f"lower {name} to {lowered}", setting_changes={name: lowered})
    yield from _past_limit(trial)


def _past_limit(trial: Trial) -> Iterator[Proposal]:
    rank = trial.unedited.rank or trial.tried(Proposal("", option_changes={"limit": 0})).rank
    if rank:
        yield Proposal(f"raise the limit to {rank}", option_changes={"limit": rank})


def _past_budget(trial: Trial) -> Iterator[Proposal]:
    def raised(budget: int) -> Proposal:
        return Proposal(f"raise the budget to {budget} tokens", option_changes={"budget": budget})

    def fits(budget: int) -> bool:
        return trial.tried(raised(budget)).outcome in DELIVERED

    spent = trial.reply(raised(_BOUNDLESS)).result.budget
    # Summaries and marks can make a budget of just what was spent fall short, so there is slack.
    low, high = trial.options["budget"], 2 * (spent["used"] if spent else 0) + 100
    yield raised(bisect_left(range(high), True, low, key=fits))


_DIRECT_EDITS: dict[str, Callable[[Trial], Iterator[Proposal]]] = {
    fate.FILTER: _past_filters,
    fate.GLOB: _past_globs,
    fate.UNDER_THRESHOLD: _past_threshold,
    fate.BEYOND_LIMIT: _past_limit,
    fate.OVER_BUDGET: _past_budget,
}
