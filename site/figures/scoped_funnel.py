"""Every card of the sample, falling through the boundaries."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from router.api.result import Result
from router.catalog.entry import Entry
from router.index.corpus import Corpus
from router.model import fate
from router.stages.partition import funnel
from view.catalogs import sample, sample_router
from view.controls import choice, text
from view.evidence import swatch
from view.markup import Html, el, join
from view.rows import results

_NEW_ASSET = "billing-ora-03"
_SCOPE_LABELS = {"asset_id": "Asset", "db_type": "Database", "profile_id": "Profile"}
# A card takes the colour of the first of these keys that it has.
_BINDINGS = (
    ("fill-1", "an asset", {"asset_id"}),
    ("fill-4", "a project or user", {"project_id", "user_id"}),
    ("fill-2", "a database", {"db_type"}),
    ("fill-3", "a profile", {"profile_id"}),
    ("fill-0", "nothing", set[str]()),
)
_FOUND = (fate.SELECTED, fate.OUTRANKED, fate.BEYOND_LIMIT)


def _options(key: str) -> dict[str, str]:
    known = {value: value for value in sample("runbooks").scopes[key]}
    return {"": "not given", **known} | ({_NEW_ASSET: _NEW_ASSET} if key == "asset_id" else {})


CAPTION = (
    "Each square is a card, and a hollow one has just left. "
    "Change the asset, database or profile, and watch what the search is allowed to see."
)
_ORDERS = {"asset_id": "orders-ora-01", "db_type": "oracle"}
_ASSET, *_OTHERS = (
    choice(key, label, _options(key), _ORDERS.get(key)) for key, label in _SCOPE_LABELS.items()
)
CONTROLS = (
    text("problem", "Problem", "ORA-01555 snapshot too old"),
    _ASSET.implying("db_type", sample("runbooks").databases),
    *_OTHERS,
)
PRESETS = {
    "this host": {},
    "another host": {"asset_id": "ledger-ora-02"},
    "no scope": {"asset_id": "", "db_type": ""},
    "a profile": {"problem": "slow query", "asset_id": "", "profile_id": "warehouse"},
    "an unknown code": {"problem": "ORA-04031: unable to allocate shared memory"},
    "a new host": {"problem": "kernel panic after firmware upgrade", "asset_id": _NEW_ASSET},
}


def render(values: dict[str, Any]) -> Html:
    scope = {key: values[key] for key in _SCOPE_LABELS if values[key]}
    result = sample_router("scoped").route(values["problem"], scope=scope)
    levels = list(_levels(result, scope))
    # Cards that get further stand further left, so each keeps its column all the way down.
    cards = sorted(
        _corpus().catalog,
        key=lambda card: (-sum(card.slug in kept for _, _, kept in levels), _fill(card)),
    )
    above = [levels[0], *levels]
    drawn = [
        _level(key, label, kept, [card for card in cards if card.slug in arrived])
        for (key, label, kept), (_, _, arrived) in zip(levels, above, strict=False)
    ]
    legend = [el("span", swatch(fill), wording) for fill, wording, _ in _BINDINGS]
    return join(
        el("ol", drawn, class_="funnel", style=f"--cards:{len(cards)}"),
        el("p", el("span", "Bound to"), legend, class_="parts legend"),
        results(result),
    )


@cache
def _corpus() -> Corpus:
    return Corpus(sample("runbooks").catalog)


def _levels(result: Result, scope: dict[str, str]) -> Iterator[tuple[str, str, set[str]]]:
    """Each level's key and label, and the slugs that are still in after it."""
    corpus = _corpus()
    after = {key: {corpus.entries[p].slug for p in mask} for key, mask in funnel(corpus, scope)}
    yield "catalog", "The catalog", {card.slug for card in corpus.catalog}
    yield "current", "Enabled, not superseded", set(corpus.position_of)
    yield "asset_id", "No other asset’s cards", after["asset_id"]
    visible = after["user_id"]
    yield "owners", "No project or user cards", visible
    for key in ("db_type", "profile_id"):
        visible = after.get(key, visible)
        name = _SCOPE_LABELS[key].lower()
        yield key, f"{'No other' if key in scope else 'Any'} {name}’s cards", visible
    searched = visible - {item.slug for item in result.always}
    yield "searched", "Baseline set aside", searched
    found = {slug for slug in searched if result.fate_of(slug).stage in _FOUND}
    yield "found", "Code or words match", found
    if len(found) > len(result.rows):
        yield "limit", f"Cut to the best {len(result.rows)}", {row.slug for row in result.rows}


def _level(key: str, label: str, kept: set[str], arrived: list[Entry]) -> Html:
    squares = [
        el("i", class_=_fill(card) + ("" if card.slug in kept else " gone"), title=card.name)
        for card in arrived
    ]
    left = len(arrived) - len(kept)
    return el(
        "li",
        el("span", label, class_="label"),
        el("span", el("small", f"−{left} ") if left else None, el("b", len(kept)), class_="count"),
        el("span", squares, class_="cards", aria_hidden="true"),
        data_level=key,
        data_count=len(kept),
    )


def _fill(card: Entry) -> str:
    return next(fill for fill, _, keys in _BINDINGS if not keys or keys & card.scope.keys())
