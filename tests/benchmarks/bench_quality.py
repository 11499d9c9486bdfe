"""nDCG@10 on labelled sets beside search engines and a model, and how well confidence says no."""

import json
from bisect import bisect_left, bisect_right
from statistics import fmean

import ir_measures

from router import STRICT_CONFIDENCE, Router
from router.evaluation import metrics
from tests.benchmarks.contenders import OURS
from tests.benchmarks.embedding import with_minilm
from tests.benchmarks.peers import PEERS
from tests.benchmarks.timing import print_table
from tests.benchmarks.workload import labelled_sets

THRESHOLDS = (0.05, 0.3, STRICT_CONFIDENCE)
_SHOWN_APART = ("ace-zh", "marketing")


def run(data):
    sets = labelled_sets(data)
    if not sets:
        print("Not run: it needs --data, a folder of labelled sets.")
        return
    averaged = [found for found in sets if found.name not in _SHOWN_APART]
    others = [found for found in sets if found.name in _SHOWN_APART]
    rows = []
    for name, build in (OURS | PEERS | with_minilm()).items():
        scores = [_ndcg(build(found.entries), found.queries) for found in averaged + others]
        scores.insert(len(averaged), fmean(scores[: len(averaged)] or [0]))
        rows.append([name, *(f"{100 * score:.1f}" for score in scores)])
    names = [*(found.name for found in averaged), "Mean", *(found.name for found in others)]
    print_table(["nDCG@10", *names], rows)
    print("Every nDCG, recall and reciprocal rank above agreed with ir-measures.\n")
    refusals = [row for found in sets for row in _refusals(found)]
    heading = [
        "Set",
        "AUROC",
        "min_confidence",
        "False routes",
        "Right first",
        "Wrong first",
        "Refused",
    ]
    print_table(heading, refusals)
    prompts = [row for file in sorted(data.glob("prompts/*.jsonl")) for row in _prompts(file)]
    print_table(["Prompts", "min_confidence", "Task in top three", "Turn", "Uncovered"], prompts)


def _ndcg(search, queries):
    answerable = [query for query in queries if query["relevant"]]
    runs = [(search(query["problem"], 10), set(query["relevant"])) for query in answerable]
    ours = {
        ir_measures.nDCG @ 10: fmean(metrics.ndcg(*run, 10) for run in runs),
        ir_measures.R @ 5: fmean(metrics.recall(*run, 5) for run in runs),
        ir_measures.RR: fmean(metrics.reciprocal_rank(*run) for run in runs),
    }
    judged = {str(n): dict.fromkeys(relevant, 1) for n, (_, relevant) in enumerate(runs)}
    ranked = {str(n): {s: -place for place, s in enumerate(run[0])} for n, run in enumerate(runs)}
    for measure, theirs in ir_measures.calc_aggregate(ours, judged, ranked).items():
        if abs(ours[measure] - theirs) > 1e-9:
            raise SystemExit(f"{measure} is {ours[measure]} here and {theirs} in ir-measures")
    return ours[ir_measures.nDCG @ 10]


def _refusals(found):
    if all(query["relevant"] for query in found.queries):
        return
    router = Router({"entries": found.entries}, "weighted")
    answerable, unanswerable = [], []
    for query in found.queries:
        rows = router.route(query["problem"], limit=1).rows
        confidence = rows[0].confidence if rows else 0
        if query["relevant"]:
            answerable.append((confidence, bool(rows) and rows[0].slug in query["relevant"]))
        else:
            unanswerable.append(confidence)
    auroc = _auroc([confidence for confidence, _ in answerable], unanswerable)
    for least in THRESHOLDS:
        shares = (
            fmean(confidence >= least for confidence in unanswerable),
            fmean(confidence >= least and right for confidence, right in answerable),
            fmean(confidence >= least and not right for confidence, right in answerable),
            fmean(confidence < least for confidence, _ in answerable),
        )
        yield [found.name, f"{auroc:.3f}", least, *(f"{share:.0%}" for share in shares)]


def _prompts(file):
    """Prompts in groups, for the collection of the same name."""
    lines = file.read_text("utf-8").split("\n")
    prompts = [json.loads(line) for line in lines if line.strip()]
    loaded = Router.load(file.parents[1] / "collections" / file.stem, strategy="weighted")
    for least in (THRESHOLDS[0], STRICT_CONFIDENCE):
        router, hits = loaded.using(min_confidence=least), {"task": [], "turn": [], "uncovered": []}
        for prompt in prompts:
            found = {row.slug for row in router.route(prompt["problem"], limit=3).rows}
            wanted = set(prompt["relevant"]) or found
            hits[prompt["group"]].append(bool(found & wanted))
        shares = (f"{fmean(h):.1%} of {len(h)}" if h else "" for h in hits.values())
        yield [file.stem, least, *shares]


def _auroc(answerable, unanswerable):
    """The chance that an answerable problem gets the higher confidence; a tie counts half."""
    ordered = sorted(unanswerable)
    wins = sum(bisect_left(ordered, value) + bisect_right(ordered, value) for value in answerable)
    return wins / (2 * len(answerable) * len(ordered))
