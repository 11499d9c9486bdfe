"""Long runbooks: finding an alert's file and a quoted line's section, and what sections cost."""

import gc
import json
import tracemalloc
from statistics import fmean, median
from unittest import mock

from router import Router
from router.text.words import forget_words
from tests.benchmarks.timing import cpu_timed, print_table


def run(data):
    folder = data / "long-runbooks" if data else None
    if not (folder and folder.is_dir()):
        print("Not run: it needs --data, with long-runbooks/docs and its queries.jsonl.")
        return
    router = Router.load(folder / "docs", strategy="weighted")
    queries = list(map(json.loads, (folder / "queries.jsonl").read_text("utf-8").splitlines()))
    alerts = [_places(router, query) for query in queries if query["group"] == "alert"]
    lines = [_places(router, query) for query in queries if query["group"] == "line"]
    rows = [
        [name, len(found), *(f"{fmean(any(each[:n]) for each in found):.0%}" for n in (1, 3))]
        for name, found in (("An alert's file", alerts), ("A quoted line's section", lines))
    ]
    print_table([f"{len(router.catalog)} runbooks", "Problems", "First", "In the top three"], rows)

    problem = queries[0]["problem"]
    whole = _cost(router.catalog, problem)
    with mock.patch("router.strategies.weighted.scores.best_sections", return_value={}):
        plain = _cost(router.catalog, problem)
    rows = [[name, a, b, a / b] for name, a, b in zip(("ms", "MB"), whole, plain, strict=True)]
    print_table(["Index", "With sections", "Without", "Ratio"], rows)


def _places(router, query):
    """For each of the top three, whether it is the file and, if a line is given, its section."""
    return [
        row.path.endswith(f"/{query['file']}")
        and (
            "line" not in query
            or bool(row.section and row.section.line <= query["line"] <= row.section.end_line)
        )
        for row in router.route(query["problem"], limit=3).rows
    ]


def _cost(catalog, problem):
    def build():
        forget_words()
        router = Router(catalog, "weighted")
        router.route(problem)
        forget_words()
        return router

    milliseconds = median(cpu_timed(build)[1] for _ in range(3))
    tracemalloc.start()
    kept = build()
    gc.collect()
    megabytes = tracemalloc.get_traced_memory()[0] / 1e6
    tracemalloc.stop()
    del kept
    return milliseconds, megabytes
