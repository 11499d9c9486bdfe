"""Scoped and rules against SQLite FTS5 at 10,000 entries.

The routers also apply scopes, safeguards and a budget; FTS5 only searches the same text.
"""

import json
from pathlib import Path
from random import Random

from router import Router
from router.samples import sample_catalog
from tests.benchmarks.peers import STOPWORDS, fts5_peer
from tests.benchmarks.timing import print_table, race, timed
from tests.benchmarks.workload import grown, real_text
from tests.support import ROOT, slugs

SIZE = 10_000
PROBLEM_COUNT = 1_000
PEER = "SQLite FTS5"
_KINDS = ["error_resolution"] * 12 + ["failure_scenario"] * 7 + ["human_correction"]
_DATABASES = ("oracle", "mysql", "postgresql")


def with_policy(entries):
    """Kinds, scopes, codes, priorities and dates, with ten baseline cards and ten pins."""
    random = Random(5)
    for number, entry in enumerate(entries):
        scope = {"db_type": random.choice(_DATABASES)} if random.random() < 0.5 else {}
        if random.random() < 0.2:
            scope["asset_id"] = f"host-{random.randrange(50)}"
        yield {key: entry[key] for key in ("slug", "display_name", "description")} | {
            "kind": "preference" if number < 10 else random.choice(_KINDS),
            "pinned": 10 <= number < 20,
            "scope": scope if number >= 20 else {},
            "codes": [f"ORA-{random.randrange(2_000):05}"] if random.random() < 0.3 else [],
            "occurrence_count": random.randrange(20),
            "priority": random.randint(1, 5),
            "updated": f"2026-{random.randint(1, 11):02}-{random.randint(1, 28):02}",
        }


def routed(entries, strategy, **options):
    router = Router({"entries": entries}, strategy)
    return lambda problem: [row.slug for row in router.route(problem, **options).rows]


def keywords(problem, count):
    words = [word for word in problem.lower().split() if word.isalpha() and word not in STOPWORDS]
    return " ".join(words[-count:])


def unknown_failures():
    """What phase two's demands refuse, rightly and wrongly, on model-labelled messages."""
    messages = json.loads((ROOT / "tests/strategies/scoped/messages.json").read_bytes())
    router = Router(sample_catalog("runbooks"))
    scopes = {entry.slug: entry.scope for entry in router.catalog}
    uncovered, rows = messages["uncovered"], []
    for least in (router.settings.min_likeness, 0):
        route = router.using(min_likeness=least).route
        wrong = sum(any(route(p, scope=s).rows for s in scopes.values()) for p in uncovered)
        rows.append([str(least), f"{wrong} of {len(uncovered)}"])
        for group in ("symptoms", "terse"):
            asked = [(card, p) for card, problems in messages[group].items() for p in problems]
            found = sum(card in slugs(route(p, scope=scopes[card])) for card, p in asked)
            rows[-1].append(f"{found} of {len(asked)}")
    print_table(("min_likeness", "Uncovered, with a row", "Symptoms found", "Terse ones"), rows)


def run(data: Path | None) -> None:
    unknown_failures()
    real, problems = real_text(data)
    entries = list(with_policy(grown(real, SIZE)))
    scope = {"asset_id": "host-7", "db_type": "oracle"}
    builders = {
        "scoped": lambda: routed(entries, "scoped", scope=scope),
        "rules": lambda: routed(entries, "rules", scope=scope, budget=2_000, now="2026-12-01"),
        PEER: lambda: fts5_peer(entries),
    }
    searches, build_times = {}, {}
    for name, build in builders.items():
        searches[name], building = timed(build)
        # Indexes are made on first use, and an unknown word makes scoped's trigram index too.
        build_times[name] = building + timed(lambda name=name: searches[name]("qzxv"))[1]

    problems = problems[:PROBLEM_COUNT]
    workloads = {
        "whole problems": problems,
        "three words": [keywords(problem, 3) for problem in problems],
        "one word": [keywords(problem, 1) for problem in problems],
    }
    rows = []
    for workload, asked in workloads.items():
        times = race(searches, list(filter(None, asked)))
        for name, own in times.items():
            rows.append((workload, name, own.median, own.p95, own.median / times[PEER].median))
    print_table((f"{SIZE:,} entries", "System", "Median ms", "p95 ms", "Median ÷ FTS5"), rows)
    print_table(
        ("System", "Indexing ms", "÷ FTS5"),
        [(name, spent, spent / build_times[PEER]) for name, spent in build_times.items()],
    )
