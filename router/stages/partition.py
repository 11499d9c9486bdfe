"""Boundaries: which entries a query may see at all."""

from collections.abc import Mapping

from router.catalog.entry import Entry
from router.catalog.parts import OWNER_KEYS
from router.index.cache import BoundedCache
from router.index.corpus import Corpus
from router.index.facets import scope_value
from router.index.mask import Mask
from router.model import fate
from router.model.fate import Fate

Funnel = list[tuple[str, Mask]]


def funnels(corpus: Corpus) -> BoundedCache[tuple[tuple[str, str], ...], Funnel]:
    """The funnels of recent scopes, since an agent asks many times from one place."""
    return corpus.cache(
        lambda scope: funnel(corpus, dict(scope)), lambda kept: sum(m.byte_size() for _, m in kept)
    )


def funnel(corpus: Corpus, scope: Mapping[str, str]) -> Funnel:
    """Who is still visible after each scope key in turn, owners first.

    An owned entry needs a query that names the same owner. Other tags exclude only on conflict.
    """
    visible, narrowed = corpus.everything, []
    for key in (*OWNER_KEYS, *sorted(scope.keys() - OWNER_KEYS)):
        facet = corpus.scopes.get(key)
        if facet:
            fitting = facet.lacking()
            if key in scope:
                fitting |= facet.having(scope_value(key, scope[key]))
            visible &= fitting
            narrowed.append((key, visible))
    return narrowed


def hidden_fate(corpus: Corpus, entry: Entry, scope: Mapping[str, str]) -> Fate | None:
    """Why an entry is out of bounds, saying nothing of its content, or None if it is visible."""
    if not entry.enabled:
        return Fate(fate.DISABLED, "It is disabled; `enabled: true` brings it back.")
    if entry.slug in corpus.superseded:
        return Fate(fate.SUPERSEDED, "Another entry supersedes it.")
    for key, value in entry.scope.items():
        asked = scope.get(key)
        if (
            key in OWNER_KEYS
            if asked is None
            else scope_value(key, asked) != scope_value(key, value)
        ):
            return Fate(fate.SCOPE, "It is outside the scope of this query.")
    return None
