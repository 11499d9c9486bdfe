"""What joins two entries when nothing is declared."""

import pytest

from router import Router
from tests.strategies.depth.asking import depth
from tests.support import slugs

OTHERS = [{"slug": f"other-{n}", "description": "It rained. Later it was dry."} for n in range(3)]


def edges(text, **far):
    """How the deep path gets from an entry that has `text` to one with the fields `far`."""
    lead = {"slug": "lead", "description": f"zorbix {text}", "path": "notes/lead.md"}
    router = depth(lead, {"slug": "far", **far}, *OTHERS, mode="deep", related_words=False)
    result = router.route("zorbix")
    assert slugs(result)[0] == "lead"
    return [edge for row in result.rows if row.slug == "far" for edge in row.evidence_ties]


@pytest.mark.parametrize(
    ("text", "far", "edge"),
    [
        ("is in Port Alder", {"display_name": "Port Alder (town)"}, "is titled Port Alder"),
        ("ran the war of the roses", {"display_name": "The War of the Roses"}, "is titled War"),
        ("met Émile Vasseur", {"body": "a letter from Émile Vasseur's aunt"}, "shares Émile"),
        ("uses Glasswing", {"body": "Glasswing is an implant."}, "shares Glasswing"),
        ("lost its signing key", {"body": "rotate the signing key"}, 'shares "signing key"'),
        ("导致主从延迟", {"display_name": "主从延迟"}, "is titled 主从延迟"),
        ("see [[Pool size|this]]", {"display_name": "Pool size"}, "wiki link"),
        ("see [this](../ops/a%20b.md#top)", {"path": "ops/a b.md"}, "Markdown link"),
        ("see [this](../pool/SKILL.md)", {"path": "pool/SKILL.md"}, "Markdown link"),
        ("is linked to", {"body": "[back](notes/lead.md)"}, "Markdown link"),
    ],
)
def test_ordinary_text_joins_entries(text, far, edge):
    (found,) = edges(text, **far)
    assert found.startswith(edge)


@pytest.mark.parametrize(
    ("text", "far"),
    [
        ("failed. Restart it", {"body": "Restart nothing."}),
        ("is like Slack", {"body": "there is slack in it"}),
        ("was INC-2041", {"body": "that was INC-1650"}),
        ("see [this](https://example.com/far.md)", {"path": "far.md"}),
    ],
)
def test_chance_likenesses_do_not(text, far):
    assert edges(text, **far) == []


def test_a_links_path_decides_between_files_of_one_name():
    lead = {"slug": "lead", "body": "zorbix [x](../b/setup.md)", "path": "a/lead.md"}
    namesakes = [{"slug": f"in-{folder}", "path": f"{folder}/setup.md"} for folder in "ab"]
    router = depth(lead, *namesakes, mode="deep", related_words=False)
    assert slugs(router.route("zorbix")) == ["lead", "in-b"]


def test_an_edit_makes_and_breaks_edges_in_entries_that_it_did_not_touch():
    entries = [{"slug": "lead", "body": "zorbix ran on gizmo"}, {"slug": "far", "body": "gizmo"}]
    router = Router({"entries": entries}, "depth", mode="deep", related_words=False)
    assert slugs(router.route("zorbix")) == ["lead"]
    declared = router.edited(add=[{"slug": "names", "entities": {"host": "gizmo"}}])
    assert set(slugs(declared.route("zorbix"))) == {"lead", "far", "names"}
    assert slugs(declared.edited(remove=["names"]).route("zorbix")) == ["lead"]


def test_a_deep_query_splits_no_body_again(monkeypatch):
    entries = [{"slug": f"n{n}", "body": f"zorbix{n} met Copper Heron in Port {n}"} for n in "abc"]
    router = depth(*entries, mode="deep", related_words=False)
    router.route("zorbixa")
    for module in ("entities", "mentions", "network"):
        monkeypatch.setattr(f"router.index.{module}.text_of", None)
    rows = router.route("zorbixb").rows
    assert [row.evidence_ties for row in rows] == [[], *[["shares Copper Heron"]] * 2]


def test_an_identifier_is_found_where_no_entry_writes_it_as_one():
    router = depth({"slug": "a", "body": "that was inc 2041"}, *OTHERS, mode="deep")
    assert router.route("INC-2041").rows[0].named_entities == ["INC-2041"]
