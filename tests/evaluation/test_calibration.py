import random

import pytest

from router import Router
from router.evaluation import scoring
from router.evaluation.calibration import calibrate
from router.evaluation.queries import Labelled
from router.render.evaluation import render_reports
from tests.strategies import generated


def answer(confidences, relevant):
    ranked = list("abc"[: len(confidences)])
    is_right = ranked[0] in relevant
    return scoring.Answer(
        Labelled("", "", tuple(relevant), {}, ""), ranked, ranked, confidences, is_right, None
    )


def test_every_line_of_the_trade_is_what_routing_with_it_gives():
    chance = random.Random(1)
    router = Router({"entries": generated.entries(chance, 30)}, "weighted", min_confidence=0)
    queries = []
    for number in range(60):
        problem = generated.text(chance, 4)
        found = [row.slug for row in router.route(problem, limit=4).rows]
        relevant = chance.sample(found, min(number % 3, len(found)))
        queries.append(Labelled(str(number), problem, tuple(relevant), {}, ""))
    advice = calibrate(scoring.answer_all(router, queries, {}, 3), 3)
    assert len({line["recall_at_k"] for line in advice["thresholds"]}) > 3
    for line in advice["thresholds"]:
        strict = router.using(min_confidence=line["min_confidence"])
        report = scoring.report(strict, scoring.answer_all(strict, queries, {}, 3), 3)
        for measure in ("top_1", "recall_at_k", "false_routes"):
            assert line[measure] == pytest.approx(report[measure], abs=1e-4)
    shown = render_reports([report | {"calibration": advice}])
    assert f"{advice['recall_at_k']:.3f}" in next(s for s in shown.split("\n") if "suggested" in s)


def test_the_suggestion_counts_the_lower_rows_that_it_would_cut():
    answers = [answer([0.9], "a"), *[answer([0.9, 0.3], "b")] * 3]
    answers += [answer([0.1], ""), answer([0.5], "")]
    free, capped = calibrate(answers, 5), calibrate(answers, 5, most_false=0)
    assert (free["min_confidence"], free["recall_at_k"], free["false_routes"]) == (0.2, 1, 1)
    assert (capped["recall_at_k"], capped["false_routes"]) == (0.25, 0)
    assert capped["right_answers_kept"] == 1


def test_cross_validation_judges_each_problem_by_the_others():
    answers = [answer([0.9], "a"), answer([0.4], "a"), answer([0.3], ""), answer([0.1], "")]
    advice = calibrate(answers, 5)
    assert (advice["recall_at_k"], advice["false_routes"]) == (1, 0)
    unseen = advice["cross_validated"]
    assert unseen["min_confidences"] == [0.25, 0.6]
    assert (unseen["recall_at_k"], unseen["false_routes"]) == (0.5, 1)
    assert calibrate(answers[:3], 5)["cross_validated"] is None
