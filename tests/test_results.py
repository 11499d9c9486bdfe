"""Results and rows as values: copied, pickled, typed, and read without needless work."""

import copy
import pickle

import pytest

import router as package
from router import ItemNotFoundError, RouteError, Router
from router.catalog.catalog import STRATEGY_NAMES
from router.samples import SAMPLE_FOR_STRATEGY, sample_catalog


def answer(strategy):
    catalog = sample_catalog(SAMPLE_FOR_STRATEGY[strategy])
    catalog["entries"].append({"slug": "theirs-alone", "scope": {"user_id": "someone"}})
    problem = next(e["description"] for e in catalog["entries"][::-1] if is_plain(e))
    router = Router(catalog, strategy, count_tokens=lambda text: len(text) // 4)
    result = router.route(problem, budget=5_000, limit=2)
    assert result.rows
    return result


def is_plain(entry):
    return "description" in entry and not entry.keys() & {"scope", "pinned", "severity", "enabled"}


@pytest.mark.parametrize("strategy", STRATEGY_NAMES)
@pytest.mark.parametrize("way", [copy.copy, copy.deepcopy, lambda r: pickle.loads(pickle.dumps(r))])
def test_a_copy_says_all_that_the_result_does(strategy, way):
    result, twin = answer(strategy), way(way(answer(strategy)))
    assert twin.to_dict() == result.to_dict()
    assert (str(twin), twin.to_markdown()) == (str(result), result.to_markdown())
    assert (twin.flowchart(), twin.to_cards()) == (result.flowchart(), result.to_cards())
    slug = result.rows[0].slug
    assert (twin.path_of(slug), twin.rank_of(slug)) == (result.path_of(slug), 1)
    assert way(result.rows[0]).to_dict() == result.rows[0].to_dict()


def test_a_deep_copy_is_its_own_and_a_pickle_holds_no_other_entry():
    result = answer("tiered")
    twin = copy.deepcopy(result)
    twin.rows.clear()
    assert result.rows
    assert twin.fate_of("theirs-alone").stage == "scope"
    assert b"theirs-alone" not in pickle.dumps(result)
    with pytest.raises(RouteError, match="pickled result"):
        pickle.loads(pickle.dumps(result)).fate_of("theirs-alone")


@pytest.mark.parametrize("strategy", STRATEGY_NAMES)
def test_every_field_is_a_declared_attribute_and_plain_ones_need_no_explanation(strategy):
    result = answer(strategy)
    row = result.rows[0]
    plain = ("slug", "display_name", "description", "tags", "source_kind", "kind", "path")
    read = {name: getattr(row, name) for name in (*plain, "routing_summary")}
    assert callable(row._account)
    record = row.to_dict()
    assert read.items() <= record.items()
    trees = record.keys() & {"explanation", "confidence_explanation"}
    assert all(getattr(row, name).to_dict() == record[name] for name in trees)
    assert all(getattr(row, name) == record[name] for name in record.keys() - trees)
    whole = result.to_dict()
    for name in whole.keys() - {"rows", "always", "trace"}:
        assert getattr(result, name) == whole[name]


def test_every_exported_name_can_be_imported():
    assert all(getattr(package, name) is not None for name in package.__all__)
    assert {"Result", "Row", "Entry", "Explanation"} <= set(dir(package))


def test_an_entry_registered_later_is_not_routed_to_and_the_error_says_so():
    router = Router({"entries": [{"slug": "first"}]})
    router.catalog.register({"slug": "later", "description": "disk"})
    with pytest.raises(ItemNotFoundError, match="edited"):
        router.why_not("later", "disk")
    for ask in (router.hydrate, router.route("disk").fate_of):
        with pytest.raises(ItemNotFoundError):
            ask("later")
    assert [row.slug for row in Router(router.catalog).route("disk").rows] == ["later"]


@pytest.mark.parametrize("strategy", STRATEGY_NAMES)
def test_the_reason_names_the_filter_and_the_matches_that_it_removed(strategy):
    disk = {"display_name": "disk full", "routing": {"domains": ["storage"]}}
    entries = [
        {"slug": "ours", **disk},
        {"slug": "theirs", "scope": {"user_id": "someone"}, **disk},
        {"slug": "login", "routing": {"domains": ["web"]}},
    ]
    router = Router({"entries": entries}, strategy)
    for domain in ("web", "nowhere"):
        reason = f"The domain filter ({domain!r}) removed the only match: 'ours'."
        assert router.route("disk full", domain=domain).reason == reason
    assert "filter" not in router.route("zebra", domain="web").reason
