"""A strategy's flowchart as SVG: a main line, with exits to the right and jumps to the left.

From one key to the next, little of a chart changes, so its pieces are kept.
"""

from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from router.api.result import Result
from router.model.flow import Step
from router.strategies import strategy_class
from view.markup import Html, el, join

Part = dict[str, Any]
# A stage that was reached, how many entries went on from it, and how many took its exit.
_Counts = tuple[str, int | None, int | None]
_WIDTH, _MAIN_WIDTH, _EXIT_WIDTH = 344, 176, 104
_LINE, _PADDING, _GAP, _JUMP_LANE = 15, 15, 27, 9
_CHARACTER = 6.5


class _Box(NamedTuple):
    left: int
    middle: int
    width: int
    lines: tuple[str, ...]

    @property
    def half(self) -> int:
        return (len(self.lines) * _LINE + _PADDING) // 2

    @property
    def right(self) -> int:
        return self.left + self.width


def flowchart(result: Result, slug: str | None = None) -> Html:
    """The chart with the query's path lit and counted, or one entry's own path."""
    counts = [(stage, detail.get("out"), detail.get("left")) for stage, _, detail in result.trace]
    path = () if slug is None else tuple(result.path_of(slug))
    return _chart(result.strategy, tuple(counts), slug, path)


@lru_cache(maxsize=64)
def _chart(
    strategy: str, counts: tuple[_Counts, ...], slug: str | None, path: tuple[str, ...]
) -> Html:
    trace = [Step(stage, "", {"out": out, "left": left}) for stage, out, left in counts]
    chart = strategy_class(strategy).flow.chart(trace)
    nodes, edges = chart["nodes"], chart["edges"]
    if slug is not None:
        nodes = [node | {"taken": node["id"] in path} for node in nodes]
        steps = set(pairwise(path))
        edges = [e | {"taken": (e["from"], e["to"]) in steps, "count": None} for e in edges]
    jumps = [edge for edge in edges if edge["kind"] == "jump"]
    margin = 1 + (14 + _JUMP_LANE * len(jumps) if jumps else 0)
    boxes, height = _lay_out(tuple((n["id"], n["label"], n["kind"]) for n in nodes), margin)

    def draw(edge: Part) -> Html:
        ends = boxes[edge["from"]], boxes[edge["to"]]
        lane = jumps.index(edge) if edge["kind"] == "jump" else 0
        return _edge(edge["kind"], edge["label"], edge["count"], edge["taken"], *ends, lane)

    whose = "Path taken" if slug is None else f"Path of {slug}"
    said = " → ".join(node["label"] for node in nodes if node["taken"])
    return el(
        "svg",
        el("title", f"Flowchart of {strategy}"),
        el("desc", f"{whose}: {said}"),
        [draw(edge) for edge in sorted(edges, key=lambda edge: edge["taken"])],
        [_node(n["id"], n["kind"], n["taken"], boxes[n["id"]]) for n in nodes],
        class_="flowchart",
        viewBox=f"0 0 {_WIDTH} {height}",
        role="img",
    )


@lru_cache(maxsize=32)
def _lay_out(nodes: tuple[tuple[str, str, str], ...], margin: int) -> tuple[dict[str, _Box], int]:
    boxes: dict[str, _Box] = {}
    top, middle = 2, 0
    width = _MAIN_WIDTH - margin // 2
    for stage, label, kind in nodes:
        if kind == "exit":
            lines = _wrap(label, _EXIT_WIDTH - 6)
            box = _Box(_WIDTH - _EXIT_WIDTH - 1, middle, _EXIT_WIDTH, lines)
        else:
            box = _Box(margin, 0, width, _wrap(label, width - 18))
            middle = top + box.half
            box = box._replace(middle=middle)
            top = middle + box.half + _GAP
        boxes[stage] = box
    return boxes, max(box.middle + box.half for box in boxes.values()) + 2


def _wrap(label: str, width: int) -> tuple[str, ...]:
    lines: list[str] = []
    for word in label.split():
        if lines and (len(lines[-1]) + 1 + len(word)) * _CHARACTER <= width:
            lines[-1] += " " + word
        else:
            lines.append(word)
    return tuple(lines)


@lru_cache(maxsize=256)
def _node(stage: str, kind: str, is_taken: bool, box: _Box) -> Html:
    left, right, top, bottom = box.left, box.right, box.middle - box.half, box.middle + box.half
    if kind == "decision":
        corners = f"{left + 11},{top} {right - 11},{top} {right},{box.middle} "
        corners += f"{right - 11},{bottom} {left + 11},{bottom} {left},{box.middle}"
        shape = el("polygon", points=corners)
    else:
        rounding = 6 if kind == "step" else 15
        shape = el("rect", x=left, y=top, width=box.width, height=bottom - top, rx=rounding)
    first = box.middle + 4 - (len(box.lines) - 1) * _LINE // 2
    centre = left + box.width // 2
    lines = [el("tspan", f"{t} ", x=centre, y=first + n * _LINE) for n, t in enumerate(box.lines)]
    classes = f"node {kind}{' taken' if is_taken else ''}"
    return el("g", shape, el("text", lines), class_=classes, data_stage=stage)


@lru_cache(maxsize=512)
def _edge(
    kind: str, label: str, entries: int | None, is_taken: bool, start: _Box, end: _Box, lane: int
) -> Html:
    count = None if entries is None else f"{entries:,}"
    arriving = " · ".join(filter(None, (label, count and f"{count} in")))
    if kind == "next":
        x, top, tip = (
            start.left + start.width // 2,
            start.middle + start.half,
            end.middle - end.half,
        )
        line, head = f"M{x} {top}V{tip - 5}", f"M{x} {tip}l-4 -7h8z"
        labels = el("text", arriving, x=x + 9, y=(top + tip) // 2 + 3)
    elif kind == "exit":
        x, y = (start.right + end.left) // 2 - 2, start.middle
        line, head = f"M{start.right} {y}H{end.left - 5}", f"M{end.left} {y}l-7 -4v8z"
        labels = join(
            el("text", label, x=x, y=y - 6),
            count and el("text", f"{count} out", x=x, y=y + 15),
        )
    else:
        x = 2 + _JUMP_LANE * lane
        line = f"M{start.left} {start.middle}H{x}V{end.middle}H{end.left - 5}"
        head = f"M{end.left} {end.middle}l-7 -4v8z"
        labels = el("text", arriving, x=x + 5, y=start.middle + start.half + _GAP // 2 + 3)
    classes = f"edge {kind}{' lit' if is_taken else ''}"
    return el("g", el("path", d=line), el("path", d=head, class_="head"), labels, class_=classes)
