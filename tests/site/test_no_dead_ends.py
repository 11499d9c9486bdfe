"""What the pages offer leads somewhere, and what they say of it is true."""

import base64
import json
import re

import pytest

from builder import SITE, examples
from router import Catalog
from router.samples import SAMPLE_FOR_STRATEGY
from tests.site.drawn import having, of_class, parsed, text_of
from view import demo, playground, team
from view.catalogs import Source, sample
from view.examples import STRATEGY_BLURBS, examples_of
from view.markup import join

WORDS = "kettle oven printer router bicycle piano".split()


def drawn(state, slot):
    return parsed(demo.render(state, [slot])[slot])


def pressed(state, button):
    changed = state | json.loads(button.get("data-set"))
    return {name: value for name, value in changed.items() if value}


@pytest.mark.parametrize("strategy", STRATEGY_BLURBS)
def test_every_entry_link_returns_its_entry_unless_it_is_marked_as_retired(strategy):
    narrowed = {"domain": "none", "budget": "1", "paths": "a.txt", "scope.profile_id": "none"}
    state = examples_of(strategy)[0].state | narrowed
    items = drawn(state, "holdings").findall(".//li")
    catalog = sample(SAMPLE_FOR_STRATEGY[strategy]).catalog
    assert len(items) == len(catalog)
    for item in items:
        asked = pressed(state, item.find("button"))
        slug, slots = asked["entry"], demo.render(asked, [])
        assert catalog.get(slug).name == text_of(item.find("button"))
        is_returned = re.search(f'data-(slug|always)="{re.escape(slug)}"', slots["results"])
        stage = having(parsed(slots["fate"]), "data-fate")[0].get("data-fate")
        marks = [text_of(mark) for mark in of_class(item, "flag")]
        assert marks == ([] if is_returned else [f"retired: {stage}"]), slug


def test_a_team_sites_link_sets_the_scope_that_its_entry_needs():
    source = Source(Catalog([{"slug": "kettle", "scope": {"project_id": "tea"}}]))
    state = {"strategy": "tiered"} | team.routed_state(source.catalog.get("kettle"))
    assert 'data-slug="kettle"' in team.render(state, [], source)["results"]


@pytest.mark.parametrize(
    ("state", "hint"),
    [
        ({"problem": "my database is sluggish"}, "Few words match."),
        ({"problem": "chatbot amnesia"}, "Tiered needs the very words."),
        ({"problem": "agent"}, "The best two tie."),
        ({"problem": "forecast error scoring"}, None),
        ({"problem": "forecast error scoring", "domain": "security"}, None),
        ({"problem": "this and that"}, None),
        ({"problem": "chatbot amnesia", "strategy": "weighted"}, None),
    ],
)
def test_weighted_is_offered_when_tiered_ties_or_misses(state, hint):
    assert text_of(drawn(state, "hint")) == (f"{hint} Try weighted" if hint else "")


def test_the_offer_of_weighted_leaves_tiereds_settings_behind():
    state = {"problem": "my database is sluggish", "set.notes_token": "1"}
    asked = pressed(state, drawn(state, "hint").find(".//button"))
    assert asked == {"problem": state["problem"], "strategy": "weighted"}


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        ({"problem": "kettle", "include_notes": "false"}, "Notes are off"),
        ({"problem": "kettle please", "set.notes_token": "0"}, "weight of 0"),
        ({"problem": "samovar"}, "scope"),
    ],
)
def test_no_match_is_put_down_to_its_real_cause(state, cause):
    noted = {"slug": "a", "notes": [{"id": "n", "note": "kettle"}]}
    source = Source(Catalog([noted, {"slug": "samovar", "scope": {"user_id": "u"}}]))
    entry = "samovar" if cause == "scope" else "a"
    slots = team.render(state | {"strategy": "tiered", "entry": entry}, [], source)
    for slot in ("results", "fate"):
        assert cause in slots[slot]
        assert "No field shares" not in slots[slot]
    assert "Not scored: 1 entry outside" in slots["results"]


def test_the_playground_names_no_flag_and_no_command(monkeypatch):
    monkeypatch.setattr("router.lint._RANKING_WORK", 9)

    def load(files):
        encoded = {path: base64.b64encode(text.encode()).decode() for path, text in files.items()}
        return playground.load("key", encoded)

    ignored = {".gitignore": "*.md", **{f"{n}.md": "# Boil water" for n in range(30)}}
    many = [{"slug": word, "description": f"Use when {word} fails."} for word in WORDS]
    refusal = load(ignored)["error"]
    load(ignored | {"many.json": json.dumps({"entries": many})})
    findings = join(playground.findings("key", {}, "tiered")["findings"])
    assert "ignores it" in refusal
    assert {"git-ignored", "partly-ranked"} <= set(re.findall(r'data-code="(.*?)"', findings))
    assert re.findall(r"--[a-z]+|knowledge-router|lint command", refusal + findings) == []


@pytest.mark.parametrize("page", ["index", "getting-started"])
def test_the_first_examples_need_no_clone(page, monkeypatch):
    monkeypatch.setattr(examples, "_READABLE_FOLDERS", ())
    examples.check_examples(SITE / "pages" / f"{page}.md")
