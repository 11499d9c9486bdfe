"""What why-not costs beside one route, on long problems and long descriptions."""

from functools import partial
from pathlib import Path

from router import Router
from tests.benchmarks.timing import cpu_timed

SAMPLES = Path(__file__).resolve().parents[2] / "router" / "samples" / "files"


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
    _costs(data / "collections" / "skills" if data else SAMPLES)
