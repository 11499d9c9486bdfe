"""all-MiniLM-L6-v2 as a peer, alone and mixed with bm25s, and as our own `embed`."""

from functools import cache, partial

import numpy

from tests.benchmarks.contenders import routed
from tests.benchmarks.peers import bm25s_scorer, spaced
from tests.minilm import run_recipe


def with_minilm():
    embed = run_recipe()[0]["embed"]

    @cache
    def vector(text):
        (found,) = embed([text])
        return found / numpy.linalg.norm(found)

    return {
        "MiniLM": partial(_mixed, vector, 0),
        "MiniLM + bm25s": partial(_mixed, vector, 0.3),
        "weighted + MiniLM": partial(routed, strategy="weighted", embed=partial(map, vector)),
    }


def _mixed(vector, share_of_bm25s, entries):
    """Each of the two scores is scaled from 0 to 1 for the problem."""
    vectors = numpy.array([vector(_text(entry)) for entry in entries])
    by_words = bm25s_scorer(entries)

    def search(problem, limit=5):
        scores = (1 - share_of_bm25s) * _scaled(vectors @ vector(problem))
        scores += share_of_bm25s * _scaled(by_words(problem))
        return [entries[number]["slug"] for number in numpy.argsort(-scores, kind="stable")[:limit]]

    return search


def _text(entry):
    return f"{spaced(entry.get('display_name') or entry['slug'])}. {entry.get('description', '')}"


def _scaled(scores):
    return (scores - scores.min()) / (numpy.ptp(scores) or 1)
