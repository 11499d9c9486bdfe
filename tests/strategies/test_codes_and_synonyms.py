"""What every strategy but tiered reads alike."""

import pytest

from router import Router
from tests.support import assert_adds_up, slugs

pytestmark = pytest.mark.parametrize("strategy", ["weighted", "rules", "scoped", "tree", "depth"])

SPELLINGS = [
    ("ORA-01555", "ORA 01555", "ORA01555", "ora-1555"),
    ("ORA-00060", "ora 00060", "ora00060", "ORA-60"),
    ("PLS-00302", "PLS 00302", "PLS00302", "pls-302"),
    ("TNS-12541", "tns 12541", "TNS12541"),
]


def card(slug, description):
    return {"slug": slug, "description": description, "kind": "error_resolution"}


@pytest.mark.parametrize("spellings", SPELLINGS, ids=lambda spellings: spellings[0])
def test_every_spelling_of_a_code_finds_every_other(strategy, spellings):
    others = [card(f"other-{n}", f"{spellings[0][:3]}-0400{n} failed") for n in range(3)]
    for written in spellings:
        router = Router({"entries": [*others, card("wanted", f"{written} failed")]}, strategy)
        assert {slugs(router.route(typed))[0] for typed in spellings} == {"wanted"}


@pytest.mark.parametrize(
    ("problem", "wanted"),
    [("Zorbs", "first"), ("blue widget", "second"), ("qx9", "third"), ("同步", "fourth")],
)
def test_a_catalogs_synonyms_find_an_entry(strategy, problem, wanted):
    texts = {"first": "quuxes", "second": "flarn", "third": "night batch", "fourth": "复制"}
    catalog = {"entries": [card(*pair) for pair in texts.items()]}
    groups = [
        ["zorb", "quuxes"],
        ["blue widget", "flarn"],
        ["qx9", "night batch"],
        ["同步", "复制"],
    ]
    assert wanted not in slugs(Router(catalog, strategy).route(problem))
    result = Router(catalog | {"synonyms": groups}, strategy).route(problem)
    assert slugs(result)[0] == wanted
    assert_adds_up(result.to_dict())


@pytest.mark.parametrize("listed", ["ZorbDB", "zorbdb"])
@pytest.mark.parametrize("written", ["ZorbDB", "zorbdb"])
def test_a_synonym_may_be_a_name_with_inner_capitals(strategy, listed, written):
    def first(text, problem):
        entries = [card("other", "night batch"), card("wanted", text)]
        catalog = {"entries": entries, "synonyms": [[listed, "flarn"]]}
        return slugs(Router(catalog, strategy).route(problem))[:1]

    assert first("flarn", written) == first(written, "flarn") == ["wanted"]
