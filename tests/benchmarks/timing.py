"""Clocks and tables for the benchmarks."""

import gc
import statistics
import time
from typing import NamedTuple

_BATCH = 20


class Times(NamedTuple):
    """Milliseconds."""

    median: float
    p95: float
    first: float


def timed(work):
    """What `work` returns, and the milliseconds that it took."""
    start = time.perf_counter()
    value = work()
    return value, (time.perf_counter() - start) * 1000


def cpu_timed(work):
    """The same by the processor's time, which other programs disturb less."""
    gc.collect()
    start = time.process_time()
    value = work()
    return value, (time.process_time() - start) * 1000


def race(searches, problems):
    """Time each named search on each problem once.

    They take turns in small batches, so that a busy moment slows all of them alike.
    """
    samples = {name: [] for name in searches}
    gc.collect()
    for start in range(0, len(problems), _BATCH):
        for name, search in searches.items():
            for problem in problems[start : start + _BATCH]:
                began = time.perf_counter()
                search(problem)
                samples[name].append((time.perf_counter() - began) * 1000)
    return {
        name: Times(statistics.median(times), sorted(times)[int(len(times) * 0.95)], times[0])
        for name, times in samples.items()
    }


def print_table(heading, rows):
    """A Markdown table; fractions get three significant digits."""

    def cell(value):
        if isinstance(value, float):
            return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
        return f"{value:,}" if isinstance(value, int) else str(value)

    for row in (heading, ["---"] * len(heading), *rows):
        print(f"| {' | '.join(map(cell, row))} |")
    print(flush=True)
