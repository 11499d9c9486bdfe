import re

import pytest

from router import Router
from router.catalog.loading import load_files
from router.model.explanation import Explanation
from router.strategies import strategy_class
from tests.site.drawn import having, of_class, parsed, text_of
from view import folds
from view.catalogs import sample_router
from view.evidence import arithmetic, evidence
from view.examples import STRATEGY_BLURBS, examples_of
from view.flowchart import flowchart
from view.markup import Html, el, marked
from view.rows import results


def test_text_and_attributes_are_escaped_and_markup_is_not():
    drawn = el("p", "<&>", [el("b", 0), None, False], title='"<', hidden=True, id=None)
    assert drawn == '<p title="&quot;&lt;" hidden>&lt;&amp;&gt;<b>0</b></p>'


def test_marks_count_code_points_and_may_overlap():
    assert marked("🙂 a<b c", [[2, 5], [3, 4], [6, 7]]) == "🙂 <mark>a&lt;b</mark> <mark>c</mark>"


@pytest.mark.parametrize("strategy", STRATEGY_BLURBS)
def test_a_flowchart_draws_every_stage_that_is_not_optional(strategy):
    drawn = flowchart(sample_router(strategy).route(examples_of(strategy)[0].state["problem"]))
    stages = [stage.id for stage in strategy_class(strategy).flow.stages if not stage.optional]
    assert [stage for stage in stages if drawn.count(f'data-stage="{stage}"') != 1] == []


@pytest.mark.parametrize("strategy", STRATEGY_BLURBS)
def test_a_flowchart_is_lit_and_counted_as_the_librarys_is(strategy):
    for example in examples_of(strategy):
        result = sample_router(strategy).route(example.state["problem"])
        chart, drawn = result.flowchart(), flowchart(result)
        taken = [node["id"] for node in chart["nodes"] if node["taken"]]
        assert re.findall(r' taken" data-stage="(\w+)"', drawn) == taken
        counts = [str(edge["count"]) for edge in chart["edges"] if edge["count"] is not None]
        assert re.findall(r"(\d+) (?:in|out)</text>", drawn) == counts


def test_a_closed_folds_text_stays_text_after_the_same_was_drawn_as_markup():
    with folds.only([]):
        assert "<b>" in folds.fold("key", Html("<b>"), list)
        assert "<b>" not in folds.fold("key", "<b>", list)


def test_points_for_meaning_name_the_words_that_gave_them():
    best = sample_router("weighted").route("my database is sluggish").rows[0]
    assert "'sluggish'" in evidence(best.explanation)


def test_a_small_factor_is_shown_closely_enough_to_multiply():
    factors = Explanation.leaf("rate", 8 / 1936), Explanation.leaf("points", 437)
    assert arithmetic(Explanation.product("evidence", factors)) == "0.004132 × 437 = 1.806"


def test_a_row_shows_its_section_and_why_it_is_that_sure():
    body = "Intro.\n\n## Brewing\n\nWarm the pot.\n\n## Descaling\n\nSoak it in vinegar.\nRinse."
    catalog = load_files({"kettle.md": f"# Kettle\n\n{body}\n".encode(), "oven.md": b"# Oven"})
    result = Router(catalog, "weighted").route("descaling with vinegar")
    row = having(parsed(results(result)), "data-slug")[0]
    assert text_of(of_class(row, "section")[0]) == "§ Descaling, lines 9–12"
    assert text_of(of_class(row, "excerpt")[0]).endswith("vinegar.\nRinse.")
    why = row.find(".//*[@data-fold='confidence kettle']")
    assert float(why.findtext("ul/li/b")) == result.rows[0].confidence
