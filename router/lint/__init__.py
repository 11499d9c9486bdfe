"""Finding what keeps entries from being loaded, or from being found."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping

from router.api.router import Router
from router.basics.errors import describe
from router.basics.limits import MAX_PROBLEM_CHARACTERS, STRICT_CONFIDENCE
from router.catalog import Catalog, Entry, Notice
from router.catalog.hosts import RULE_FORMATS
from router.lint.descriptions import description_faults
from router.lint.eager import eager_faults
from router.lint.finding import Finding
from router.lint.references import reference_faults
from router.lint.same_job import same_job_faults
from router.text.globs import is_catch_all

LEVELS = ("error", "warning", "info")
# A route takes longer the more entries there are, so routes times entries is what is bounded.
_RANKING_WORK = 1_000_000
_IDENTIFIER = re.compile(r"\w+(?:[-./:]\w+)*")


def lint(
    source: Catalog | Router,
    strategy: str | None = None,
    origins: Mapping[str, str] | None = None,
    progress: Callable[[int, int], None] | None = None,
    most_ranked: int | None = None,
) -> list[Notice]:
    """Loading's notices and every finding, errors first.

    A `Router` lends its indexes and settings. `origins` gives each slug's file. At most
    `most_ranked` descriptions are routed: by default all of 1,000 entries, and fewer of more.
    """
    router = source.using(strategy) if isinstance(source, Router) else Router(source, strategy)
    catalog = router.catalog
    superseded = {slug for entry in catalog for slug in entry.supersedes if slug != entry.slug}
    live = [entry for entry in catalog if entry.enabled and entry.slug not in superseded]
    described = list(description_faults(live))
    # One finding says what to fix; that such an entry also loses would only repeat it.
    faulted = {finding.entry.slug for finding in described}
    distinct = [entry for entry in live if entry.slug not in faulted]
    if most_ranked is None:
        most_ranked = max(_RANKING_WORK // max(len(live), 1), 1)
    count = min(most_ranked, len(distinct))
    ranked = [distinct[step * len(distinct) // count] for step in range(count)]
    findings = [
        *reference_faults(catalog),
        *described,
        *same_job_faults(distinct),
        *_catch_all_globs(live),
    ]
    hook = router.using(min_confidence=STRICT_CONFIDENCE) if router.strategy == "weighted" else None
    for done, entry in enumerate(ranked, 1):
        findings += _outranked(entry, router)
        findings += eager_faults(entry, hook) if hook and not entry.pinned else ()
        if progress:
            progress(done, count)
    notices = list(catalog.notices)
    if count < len(distinct):
        message = f"only {count:,} of {len(distinct):,} descriptions, evenly spread, were ranked"
        remedy = f"Run `knowledge-router lint --most-ranked {len(distinct)}` to rank them all."
        notices.append(Notice("info", "partly-ranked", "catalog", message, remedy))
    said = {(notice.code, notice.path) for notice in notices}
    for level, code, entry, message, remedy in findings:
        path = (origins or {}).get(entry.slug) or entry.path or entry.slug
        if (code, path) not in said:
            notices.append(Notice(level, code, path, f"{describe(entry.slug)} {message}", remedy))
    return in_order(notices)


def in_order(notices: Iterable[Notice]) -> list[Notice]:
    return sorted(notices, key=lambda notice: (LEVELS.index(notice.level), notice.path))


def _outranked(entry: Entry, router: Router) -> Iterator[Finding]:
    """An entry that loses on its own description will lose on a user's words too."""

    def unless_another_entry(found: re.Match[str]) -> str:
        # "For wiring, see toolkit-di" points away from this entry, as its author meant it to.
        is_another = not found[0].isalpha() and found[0] != entry.slug
        return "" if is_another and found[0] in router.catalog else found[0]

    problem = _IDENTIFIER.sub(unless_another_entry, entry.description[:MAX_PROBLEM_CHARACTERS])
    result = router.route(problem, limit=1, scope=entry.scope or None)
    if any(item.slug == entry.slug for item in result.always):
        return
    if not result.rows:
        message = "is not found by its own description"
        yield Finding("warning", "unfindable", entry, message, "Describe it in specific words.")
    elif result.rows[0].slug != entry.slug:
        winner = describe(result.rows[0].slug)
        message = f"is not first for its own description: {winner} wins"
        remedy = f"Add the words that tell it from {winner}."
        yield Finding("warning", "outranked", entry, message, remedy)


def _catch_all_globs(live: list[Entry]) -> Iterator[Finding]:
    for entry in live:
        glob = next(filter(is_catch_all, entry.globs), None)
        if glob and not entry.pinned:
            is_attached = any(rules.source_kind == entry.source_kind for rules in RULE_FORMATS)
            effect = "attaches it to every file" if is_attached else "is no evidence for any file"
            message = f"has the catch-all glob {describe(glob)}, which {effect}"
            remedy = "Name the files that it is for, or pin it if it always applies."
            yield Finding("warning", "catch-all-glob", entry, message, remedy)
