"""What each part of weighted's formula is worth: the labelled sets with it switched off."""

from contextlib import ExitStack
from statistics import fmean
from unittest import mock

from router import Router, evaluate_fixture_dir
from router.evaluation.metrics import ndcg
from router.strategies.weighted import match, signals, weights
from tests.benchmarks.timing import print_table
from tests.benchmarks.workload import labelled_sets

_MOST_PROBLEMS = 400


def _weights(**changes):
    return [mock.patch.multiple(weights, **changes)]


def _without(signal):
    lists = {name: getattr(signals, name) for name in ("DISCOUNTS", "LIFTS")}
    kept = {name: [each for each in found if each is not signal] for name, found in lists.items()}
    return [mock.patch.multiple(signals, **kept)]


SWITCHES = {
    "meaning": _weights(MEANING=0),
    "parts": _weights(MOST_PARTS=0),
    "pairs": _weights(PAIR=0),
    "focus": _weights(LEAST_FOCUS=1, MOST_FOCUS=1),
    "asides": _weights(ASIDE=1),
    "sections": _weights(SECTION=0),
    "other spellings": [
        mock.patch.object(match, name, return_value=()) for name in ("corrections", "respellings")
    ],
    **{signal.__name__: _without(signal) for signal in (*signals.DISCOUNTS, *signals.LIFTS)},
}


def run(data):
    sets = [found for found in labelled_sets(data) if found.is_english]
    if not sets:
        print("Not run: it needs --data, a folder of labelled sets.")
        return
    routers = [Router({"entries": found.entries}, "weighted") for found in sets]
    usual, failing = _each_ndcg(sets, routers), _failing(data)
    rows = []
    for name, patches in SWITCHES.items():
        with ExitStack() as stack:
            for patch in patches:
                stack.enter_context(patch)
            # An edit keeps the index, and drops all that was worked out from the weights.
            found, broken = _each_ndcg(sets, [r.edited() for r in routers]), _failing(data)
        changes = [[b - a for a, b in zip(*p, strict=True)] for p in zip(usual, found, strict=True)]
        each = [change for of_set in changes for change in of_set]
        moved = sum(change < 0 for change in each), sum(change > 0 for change in each)
        mean = f"{100 * fmean(map(fmean, changes)):+.2f}"
        rows.append([name, mean, *moved, " ".join(sorted(broken - failing))])
    print(f"{sum(map(len, usual)):,} problems of {len(sets)} sets; failing: {sorted(failing)}\n")
    print_table(["Switched off", "nDCG@10", "Worse", "Better", "Hard cases that break"], rows)


def _each_ndcg(sets, routers):
    def of(router, query):
        ranked = [row.slug for row in router.route(query["problem"]).rows]
        return ndcg(ranked, set(query["relevant"]), 10)

    answerable = ([query for query in found.queries if query["relevant"]] for found in sets)
    return [
        [of(router, query) for query in queries[:: 1 + len(queries) // _MOST_PROBLEMS]]
        for router, queries in zip(routers, answerable, strict=True)
    ]


def _failing(data):
    cases = (
        evaluate_fixture_dir(data / "hard-cases")["cases"] if (data / "hard-cases").is_dir() else ()
    )
    return {case["case_id"] for case in cases if not case["passed"]}
