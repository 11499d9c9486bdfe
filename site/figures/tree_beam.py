"""The sample's whole graph, lit by one search."""

from functools import cache
from typing import Any

from router.api.result import Result
from router.tree import ChoiceGraph, TreeBuilder
from view.catalogs import sample_router
from view.controls import slider, text
from view.markup import Html, el, join
from view.rows import results

CAPTION = (
    "Each square is a tool. A branch's number is the most that any tool below it can score. "
    "Change the beam: the work changes, and the cards never do."
)
CONTROLS = (
    text("problem", "Problem", "refund a customer's duplicate payment"),
    slider("limit", "Cards", 4, 1, 9),
    slider("beam_width", "Beam width", 2, 1, 4),
    slider("confidence_gap", "Confidence gap", 0.15, 0, 1, 0.05),
)
PRESETS = {
    "a clear winner": {"problem": "renew a TLS certificate", "limit": 2},
    "a close call": {"problem": "restore from backup", "limit": 3, "beam_width": 1},
    "a beam too narrow": {
        "problem": "search logs, tickets and chat messages",
        "beam_width": 1,
        "confidence_gap": 0,
    },
    "gibberish": {"problem": "zxqv blorft"},
}
_LEGEND = {
    "beam": "in the beam",
    "reopened": "reopened",
    "pruned": "pruned",
    "silent": "no shared word",
}


def render(values: dict[str, Any]) -> Html:
    router = sample_router(
        "tree", beam_width=values["beam_width"], confidence_gap=values["confidence_gap"]
    )
    result = router.route(values["problem"], limit=values["limit"])
    steps = {step.stage: step.detail for step in result.trace}
    if "reopen" not in steps:
        return results(result)
    work, levels = steps["reopen"], steps["beam"]["levels"]
    scored = {"beam": [branch for level in levels for branch in level["kept"]]}
    scored |= {state: work[state] for state in ("reopened", "pruned")}
    states = {b["id"]: (state, b["bound"]) for state, branches in scored.items() for b in branches}
    tally = el(
        "p",
        el("b", f"{work['nodes_scored']} of {work['nodes']}"),
        " nodes scored.",
        any(level["widened"] for level in levels) and " A close call widened the beam by one.",
        bool(work["pruned"] and result.rows)
        and f" No pruned branch can beat the last card's {result.rows[-1].score:.2f}.",
        class_="tally",
    )
    legend = [el("span", el("i", class_=state), said) for state, said in _LEGEND.items()]
    graph = _Drawing(_graph(), result, states).branch(_graph().root_id)
    return el(
        "div",
        el("div", graph, el("p", legend, class_="key"), class_="graph"),
        el("div", tally, results(result)),
        class_="search",
    )


@cache
def _graph() -> ChoiceGraph:
    return TreeBuilder().build(sample_router("tree").catalog)


class _Drawing:
    """Left to right: a branch, a fan of edges, and its children in a column."""

    def __init__(
        self, graph: ChoiceGraph, result: Result, states: dict[str, tuple[str, float]]
    ) -> None:
        self._graph = graph
        self._result = result
        self._states = states
        self._items = set(graph.items())
        self._places = {row.slug: place for place, row in enumerate(result.rows, 1)}

    def branch(self, node: str) -> Html:
        state, bound = self._states.get(node, ("silent", 0))
        children = self._graph.children(node)
        if node == self._graph.root_id:
            pill = el("span", class_="origin")
        else:
            name = el("span", self._graph.label(node))
            number = el("b", f"{bound:.2f}".lstrip("0")) if bound else None
            pill = el("span", name, number, class_=f"pill {state}", data_branch=node)
        if self._items.issuperset(children):
            is_open = state in ("beam", "reopened")
            squares = [self._square(item, is_open) for item in children]
            below = join(self._fan([node]), el("span", squares, class_="tools"))
        else:
            below = join(self._fan(children), el("div", [self.branch(child) for child in children]))
        return el("div", pill, below, class_="limb")

    def _fan(self, nodes: list[str]) -> Html:
        heights = [self._height(node) for node in nodes]
        edges = []
        for number, node in enumerate(nodes):
            start, end = sum(heights) / 2, sum(heights[:number]) + heights[number] / 2
            state = self._states.get(node, ("silent",))[0]
            edges.append(
                (state, el("path", d=f"M0 {start}C6 {start} 4 {end} 10 {end}", class_=state))
            )
        edges.sort(key=lambda edge: -list(_LEGEND).index(edge[0]))
        box = {"viewBox": f"0 0 10 {sum(heights)}", "preserveAspectRatio": "none"}
        drawn = el("svg", [path for _, path in edges], aria_hidden="true", **box)
        return el("span", drawn, class_="fan" if len(nodes) > 1 else "fan stub")

    def _height(self, node: str) -> int:
        below = [child for child in self._graph.children(node) if child not in self._items]
        return sum(map(self._height, below)) or 1

    def _square(self, slug: str, is_open: bool) -> Html:
        if slug in self._places:
            return el("i", self._places[slug], class_="card", title=slug)
        state = ("matched" if self._result.row_of(slug) else "seen") if is_open else None
        return el("i", class_=state, title=slug)
