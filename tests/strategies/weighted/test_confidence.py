import pytest

from router import STRICT_CONFIDENCE, Router
from router.lexicon import background
from router.lexicon.background import Background
from router.lexicon.generator.background import build
from router.strategies.weighted import weights
from router.strategies.weighted.signals import Discount
from tests.support import ROOT, assert_adds_up, catalog_of, outcomes, slugs

ENTRIES = {
    "branch-creator": "Create a git branch with a name that follows the team's convention.",
    "line-history": "Show who last changed a line of a file, and in which commit.",
    "certificate-renewal": "Renew a TLS certificate before it expires.",
    "certificate-report": "List every certificate and its owner.",
    "flaky-tests": "Find out why a test fails only sometimes.",
    "pdf-forms": "Fill in and flatten PDF forms.",
}
SEARCH = Router(catalog_of(**ENTRIES), "weighted")
STRICT = SEARCH.using(min_confidence=STRICT_CONFIDENCE)


@pytest.mark.parametrize(
    "turn",
    [
        "can you review the changes in this branch?",
        "push this to the branch",
        "ok, run the tests again",
        "why did you change that file?",
        "yes, go ahead and commit",
    ],
)
def test_an_ordinary_turn_is_too_weak_when_strict(turn):
    assert SEARCH.route(turn).rows
    assert list(outcomes(STRICT.route(turn)))[-2:] == ["confidence", "too_weak"]


def test_each_row_is_sure_in_its_own_right():
    problem = "thanks! now the tls certificate needs renewing"
    assert slugs(SEARCH.route(problem))[:2] == ["certificate-renewal", "certificate-report"]
    assert slugs(STRICT.route(problem)) == ["certificate-renewal"]


def test_a_search_is_never_refused_as_conversation():
    assert slugs(SEARCH.route("who last changed this line"))[0] == "line-history"
    skills = Router.load(ROOT / "router/samples/files/skills")
    assert slugs(skills.route("write up what shipped this week"))[0] == "release-notes"


def test_what_an_entry_is_not_for_lowers_its_confidence_too():
    problem = "fill in the forms on this website"
    refusing = ENTRIES | {"pdf-forms": f"{ENTRIES['pdf-forms']} Not for a website."}
    before, after = (
        Router(catalog_of(**e), "weighted").route(problem) for e in (ENTRIES, refusing)
    )
    assert slugs(before)[0] == slugs(after)[0] == "pdf-forms"
    assert after.rows[0].confidence < before.rows[0].confidence - 0.05
    assert_adds_up(after.to_dict())


def test_the_explanation_gives_the_published_formula():
    row = SEARCH.route("renew the expired certificate").rows[0]
    evidence = next(n for n in row.confidence_explanation.walk() if n.name.startswith("evidence"))
    assert [node.name for node in evidence.children] == [
        "the strongest shared word",
        "the other shared words",
        "meaning",
        "its name",
    ]
    assert row.confidence == round(evidence.value / (evidence.value + 7.5), 3)


@pytest.mark.parametrize("weight", ["PAIR", "PART"])
def test_a_factor_that_score_and_explanation_do_not_share_is_caught(weight, monkeypatch):
    result = SEARCH.route("renew the tls certificate, then flatten the pdf forms")
    monkeypatch.setattr(weights, weight, getattr(weights, weight) * 10)
    with pytest.raises(AssertionError):
        assert_adds_up(result.to_dict())


def test_a_new_signal_moves_the_score_and_its_explanation_alike(monkeypatch):
    before = SEARCH.route("pdf").rows[0]
    halve = [lambda scores: [Discount([before.position], 0.5, "pdf", "new", "it is halved")]]
    monkeypatch.setattr("router.strategies.weighted.signals.DISCOUNTS", halve)
    after = SEARCH.route("pdf")
    assert after.rows[0].score == before.score - before.score // 2
    assert "it is halved" in str(after.rows[0].explanation)
    assert_adds_up(after.to_dict())


def test_the_background_keeps_only_what_several_ordinary_prompts_have():
    prompts = [{"problem": "feed the quokka"}] * 400 + [{"problem": "my wombat"}] * 2
    prompts += [{"problem": "an okapi", "relevant": ["zoo"]}, {"problem": "a/b/tapir.py"}] * 9
    made = Background(build(prompts))
    assert made.share("quokka") > 0.4
    assert [made.share(term) for term in ("wombat", "okapi", "tapir")] == [0, 0, 0]
    assert background().share("branch") > 0.02 > background().share("certif")
