import json
import logging
from dataclasses import fields
from pathlib import Path

import pytest

from router import RouteError
from router.depth import Cues, DepthSettings
from tests.strategies.depth.asking import MOTIVATING, NOW, depth, detail

LABELLED = json.loads(Path(__file__).with_name("gate_questions.json").read_text())
ROUTER = depth({"slug": "names", "entities": LABELLED["entities"]})


def gate(problem, router=ROUTER):
    return detail(router.route(problem, now=NOW), "gate")


def profile(problem, router=ROUTER):
    return detail(router.route(problem, now=NOW), "profile")


def test_the_motivating_question_scores_eighty():
    found = gate(MOTIVATING)
    assert [signal["points"] for signal in found["signals"]] == [20, 25, 20, 10, 5]
    assert (found["gate_depth"], found["gate_score"]) == ("deep", 0.8)


@pytest.mark.parametrize(
    "problem",
    [
        MOTIVATING,
        "who used CVE-2024-3400 against hospitals between July 2024 and March 2025",
        "From Q3 2024 to Q1 2025, which group was behind the CVE-2024-3400 raids against clinics?",
        "CVE-2024-3400 was used by which actor to attack clinics between Q3 2024 and Q1 2025?",
        "which actors targeted clinics using CVE-2024-3400 from 2024-07-01 to 2025-03-31?",
        "Which deploy caused the outage that hit payments between March and May 2025?",
        "Which services were affected by outages caused by the upgrade over the past year?",
        "Which team used flag FF-221 in releases that broke checkout between Q1 and Q2 2025?",
    ],
)
def test_other_wordings_and_fields_go_deep_even_with_no_known_names(problem):
    assert gate(problem, depth())["gate_depth"] == "deep"


def test_the_gate_agrees_with_nine_in_ten_labels():
    agreed = [gate(q)["gate_depth"] == label for label in ("deep", "fast") for q in LABELLED[label]]
    assert len(agreed) == 60
    assert sum(agreed) >= 54


@pytest.mark.parametrize(
    ("problem", "intent", "confidence"),
    [
        ("CVE-2024-1234", "factual", 0.6),
        ("what is the recommended timeout", "factual", 0.6),
        ("when did it start", "temporal", 0.6),
        ("who uses redis", "relational", 0.6),
        ("explain it, with an overview, and tell me about it", "exploratory", 0.75),
        ("why is it down, is it due to dns", "causal", 0.5),
        ("explain why", "causal", 0.5),
        ("whyever sincere whenever", "exploratory", 0.3),
        ("root cause timeline template", "exploratory", 0.3),
    ],
)
def test_intent_is_the_kind_with_most_cues(problem, intent, confidence):
    found = profile(problem)
    assert (found["intent"], found["confidence"]) == (intent, confidence)


@pytest.mark.parametrize(
    ("problem", "forced"),
    [
        ("CVE-2024-1234", True),
        ("what is the status of INC-2041", True),
        ("what is the root cause of INC-2041", False),
        ("What led to the duplicate invoices?", False),
        ("what is INC-2041 in eu-west", False),
        ("what is every alias of APT29", False),
    ],
)
def test_a_lookup_is_forced_fast_at_any_threshold(problem, forced):
    found = gate(problem, ROUTER.using(system2_threshold=0))
    assert (found["gate_depth"] == "fast") == forced
    assert ("factual shortcut" in found["gate_reasons"]) == forced


def test_the_threshold_is_inclusive_and_the_score_is_capped():
    assert gate(MOTIVATING, ROUTER.using(system2_threshold=80))["gate_depth"] == "deep"
    assert gate(MOTIVATING, ROUTER.using(system2_threshold=81))["gate_depth"] == "fast"
    assert gate("why has every root cause changed over time versus then")["gate_score"] == 1


def test_the_decision_is_logged_without_the_question(caplog):
    with caplog.at_level(logging.INFO, "router.depth"):
        found = gate(MOTIVATING)
    (record,) = caplog.records
    assert (record.gate_depth, record.gate_score) == ("deep", 0.8)
    assert record.gate_reasons == found["gate_reasons"]
    assert "healthcare" not in caplog.text


@pytest.mark.parametrize("cues", [Cues(causal=("warum|weshalb", "为什么")), {"causal": "warum"}])
def test_cues_are_replaceable(cues):
    router = ROUTER.using(cues=cues)
    assert profile("Warum ist es langsam", router)["intent"] == "causal"
    assert profile("why is it slow", router)["intent"] == "exploratory"


def test_cues_work_in_unspaced_scripts():
    assert profile("支付为什么失败", ROUTER.using(cues={"causal": "为什么"}))["intent"] == "causal"


def test_a_gap_is_at_most_twelve_words():
    router = ROUTER.using(cues={"causal": "alpha ... omega"})
    assert profile(f"alpha {'x ' * 12}omega", router)["cues"] == ["alpha … omega"]
    assert profile(f"alpha {'x ' * 13}omega", router)["cues"] == []


def test_the_longest_problem_is_profiled():
    assert gate("which used in that, Q3 2024 to INC-2041 " * 2_400)["gate_depth"] == "deep"


@pytest.mark.parametrize("name", [declared.name for declared in fields(DepthSettings)])
@pytest.mark.parametrize("value", [-1, "many", float("nan")])
def test_every_setting_is_checked(name, value):
    with pytest.raises(RouteError, match=name):
        ROUTER.using(**{name: value})


@pytest.mark.parametrize(
    ("cues", "message"),
    [
        ({"casual": []}, "Did you mean 'causal'"),
        ({"causal": [3]}, "list of texts"),
        ({"causal": ["..."]}, "no words"),
        ({"causal": ["knock-on|why"]}, "single words"),
    ],
)
def test_bad_cues_are_refused(cues, message):
    with pytest.raises(RouteError, match=message):
        ROUTER.using(cues=cues)
