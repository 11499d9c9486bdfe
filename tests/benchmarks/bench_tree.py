"""The tree strategy beside contextweaver and flat search: recall, time for a query, and growth."""

import json
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from functools import partial
from heapq import nsmallest
from itertools import islice, product
from pathlib import Path
from random import Random

from router import Catalog, Router
from router.strategies.tree.search import Beam, BeamSearch
from router.strategies.tree.vectors import UNIT
from router.text.words import terms
from router.tree import generate_sample_catalog
from tests.benchmarks.timing import print_table, race, timed
from tests.benchmarks.workload import grown, real_text

QUERIES = 100
PEER = "contextweaver==0.18.2"


def run(data: Path | None) -> None:
    folder = data and next(data.rglob("cw-gold"), None)
    with tempfile.TemporaryDirectory() as apart:
        # It accepts only an older MCP SDK than the gateway's, so it is installed apart.
        install = [sys.executable, "-m", "pip", "install", "-q", "--target", apart, PEER]
        subprocess.run(install, check=True)
        sys.path.append(apart)
        if folder:
            _recall(folder)
        else:
            print("Recall not run: it needs --data with the set cw-gold in it.\n")
        _speed()
        sys.path.remove(apart)
    _beside_flat(data)
    _growth()


def _contextweaver(catalog, top_k):
    from contextweaver.routing.router import Router as TheirRouter
    from contextweaver.routing.tree import TreeBuilder
    from contextweaver.types import SelectableItem

    items = [
        SelectableItem(e.slug, "tool", e.name, e.description, list(e.tags), e.namespace)
        for e in catalog
    ]
    theirs = TheirRouter(TreeBuilder(max_children=20).build(items), items=items, top_k=top_k)
    return lambda problem: theirs.route(problem).candidate_ids


def _tree(catalog, top_k):
    ours = Router(catalog, "tree")
    return lambda problem: [row.slug for row in ours.route(problem, limit=top_k).rows]


SYSTEMS = {"tree": _tree, "contextweaver": _contextweaver}


def _recall(folder):
    # The set gives each tool's namespace as its domain.
    entries = Router.load(folder / "catalog.json").catalog
    catalog = Catalog(
        entry.to_dict() | {"namespace": entry.routing.domains[0]} for entry in entries
    )
    cases = list(map(json.loads, (folder / "queries.jsonl").read_text().splitlines()))
    rows = []
    for name, make in SYSTEMS.items():
        search = make(catalog, 5)
        recall = statistics.fmean(
            len(set(search(case["problem"])) & set(case["relevant"])) / len(case["relevant"])
            for case in cases
        )
        rows.append([name, recall])
    print_table(["cw-gold", "Recall@5"], rows)


def _problems(entries):
    """The first words of some tools' descriptions, which many other tools share in part."""
    chosen = Random(1).sample(entries, QUERIES)
    return [" ".join(entry["description"].split()[:7]) for entry in chosen]


def _speed():
    data = generate_sample_catalog(1_000)
    searches = {name: make(Catalog.from_dict(data), 10) for name, make in SYSTEMS.items()}
    for search in searches.values():
        search("build the index")
    rows = []
    # A word's bounds are worked out when it is first asked for.
    for label in ("first pass", "second pass"):
        ours, theirs = (t.median for t in race(searches, _problems(data["entries"])).values())
        rows.append([label, ours, theirs, f"{theirs / ours:.0f}x"])
    print_table(["1,000 generated tools, median ms", *SYSTEMS, "Ratio"], rows)


def _both_searches(entries):
    """The best ten positions and scores: down the graph, and straight from the postings."""
    tree = Router({"entries": entries}, "tree")._strategy
    everything, half = tree.corpus.everything, UNIT // 2
    index = tree._indexes[everything.flags]

    def weights(problem):
        return index.vectors.of_problem(Counter(terms(problem))).items()

    def by_tree(problem):
        bounds = [(asked, index.bounds(term, everything)) for term, asked in weights(problem)]
        settings = tree.settings
        beam = Beam(settings.beam_width, settings.max_depth, settings.confidence_gap)
        return list(islice(BeamSearch(index, bounds, beam).best_first(), 10))

    def flat(problem):
        scores = {}
        for term, asked in weights(problem):
            for position, held in index.vectors.terms[term][1].items():
                scores[position] = scores.get(position, 0) + (asked * held + half) // UNIT
        best = nsmallest(10, [(-score, position) for position, score in scores.items()])
        return [(position, -negated) for negated, position in best]

    return by_tree, flat


def _beside_flat(data):
    described, asked = real_text(data)
    rows = []
    for size in (1_000, 10_000):
        tools = generate_sample_catalog(size)["entries"]
        for label, entries, problems in (
            ("generated tools", tools, _problems(tools)),
            ("real descriptions", grown(described, size), asked[:QUERIES]),
        ):
            # An index each, or one would work out a word's weights for the other.
            searches = {"tree": _both_searches(entries)[0], "flat": _both_searches(entries)[1]}
            for problem in problems:
                terms(problem)
            row = [f"{size:,} {label}"]
            for _ in ("first pass", "second pass"):
                tree, flat = (times.median for times in race(searches, problems).values())
                row += [tree, flat, tree / flat]
            assert all(searches["tree"](one) == searches["flat"](one) for one in problems)
            rows.append(row)
    heading = ["Tree, new words", "Flat", "Tree ÷ flat", "Tree, words seen", "Flat", "Tree ÷ flat"]
    print_table(["The search alone, median ms", *heading], rows)


def _growth():
    rows = []
    for grouping, size in product(("namespace", "words"), (2_500, 10_000, 40_000)):
        entries = generate_sample_catalog(size)["entries"]
        if grouping == "words":
            entries = [entry | {"namespace": ""} for entry in entries]
        router = Router({"entries": entries}, "tree")
        _, built = timed(partial(router.route, "build the index"))
        share = statistics.fmean(
            step.detail["nodes_scored"] / step.detail["nodes"]
            for problem in _problems(entries)
            for step in router.route(problem).trace
            if step.stage == "reopen"
        )
        rows.append([size, grouping, built, built / size * 1000, f"{share:.1%}"])
    print_table(["Tools", "Grouped by", "Build, ms", "µs an entry", "Nodes scored"], rows)
