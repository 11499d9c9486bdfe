"""Runs inside the page's Python: where the time of a keystroke goes."""

import cProfile
import json
import os
import pstats
import time

from view.worker import call


def typing(strategy, text, most):
    """Each key's milliseconds; then the costliest functions, each with its share of a profile."""

    def press(length):
        start = time.perf_counter()
        call("demo.render", json.dumps([{"strategy": strategy, "problem": text[:length]}, []]))
        return (time.perf_counter() - start) * 1000

    lengths = range(1, len(text) + 1)
    times = list(map(press, lengths))
    with cProfile.Profile() as profile:
        list(map(press, lengths))
    found = pstats.Stats(profile)
    shares = [
        (whole / found.total_tt, f"{os.path.basename(file)}: {name}")
        for (file, _, name), (_, _, _, whole, _) in found.stats.items()
    ]
    return times, sorted(shares, reverse=True)[:most]
