"""The domain, cluster and kind filters."""

from collections.abc import Sequence

from router.basics.errors import describe, near_names
from router.catalog.entry import Entry
from router.index.corpus import Corpus
from router.index.facets import WRITTEN, filter_values
from router.index.mask import Mask
from router.model import fate
from router.model.fate import Fate
from router.model.query import Query
from router.text.normalise import normalise

_VALUES_LISTED = 12
_MATCHES_NAMED = 3


def asked_filters(query: Query) -> list[tuple[str, tuple[str, ...]]]:
    """Each filter in use, with the values that it accepts."""
    asked = [("domain", (query.domain,))] if query.domain else []
    asked += [("cluster", (query.cluster,))] if query.cluster else []
    return [*asked, ("kind", query.kinds)] if query.kinds else [*asked]


def passing(corpus: Corpus, query: Query, visible: Mask, warnings: list[str]) -> Mask:
    """The visible entries that pass every filter. A value that none has gets a warning."""
    passed = visible
    for facet, wanted in asked_filters(query):
        accepted = Mask(0, corpus.size)
        for value in wanted:
            having = corpus.facet(facet).having(normalise(value)) & visible
            if not having.count:
                warnings.append(_unknown_value(corpus, visible, facet, value))
            accepted |= having
        passed &= accepted
    return passed


def failed_filters(entry: Entry, query: Query) -> list[tuple[str, tuple[str, ...]]]:
    """Those of `asked_filters` that exclude the entry."""
    return [
        (facet, wanted)
        for facet, wanted in asked_filters(query)
        if set(map(normalise, filter_values(entry, facet))).isdisjoint(map(normalise, wanted))
    ]


def filter_fate(entry: Entry, query: Query) -> Fate | None:
    """Which filter excludes the entry, if any."""
    for facet, wanted in failed_filters(entry, query):
        has = ", ".join(map(repr, filter_values(entry, facet))) or "none"
        asked = " or ".join(map(repr, wanted))
        return Fate(fate.FILTER, f"The {facet} filter asks for {asked}, and it has {has}.")
    return None


def removal_reason(query: Query, matches: Sequence[Entry]) -> str | None:
    """Which filters removed which of the entries that match without them, if any did."""
    failed = {entry.slug: failed_filters(entry, query) for entry in matches}
    removed = [slug for slug in failed if failed[slug]]
    if not removed:
        return None
    named = [
        f"the {facet} filter ({' or '.join(map(describe, wanted))})"
        for facet, wanted in asked_filters(query)
        if any((facet, wanted) in own for own in failed.values())
    ]
    listed = ", ".join(map(describe, removed[:_MATCHES_NAMED]))
    more = f" and {len(removed) - _MATCHES_NAMED:,} more" if len(removed) > _MATCHES_NAMED else ""
    count = "the only match" if len(removed) == 1 else f"all {len(removed):,} matches"
    return f"T{' and '.join(named)[1:]} removed {count}: {listed}{more}."


def _unknown_value(corpus: Corpus, visible: Mask, facet: str, value: str) -> str:
    written = corpus.postings(WRITTEN[facet])
    is_visible = visible.flags.__getitem__
    known = {name for name, (positions, _) in written.items() if any(map(is_visible, positions))}
    near = near_names(value, known)
    listed = ", ".join(map(repr, near or sorted(known)[:_VALUES_LISTED])) or "none"
    heading = "Near values" if near else "Known values"
    return f"No entry has the {facet} {describe(value)}. {heading}: {listed}."
