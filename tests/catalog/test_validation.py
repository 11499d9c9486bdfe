import pytest

from router import Catalog, CatalogError, Router, sort_notes_by_relevance
from router.basics.limits import MAX_ENTRIES


def nested(depth):
    return [nested(depth - 1)] if depth else []


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "must be an object"),
        ({"entrys": []}, "no 'entries' list .*'entrys'"),
        ({"entries": [], "annexes": []}, "both"),
        ({"entries": {}}, "must be a list"),
        ({"entries": [], "strategy": "bm25"}, "unknown 'strategy' 'bm25'; use one of tiered"),
        ({"entries": [], "format_version": 2}, "upgrade"),
        ({"entries": [], "synonyms": ["a", "b"]}, "groups of two or more"),
        ({"entries": [{"slug": "a"}, {}]}, "entry 2 has no 'slug'"),
        ({"entries": [{"slug": "a"}, {"slug": "a"}]}, "entry 2: the slug 'a' is repeated"),
        ({"entries": [None] * (MAX_ENTRIES + 1)}, "at most 250,000"),
    ],
)
def test_a_bad_catalog_names_the_cause(data, message):
    with pytest.raises(CatalogError, match=f"^skills.json.*{message}"):
        Catalog.from_dict(data, "skills.json")


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("tags", [["x"]], "each item must be text"),
        ("description", 7, "must be text"),
        ("routing", {"domains": 3.5}, "'domains' that must be a list"),
        ("notes", [{"id": "n", "relevance": "high"}], "'relevance' that must be a number"),
        ("pinned", "false", "true or false"),
        ("priority", 9, "from 1 .highest. to 5"),
        ("updated", "2025-02-30", "ISO date"),
        ("scope", {"asset_id": ["a", "b"]}, "one text"),
        ("asset_id", "db-1", 'belongs inside "scope"'),
        ("globs", "{a,b}" * 11, "1,000 brace expansions"),
        ("payload", nested(70), "64 levels"),
        ("payload", float("nan"), "finite"),
    ],
)
def test_a_bad_field_names_the_entry_and_the_field(field, value, message):
    with pytest.raises(CatalogError, match=f"entry 1 .'a'.: field '{field}' .*{message}"):
        Router({"entries": [{"slug": "a", field: value}]})


def test_a_single_text_is_a_list_of_one():
    entry = Catalog([{"slug": "a", "tags": "two words", "routing": {"domains": "ops"}}]).get("a")
    assert (entry.tags, entry.routing.domains) == (("two words",), ("ops",))


def test_an_unknown_field_is_kept_and_reported():
    data = {"format_version": 1, "entries": [{"slug": "a", "descripton": "x"}]}
    catalog = Catalog.from_dict(data)
    assert catalog.to_dict() == data
    assert [notice.mend for notice in catalog.notices] == ["Did you mean 'description'?"]


def test_an_owner_binds_however_its_key_is_spelled():
    router = Router({"entries": [{"slug": "disk", "scope": {"assetId": 7}}]})
    assert router.route("disk").status == "no_match"
    assert router.route("disk", scope={"Asset-ID": "7"}).status == "routed"


def test_later_changes_by_the_caller_do_not_reach_a_router():
    data = {"entries": [{"slug": "a", "tags": ["disk"], "payload": {"list": [1]}}]}
    router = Router(data)
    data["entries"][0]["payload"]["list"].append(2)
    router.hydrate("a")["list"].append(3)
    assert router.hydrate("a") == {"list": [1]}


def test_notes_sort_by_clamped_relevance_then_id():
    notes = [{"id": "c"}, {"id": "b", "relevance": 900}, {"id": "a", "relevance": 100}]
    assert [note["id"] for note in sort_notes_by_relevance(notes)] == ["a", "b", "c"]
