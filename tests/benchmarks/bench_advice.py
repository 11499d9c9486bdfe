"""What why-not proposes for the problems that a catalog misses, and what it costs."""

from functools import partial
from pathlib import Path

from router import Router
from router.catalog.editing import reread
from router.evaluation.files import load_queries
from router.evaluation.scoring import answer_all
from tests.benchmarks.timing import cpu_timed

SAMPLES = Path(__file__).resolve().parents[2] / "router" / "samples" / "files"


def _applied(router, original, edit):
    """A sentence is appended, since an earlier edit may have changed the same entry."""
    entry, changes = router.catalog.get(original.slug), edit.entry_changes
    if "description" in changes:
        added = changes["description"].removeprefix(original.description.rstrip())
        changes = {"description": entry.description.rstrip() + added}
    return router.edited([reread(entry, entry.to_dict() | changes)[0]])


def _places(router, queries):
    """Lower is better: the first relevant row's rank or, where there is none, whether any came."""
    answers = answer_all(router, queries, {}, 10)
    return [(a.to_dict()["rank"] or 11) if a.query.relevant else 2 - a.is_right for a in answers]


def _proposals(catalog, prompts):
    router = edited = Router.load(catalog)
    queries = load_queries([str(prompts)], router.catalog, None, print)
    before = _places(router, queries)
    missed = [q for q, place in zip(queries, before, strict=True) if q.relevant and place > 1]
    print(f"| Missed in {prompts.stem} | Proposal | Rank |\n|---|---|--:|")
    count = 0
    for query in missed:
        entry = router.catalog.get(query.relevant[0])
        proposals = router.why_not(entry.slug, query.problem).proposals
        if edit := next((edit for edit in proposals if edit.entry_changes), None):
            print(f"| {entry.slug} | {edit.description} | {edit.rank} |")
            edited, count = _applied(edited, entry, edit), count + 1
    moves = [new - old for old, new in zip(before, _places(edited, queries), strict=True)]
    print(
        f"\n{count} of {len(missed)} misses get an edit. Applied together, of {len(queries)} "
        f"prompts {sum(m < 0 for m in moves)} do better and {sum(m > 0 for m in moves)} worse.\n"
    )


def _costs(catalog):
    router = Router.load(catalog)
    slug, text = next(iter(router.catalog)).slug, " ".join(e.body for e in router.catalog)
    text *= 360_000 // len(text) + 1
    print("| Input | Routing (ms) | Why not (ms) | Ratio |\n|---|--:|--:|--:|")

    def row(label, route, diagnose):
        once, asked = (min(cpu_timed(work)[1] for _ in range(3)) for work in (route, diagnose))
        print(f"| {label} | {once:.0f} | {asked:.0f} | {asked / once:.1f} |")

    for size in (9_900, 99_000):
        problem = text[:size]
        route, diagnose = partial(router.route, problem), partial(router.why_not, slug, problem)
        row(f"A problem of {size:,} characters", route, diagnose)
    for size in (36_000, 360_000):
        entry, problem = {"slug": "long", "description": text[:size]}, "the tests of the build fail"
        row(
            f"A description of {size:,}, with its indexing",
            lambda entry=entry, problem=problem: router.edited([entry]).route(problem),
            partial(router.edited([entry]).why_not, "long", problem),
        )


def run(data: Path | None) -> None:
    prompts = sorted((data / "prompts").glob("*.jsonl")) if data else []
    for file in prompts:
        _proposals(data / "collections" / file.stem, file)
    _costs(data / "collections" / prompts[-1].stem if prompts else SAMPLES)
