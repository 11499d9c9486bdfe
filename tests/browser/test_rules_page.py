import pytest

from router import Router
from router.samples import sample_catalog
from tests.browser.support import attributes, lit, settle, slugs


@pytest.fixture(scope="module")
def page(regular):
    return regular.open("rules.html")


@pytest.mark.parametrize(
    ("settings", "budget"),
    [
        ({}, 240),
        ({}, 50),
        ({"top_k": 2}, 480),
        ({"min_score": 0.7}, 480),
        ({"mode": "semantic"}, 480),
        ({"enabled": False}, 300),
    ],
)
def test_each_control_changes_the_ledger_as_it_changes_the_result(page, settings, budget):
    figure = page.locator("[data-figure=rules_budget]")
    router = Router(sample_catalog("rules"), **settings)
    figure.get_by_label("Routing", exact=True).set_checked(router.settings.enabled)
    figure.get_by_label("Mode").select_option(router.settings.mode)
    figure.get_by_label("top_k").fill(str(router.settings.top_k))
    figure.get_by_label("min_score").fill(str(router.settings.min_score))
    figure.get_by_label("Budget").fill(str(budget))
    settle(page)

    problem = figure.get_by_label("Problem").input_value()
    result = router.route(problem, budget=budget, now="2026-12-01")
    lines = result.selected + result.dropped
    assert attributes(figure, "[data-rule]", "data-rule") == [line["slug"] for line in lines]
    assert attributes(figure, "[data-rule]", "data-fate") == [line["stage"] for line in lines]
    scores = [f"{line['score']:.3f}" for line in lines if line["score"] is not None]
    assert figure.locator(".total").all_text_contents() == scores
    assert attributes(figure, "[data-used]", "data-used") == [str(result.budget["used"])]
    assert figure.locator(".gauge .is-routed").count() == len(result.rows)
    assert figure.locator(".gauge .is-over").count() == (result.budget["used"] > budget)


def test_a_path_attaches_a_rule_and_context_stands_in_for_the_problem(page):
    figure = page.locator("[data-figure=rules_flow]")
    figure.get_by_label("File being edited").fill("infra/network/main.tf")
    figure.get_by_label("Problem").fill("")
    settle(page)
    assert "terraform-plan" in attributes(figure, "[data-always]", "data-always")
    assert "attached" in lit(figure)
    assert "Routed on: fixing a flaky test" in figure.inner_text()
    assert "no-sleep-in-tests" in slugs(figure)
