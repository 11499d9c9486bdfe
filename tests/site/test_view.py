import pytest

from router.strategies import strategy_class
from view.catalogs import sample_router
from view.evidence import evidence
from view.examples import STRATEGY_BLURBS, examples_of
from view.flowchart import flowchart
from view.markup import el, marked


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


def test_points_for_meaning_name_the_words_that_gave_them():
    best = sample_router("weighted").route("my database is sluggish").rows[0]
    assert "'sluggish'" in evidence(best.explanation)
