"""Time for the top five, index building and memory, beside three search engines."""

import gc
import json
import tracemalloc
from functools import partial

from router.text.words import forget_words
from tests.benchmarks.contenders import OURS
from tests.benchmarks.peers import PEERS
from tests.benchmarks.timing import print_table, race, timed
from tests.benchmarks.workload import grown, real_text
from tests.support import forget_table

# How many problems are asked at each size.
PROBLEMS = {1_000: 1_000, 10_000: 1_000, 100_000: 200}


def run(data):
    entries, problems = real_text(data)
    print(f"{len(entries):,} descriptions, grown to size.\n")
    for build in PEERS.values():
        build(entries[:10])  # so that no build below pays for an import
    for size, count in PROBLEMS.items():
        _queries(grown(entries, size), problems[:count])
    # Tracing each allocation would take too long at the largest size.
    rows = [
        ["weighted", size, *_megabytes(OURS["weighted"], grown(entries, size), problems[:count])]
        for size, count in list(PROBLEMS.items())[:-1]
    ]
    print_table(["Memory", "Entries", "MB once built", "Most MB while answering"], rows)


def _queries(entries, problems):
    peers = {name: _built(build, entries) for name, build in PEERS.items()}
    yardsticks = {name: peers[name][0] for name in ("tantivy", "SQLite FTS5")}
    rows = []
    # Each races the yardsticks alone: run together, ours would stem words for each other.
    for name, build in (OURS | {"weighted, whole record": _whole_record} | PEERS).items():
        search, build_ms = peers.get(name) or _built(build, entries)
        times = race({name: search} | yardsticks, problems)
        median, p95, first = times[name]
        ratios = [median / times[yardstick].median for yardstick in yardsticks]
        rows.append([name, median, *ratios, p95, first, build_ms, build_ms / peers["bm25s"][1]])
    gc.unfreeze()
    heading = ["Median ms", "x tantivy", "x FTS5", "p95 ms", "First ms", "Build ms", "x bm25s"]
    print_table([f"{len(entries):,} entries", *heading], rows)


def _built(build, entries):
    # Earlier contenders' objects would slow each later collection.
    gc.collect()
    gc.freeze()
    forget_words()
    forget_table()
    return timed(partial(build, entries))


def _whole_record(entries):
    router = OURS["weighted"](entries).router
    return lambda problem: router.route(problem, limit=5).to_dict()


def _megabytes(build, entries, problems):
    """What a weighted router keeps alive, its catalog and the English table included."""
    text = json.dumps(entries)
    forget_words()
    forget_table()
    tracemalloc.start()
    search = build(json.loads(text))
    gc.collect()
    built = tracemalloc.get_traced_memory()[0]
    most = 0
    for problem in problems:
        search(problem)
        most = max(most, tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    return built / 1e6, most / 1e6 or ""
