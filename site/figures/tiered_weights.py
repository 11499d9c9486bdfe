"""The twelve weights, on sliders."""

from dataclasses import asdict
from typing import Any

from router.api.result import Result
from router.strategies.tiered import TieredSettings
from view.catalogs import sample_router
from view.controls import slider, text
from view.markup import Html, el, join
from view.rows import moves, results

_WEIGHTS: dict[str, int] = asdict(TieredSettings())


def _highest(name: str) -> int:
    return 40 if name.endswith("token") else 160


CAPTION = "Arrows show how far each row has moved from its place under the default weights."
CONTROLS = (
    text("problem", "Problem", "rate limit"),
    *(
        slider(name, name.replace("_", " "), weight, 0, _highest(name))
        for name, weight in _WEIGHTS.items()
    ),
)
PRESETS = {
    "defaults": {},
    "an exact match": {"problem": "forecast error scoring"},
    "all equal": dict.fromkeys(_WEIGHTS, 10),
    "no structured tier": {name: 0 for name in _WEIGHTS if name.startswith("structured")},
    "notes only": {name: 0 for name in _WEIGHTS if not name.startswith("notes")},
}
_SHOWN = 4


def render(values: dict[str, Any]) -> Html:
    problem, weights = values["problem"], {name: values[name] for name in _WEIGHTS}
    usual = sample_router("tiered").route(problem)
    result = sample_router("tiered", **weights).route(problem, limit=_SHOWN)
    idle = [name for name in _WEIGHTS if _is_idle(name, problem, weights, _seen(result))]
    said = f"Idle here, so dimmed: {', '.join(name.replace('_', ' ') for name in idle)}."
    return join(
        el("p", said if idle else "Every slider moves these rows.", data_idle=" ".join(idle)),
        results(result, badges=moves(usual, result)),
    )


def _is_idle(name: str, problem: str, weights: dict[str, int], seen: object) -> bool:
    """Scores never fall as a weight rises, so it is enough to try both ends of its slider."""
    ends = (sample_router("tiered", **weights | {name: end}) for end in (_highest(name), 0))
    return all(_seen(router.route(problem, limit=_SHOWN)) == seen for router in ends)


def _seen(result: Result) -> list[tuple[str, float]]:
    return [(row.slug, row.score) for row in result.rows]
