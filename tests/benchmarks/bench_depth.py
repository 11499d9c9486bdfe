"""The depth strategy on multi-hop questions, and on synthetic planted chains."""

import json
from dataclasses import replace
from datetime import datetime, timezone
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import mean, median

from router import Catalog, Router
from router.depth import DepthSettings
from router.index.corpus import Corpus
from router.index.network import network_of
from router.samples import sample_catalog
from router.strategies.depth.gate import decide
from router.strategies.depth.profile import profile_of
from tests.benchmarks.timing import print_table, race, timed
from tests.strategies.depth.planted import NOW, planted, share_found
from tests.support import slugs

NOTES, CHAINS = 10_000, 300
# The weights were tuned on seed 1.
SEED = 2
VARIANTS = {
    "depth": {},
    "weighted": {"mode": "fast"},
    "one hop and no chain bonus": {"max_hops": 1, "chain_weight": 0},
    "kept chunks only": {"max_rescued": 0},
}


def run(data: Path | None) -> None:
    for file in sorted(data.rglob("queries.jsonl")) if data else ():
        if "multi-hop" in file.parts:
            _public(file)
    for file in data.rglob("incidents.jsonl") if data else ():
        _incidents(_questions(file))
    catalog, cases = planted(NOTES, CHAINS, SEED)
    router = Router(catalog)
    _chains(router, cases)
    _speed(router, catalog, [case.problem for case in cases])
    if data and (data / "collections").is_dir():
        _by_length(data)
    else:
        print("Entry length not run: it needs --data with collections/ and prompts/ in it.\n")


def _by_length(data, size=1_000, count=60):
    """Real skills and instructions, whole and cut to a tenth. Deep meets each question once."""
    folders = [data / "collections" / name for name in ("skills", "copilot-instructions")]
    real = [entry for folder in folders for entry in Router.load(folder).catalog]
    asked = _questions(data / "prompts" / "skills.jsonl")
    problems, rows = [q["problem"] for q in asked if q["group"] == "task"][:count], []
    for share in (10, 1):
        entries = [
            replace(entry, slug=f"{entry.slug}-{n}", body=entry.body[: len(entry.body) // share])
            for n, entry in zip(range(size), cycle(real))
        ]
        deep = Router(Catalog(entries), "depth", mode="deep")
        fast = deep.using(mode="fast")
        _, indexing = timed(partial(deep.route, "how is a release tested"))
        for problem in problems:
            fast.route(problem)
        quick = median(timed(partial(fast.route, problem))[1] for problem in problems)
        slow = median(timed(partial(deep.route, problem))[1] for problem in problems)
        length = round(mean(len(entry.body) for entry in entries))
        rows.append([f"{length:,}", indexing, quick, slow, slow / quick])
    header = f"{size:,} real skills, mean characters", "Indexing ms", "Fast ms", "Deep ms"
    print_table([*header, "Deep ÷ fast"], rows)
    print(f"Ten times the text makes a deep query {rows[1][3] / rows[0][3]:.1f} times as long.\n")


def _chains(router, cases):
    groups = [[case for case in cases if len(case.chain) == size] for size in (3, 4)]
    rows = []
    for name, settings in VARIANTS.items():
        shares = [share_found(router.using(**settings), group) for group in groups]
        shares.append(sum(s * len(g) for s, g in zip(shares, groups, strict=True)) / len(cases))
        rows.append([name, *(f"{share:.0%}" for share in shares)])
    sizes = f"Three notes ({len(groups[0])})", f"Four notes ({len(groups[1])})"
    print_table(["Whole chain in the top ten", *sizes, "All"], rows)


def _speed(router, catalog, problems):
    corpus, settings = Corpus(Catalog.from_dict(catalog)), DepthSettings()
    network = network_of(corpus, corpus.everything, corpus.everything)
    now = datetime.now(timezone.utc)
    fast = router.using(mode="fast")
    steps = {
        "profile and gate": lambda problem: decide(
            profile_of(problem, now, settings.cues, network), settings
        ),
        "fast route": lambda problem: fast.route(problem, now=NOW),
        "deep route": lambda problem: router.route(problem, now=NOW),
    }
    rows = [[name, times.median, times.p95] for name, times in race(steps, problems).items()]
    print_table([f"{NOTES:,} notes, ms", "Median", "p95"], rows)


def _questions(file):
    return [json.loads(line) for line in file.read_text(encoding="utf-8").split("\n") if line]


def _is_whole(result, question):
    return set(question["relevant"]) <= set(slugs(result))


def _public(file):
    router, questions, rows = Router.load(file.with_name("catalog.json")), _questions(file), []
    for name in ("depth", "weighted"):
        own = router.using(name)
        answers = [(own.route(question["problem"], now=NOW), question) for question in questions]
        recall = mean(mean(slug in slugs(r)[:5] for slug in q["relevant"]) for r, q in answers)
        whole = mean(_is_whole(*answer) for answer in answers)
        deep = mean(result.to_dict().get("depth") == "deep" for result, _ in answers)
        rows.append([name, f"{recall:.2f}", f"{whole:.0%}", f"{deep:.0%}"])
    print_table([file.parent.name, "Recall@5", "Whole chain in the top ten", "Sent deep"], rows)


def _incidents(questions):
    router, rows = Router(sample_catalog("incidents")), []
    chains, lookups = ([q for q in questions if q["group"] == g] for g in ("chain", "lookup"))
    first = [slugs(router.using("weighted").route(q["problem"], now=NOW))[:1] for q in lookups]
    for mode in ("auto", "fast", "deep"):
        own = router.using(mode=mode)
        whole = sum(_is_whole(own.route(q["problem"], now=NOW), q) for q in chains)
        answers = [own.route(question["problem"], now=NOW) for question in lookups]
        kept = sum(slugs(result)[:1] == slug for result, slug in zip(answers, first, strict=True))
        rows.append([mode, whole, sum(result.depth == "fast" for result in answers), kept])
    counts = f"Of {len(chains)} chains, whole", f"Of {len(lookups)} look-ups, fast"
    print_table(["Incident notes, by mode", *counts, "Keep their first row"], rows)
