"""One edit among 5,000 entries, beside building the router afresh."""

import statistics
from functools import partial

from router import Router
from router.catalog.catalog import STRATEGY_NAMES
from router.text.words import forget_words
from tests.benchmarks.timing import cpu_timed, print_table
from tests.benchmarks.workload import grown, real_text

SIZE = 5_000
ROUNDS = 3


def run(data):
    entries, problems = real_text(data)
    entries = grown(entries, SIZE)
    rows = [[name, *_costs(name, entries, problems[0])] for name in STRATEGY_NAMES]
    heading = ["Build ms", "Replace ms", "Add ms", "Remove ms", "Slowest ÷ build"]
    print_table([f"{SIZE:,} entries, CPU time to the first answer", *heading], rows)


def _costs(strategy, entries, problem):
    def answered(make):
        router = make()
        for row in router.route(problem, limit=5).rows:
            row.to_dict()
        return router

    answered(partial(Router, {"entries": entries[:10]}, strategy))  # pays for the imports
    samples = []
    for number in range(ROUNDS):
        forget_words()
        router, built = cpu_timed(
            partial(answered, partial(Router, {"entries": entries}, strategy))
        )
        chosen = entries[number]
        edits = (
            partial(router.edited, add=[chosen | {"description": problem}]),
            partial(router.edited, add=[chosen | {"slug": "a-new-entry"}]),
            partial(router.edited, remove=[chosen["slug"]]),
        )
        samples.append([built, *(cpu_timed(partial(answered, edit))[1] for edit in edits)])
    built, *edited = map(statistics.median, zip(*samples, strict=True))
    return built, *edited, max(edited) / built
