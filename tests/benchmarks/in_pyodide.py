"""Runs inside the page's Python: where the time of a keystroke goes."""

import cProfile
import json
import os
import pstats
import time
from itertools import accumulate

from view.worker import call


def typing(strategy, timed, profiled, most):
    """Each key's milliseconds; then the costliest functions, each with its share of a profile.

    The two texts differ, since what was drawn for one is kept.
    """

    def press(problem):
        start = time.perf_counter()
        call("demo.render", json.dumps([{"strategy": strategy, "problem": problem}, []]))
        return (time.perf_counter() - start) * 1000

    times = list(map(press, accumulate(timed)))
    with cProfile.Profile() as profile:
        list(map(press, accumulate(profiled)))
    found = pstats.Stats(profile)
    shares = [
        (whole / found.total_tt, f"{os.path.basename(file)}: {name}")
        for (file, _, name), (_, _, _, whole, _) in found.stats.items()
    ]
    return times, sorted(shares, reverse=True)[:most]
