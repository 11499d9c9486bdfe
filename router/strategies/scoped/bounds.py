"""Warnings about a scope that is probably not the one that was meant."""

from collections.abc import Iterator

from router.basics.errors import describe, did_you_mean
from router.catalog.parts import OWNER_KEYS
from router.index.corpus import Corpus
from router.index.facets import scope_value
from router.index.mask import Mask
from router.stages.partition import funnel


def scope_warnings(corpus: Corpus, tags: tuple[tuple[str, str], ...]) -> Iterator[str]:
    """They draw only on cards that the query's owners may see, so they name no other owner."""
    owners = {key: value for key, value in tags if key in OWNER_KEYS}
    narrowed = funnel(corpus, owners)
    open_cards = narrowed[-1][1] if narrowed else corpus.everything
    assets = corpus.scopes.get("asset_id")
    own_cards = assets.having(owners["asset_id"]) if assets and "asset_id" in owners else None
    for key, value in tags:
        missing = f"No card for this query has {key} {describe(value)}."
        if key in OWNER_KEYS:
            if key not in corpus.scopes or not corpus.scopes[key].having(value).count:
                yield f"{missing} If it is not new, check its spelling and letter case."
            continue
        known = _values(corpus, key, open_cards)
        own = _values(corpus, key, own_cards & open_cards) if own_cards else []
        if scope_value(key, value) not in known:
            yield missing + did_you_mean(value, known)
        if own and scope_value(key, value) not in own:
            yield (
                f"This asset's own cards have {key} {' or '.join(map(describe, own))}, "
                f"not {describe(value)}, so they are left out."
            )


def _values(corpus: Corpus, key: str, cards: Mask) -> list[str]:
    facet = corpus.scopes.get(key)
    return [v for v in facet.values() if (facet.having(v) & cards).count] if facet else []
