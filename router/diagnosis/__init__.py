"""Why was mine not picked, or picked wrongly? The stage, the words, and a proven edit."""

import os
from collections.abc import Mapping, Sequence, Set
from typing import Any
from warnings import warn

from router.api.core import BaseRouter
from router.basics.errors import RouteError, describe, did_you_mean
from router.catalog import Notice
from router.diagnosis.gap import gap_between, word_points
from router.diagnosis.proposals import propose, propose_refusal
from router.diagnosis.report import Diagnosis
from router.diagnosis.trial import DELIVERED, Trial
from router.diagnosis.wording import LONGEST_SKILL_DESCRIPTION, as_written, is_too_long
from router.evaluation.files import load_queries
from router.evaluation.queries import Labelled
from router.evaluation.scoring import WITHHELD, Ask, ask_router
from router.model import fate
from router.model.query import OPTION_NAMES, Query
from router.text.globs import path_segments

__all__ = ["Diagnosis", "diagnose"]

_OPTION_NAMES = (*OPTION_NAMES, "queries", "unwanted", "wording", "replace")
_NO_WORDING = (
    "No sensible edit to this entry was found. Try wording of your own, with the words of the "
    "problem that belong to its subject."
)
_NO_REFUSAL = (
    'No "not for" clause was found that changes the outcome. Try one of your own, narrow the '
    "words that drew it, or describe better the entry that should win."
)
_TOO_LONG = (
    f"That takes the description past {LONGEST_SKILL_DESCRIPTION:,} characters, "
    "and some hosts then refuse the skill."
)
_ALWAYS_IN = "No wording changes that: unpin the entry, or narrow its globs."


def diagnose(
    router: BaseRouter,
    slug: str,
    problem: str,
    options: Mapping[str, Any],
    ask: Ask = ask_router,
    told: Set[str] = frozenset(),
) -> Diagnosis:
    """The answer of `Router.why_not`. `ask` may be a hook, which has `told` some cards."""
    for name in options.keys() - _OPTION_NAMES:
        raise RouteError(f"why_not has no option {name!r}.{did_you_mean(name, _OPTION_NAMES)}")
    if not isinstance(slug, str):
        raise RouteError(f"the slug must be text, not {describe(slug)}")
    routing = {name: value for name, value in options.items() if name in OPTION_NAMES}
    query = Query(problem, **routing)
    if slug not in router.catalog:
        notice = _skipped_file(router.catalog.notices, slug)
        if notice is None:
            raise router.not_found(slug, query.scope)
        reason = f"{notice.path} was not loaded: {notice.message}. {notice.mend}".strip()
        return Diagnosis(slug, fate.FILE_NOT_LOADED, reason)

    wordings = [] if options.get("wording") is None else _wordings(options["wording"])
    queries = _labelled(router, slug, options.get("queries"))
    unwanted = options.get("unwanted")
    if unwanted is None:
        unwanted = any(_is_against(one, slug) for one in queries if one.problem == problem)
    elif not isinstance(unwanted, bool):
        raise RouteError(f"unwanted must be True or False, not {describe(unwanted)}")
    # Every trial must see the same day and the same lists, however they were given.
    fixed = {"now": query.now, "paths": query.paths, "kinds": query.kinds}
    trial = Trial(router, slug, problem, routing | fixed, queries, ask, told)
    found = Diagnosis(slug, trial.unedited.outcome, trial.unedited.reason, unwanted=unwanted)
    if found.stage in fate.HIDDEN:
        return found
    found = _placed(found, trial)
    if found.stage == WITHHELD and not wordings:
        return found
    if wordings:
        return _reworded(found, trial, wordings, bool(options.get("replace")))
    found = _kept_out(found, trial) if unwanted else _brought_in(found, trial)
    if trial.withheld and not any(edit.entry_changes for edit in found.proposals):
        found = found._replace(remark=_withheld_remark(trial))
    return found


def _placed(found: Diagnosis, trial: Trial) -> Diagnosis:
    result = trial.before
    row = result.row_of(found.slug)
    is_behind = found.stage not in (fate.FILTER, fate.GLOB, fate.SELECTED, fate.ALWAYS, WITHHELD)
    has_gap = is_behind and not found.unwanted and result.rows
    return found._replace(
        rank=result.rank_of(found.slug),
        score=row.score if row else None,
        winner=result.rows[0].slug if result.rows else None,
        path=trial.entry.path,
        drawn_by=word_points(row) if row and found.stage in DELIVERED else None,
        gap=gap_between(row, result.rows[0]) if has_gap else None,
    )


def _brought_in(found: Diagnosis, trial: Trial) -> Diagnosis:
    if found.stage in (fate.SELECTED, fate.ALWAYS):
        return found
    proposals = tuple(propose(trial, found.stage))
    needs_words = found.stage not in (fate.FILTER, fate.GLOB, fate.OVER_BUDGET)
    has_no_wording = needs_words and not any(edit.entry_changes for edit in proposals)
    return found._replace(proposals=proposals, remark=_NO_WORDING if has_no_wording else "")


def _reworded(found: Diagnosis, trial: Trial, wordings: list[str], replace: bool) -> Diagnosis:
    tried = tuple(as_written(trial, text, replace) for text in wordings)
    is_refused = any(is_too_long(trial.entry, edit) for edit in tried)
    return found._replace(tried=tried, remark=_TOO_LONG if is_refused else "")


def _kept_out(found: Diagnosis, trial: Trial) -> Diagnosis:
    if found.stage not in DELIVERED:
        return found
    if found.stage == fate.ALWAYS:
        return found._replace(remark=_ALWAYS_IN)
    proposals = tuple(propose_refusal(trial))
    has_clause = any(edit.entry_changes for edit in proposals)
    return found._replace(proposals=proposals, remark="" if has_clause else _NO_REFUSAL)


def _withheld_remark(trial: Trial) -> str:
    edit = trial.withheld[-1]
    return (
        f"An edit that works here is withheld: of your queries it fixes {len(edit.fixed or ()):,} "
        f"and breaks {len(edit.broken or ()):,}."
    )


def _wordings(given: object) -> list[str]:
    listed: list[Any] = list(given) if isinstance(given, (list, tuple)) else [given]
    for text in listed:
        if not isinstance(text, str) or not text.strip():
            raise RouteError(f"the wording to try must be some text, not {describe(text)}")
    return listed


def _labelled(router: BaseRouter, slug: str, given: object) -> Sequence[Labelled]:
    """The labelled problems in a file or folder, or in several; or those already read."""
    if given is None:
        return ()
    listed: list[Any] = list(given) if isinstance(given, (list, tuple)) else [given]
    if all(isinstance(item, Labelled) for item in listed):
        return listed
    if not all(isinstance(item, (str, os.PathLike)) for item in listed):
        raise RouteError(f"queries must be a path or a list of paths, not {describe(given)}")
    return load_queries([*map(os.fspath, listed)], router.catalog, None, warn, slug)


def _is_against(query: Labelled, slug: str) -> bool:
    return query.unwanted in (slug, None) and slug not in (*query.relevant, *query.allowed)


def _skipped_file(notices: list[Notice], slug: str) -> Notice | None:
    """The skipped file that this slug would have come from, by its path, name or skill folder."""
    wanted = slug.casefold()
    for notice in sorted(notices, key=lambda notice: notice.level == "info"):
        names = [name.casefold() for name in path_segments(notice.path)]
        if notice.skipped and names:
            own = {"/".join(names), names[-1], names[-1].rsplit(".", 1)[0], names[-1].split(".")[0]}
            if wanted in own or (names[-1] == "skill.md" and wanted in names[-2:-1]):
                return notice
    return None
