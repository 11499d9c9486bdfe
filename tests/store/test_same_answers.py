"""A cached or edited router answers exactly as one built afresh, on seeded catalogs and edits."""

import json
import random
import warnings

import pytest

from router import CatalogError, ItemNotFoundError, Router
from router.catalog.catalog import STRATEGY_NAMES
from router.index.index import Index
from router.store import stamps
from router.store.saved import SavedContents
from tests.stages.test_boundaries import WORDS, make_case, make_entry
from tests.support import ROOT


def answers(router, case):
    """Whole records from every strategy, and the catalog behind them."""
    asked = [(case.problem, case.options), (" ".join(WORDS[:4]), {"now": "2026-12-01"})]
    records = [
        router.using(name).route(problem, **options).to_dict()
        for name in STRATEGY_NAMES
        for problem, options in asked
    ]
    return records, router.catalog.to_dict(), router.catalog.notices


def change(chance, entries):
    """Some entries to add or replace, and some slugs to remove."""
    slugs = [*entries, *(f"card{chance.randrange(1_000):03}y" for _ in range(3))]
    numbers = chance.sample(range(len(slugs)), chance.randint(0, 3))
    added = {slugs[number]: make_entry(chance, number, slugs) for number in numbers}
    return added, chance.sample(sorted(entries), chance.randint(0, 2))


@pytest.mark.parametrize("seed", range(4))
def test_an_edited_router_answers_as_a_fresh_one(seed):
    chance, case = random.Random(seed), make_case(seed)
    entries = {entry["slug"]: entry for entry in case.entries}
    first = router = Router({"entries": case.entries})
    before = answers(first, case)
    for _ in range(4):
        added, removed = change(chance, entries)
        router = router.edited(add=added.values(), remove=removed)
        entries = {slug: entry for slug, entry in entries.items() if slug not in removed} | added
        if chance.random() < 0.75:
            assert answers(router, case) == answers(Router({"entries": [*entries.values()]}), case)
    assert answers(first, case) == before


@pytest.mark.parametrize("strategy", STRATEGY_NAMES)
def test_an_edit_analyses_only_its_own_entries(strategy, monkeypatch):
    entries = [{"slug": f"disk-{number}", "description": "disk full"} for number in range(30)]
    router = Router({"entries": entries}, strategy)
    router.route("disk full").to_dict()
    analysed, make = set(), Index._make

    def watched(index, name, kind, analyse, saved):
        def noting(entries):
            analysed.update(entry.slug for entry in entries)
            return analyse(entries)

        return make(index, name, kind, noting, saved)

    monkeypatch.setattr(Index, "_make", watched)
    router.edited([{"slug": "a"}, {"slug": "disk-7"}], ["disk-9"]).route("disk full").to_dict()
    assert analysed == {"a", "disk-7"}


@pytest.mark.filterwarnings("ignore:.*has no effect")
@pytest.mark.parametrize("seed", range(3))
def test_a_cached_router_answers_as_a_fresh_one(seed, tmp_path, monkeypatch):
    # The files are never rewritten within one tick, so there is no need to wait for them to settle.
    monkeypatch.setattr(stamps, "_FINE_TICK", 0)
    monkeypatch.setattr(stamps, "_COARSE_TICK", 0)
    chance, case, folder = random.Random(seed), make_case(seed), tmp_path / "catalog"
    entries = added = {entry["slug"]: entry for entry in case.entries}
    removed = []
    for _ in range(3):
        folder.mkdir(exist_ok=True)
        for slug in removed:
            (folder / f"{slug}.json").unlink()
        for slug, entry in added.items():
            (folder / f"{slug}.json").write_text(json.dumps({"entries": [entry]}))
        fresh = Router.load(folder)
        expected = answers(fresh, case)
        assert answers(Router.load(folder, cache=True), case) == expected
        warm = Router.load(folder, cache=True)
        assert isinstance(warm._corpus.contents, SavedContents)
        entries = {slug: entry for slug, entry in entries.items() if slug not in removed} | added
        added, removed = change(chance, entries)
        edited = (router.edited(added.values(), removed) for router in (warm, fresh))
        assert answers(next(edited), case) == answers(next(edited), case)
        assert answers(warm, case) == expected


def assert_saved_whole(source):
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        fresh, _, warm = (Router.load(source, cache=cache) for cache in (False, True, True))
    assert isinstance(warm._corpus.contents, SavedContents)
    assert list(warm.catalog) == list(fresh.catalog)
    assert warm.catalog.to_dict() == fresh.catalog.to_dict()
    assert (warm.catalog.notices, warm.strategy) == (fresh.catalog.notices, fresh.strategy)
    assert [str(warning.message) for warning in said] == [str(w.message) for w in said[:1]] * 3


def test_every_format_is_saved_whole():
    assert_saved_whole(ROOT / "router" / "samples" / "files")


def test_real_collections_are_saved_whole(outside_data):
    assert_saved_whole(outside_data / "collections")


def test_a_bad_edit_is_refused():
    router = Router({"entries": [{"slug": "disk-full"}]})
    with pytest.raises(ItemNotFoundError, match="Did you mean 'disk-full'"):
        router.edited(remove=["disk-ful"])
    with pytest.raises(CatalogError, match="repeated"):
        router.edited(add=[{"slug": "a"}, {"slug": "a"}])
    with pytest.raises(CatalogError, match="add must be"):
        router.edited(add="disk-full")
    assert len(router.edited(add={"slug": "a"}, remove="disk-full").catalog) == 1
