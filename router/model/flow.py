"""Flowcharts as data. A strategy declares its stages; a run records the steps that it took."""

from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

Detail = Mapping[str, Any]
LazyDetail = Detail | Callable[[], Detail]


class Step(NamedTuple):
    """One line of a trace.

    In `detail`, `in` counts the entries that arrived, `out` those that went on and `left` those
    that took the stage's exit.
    """

    stage: str
    outcome: str
    detail: Detail


class Exit(NamedTuple):
    """A way out beside a stage. `fates` are the `why_not` stages of entries that end here."""

    id: str
    label: str
    when: str = ""
    fates: tuple[str, ...] = ()


class Jump(NamedTuple):
    """An edge that skips ahead to a later stage."""

    to: str
    when: str = ""


class Stage(NamedTuple):
    """A node on the main line, joined to the next by an edge labelled `onward`.

    A label that ends in "?" is a decision. An `optional` stage is drawn only when it acted.
    """

    id: str
    label: str
    onward: str = ""
    exit: Exit | None = None
    jump: Jump | None = None
    optional: bool = False


class Flow:
    """A main line of stages, with side exits and forward jumps."""

    def __init__(self, *stages: Stage) -> None:
        self.stages = stages
        self._by_id = {stage.id: stage for stage in stages}

    def trace(self, recorded: Iterable[tuple[str, str, LazyDetail]]) -> list[Step]:
        """Recorded steps with their details worked out, and a step for each exit taken."""
        steps = []
        for stage, outcome, lazy in recorded:
            detail = lazy() if callable(lazy) else lazy
            steps.append(Step(stage, outcome, detail))
            exit = self._by_id[stage].exit
            if exit and (outcome == exit.id or detail.get("left")):
                counts = {"in": detail["left"]} if "left" in detail else {}
                steps.append(Step(exit.id, "reached", counts))
        return steps

    def path(self, trace: Iterable[Step], fate: str) -> list[str]:
        """The nodes that an entry with this fate passed, ending where it came to rest."""
        steps = [step.stage for step in trace]
        passed: list[str] = []
        for stage in (self._by_id[name] for name in steps if name in self._by_id):
            passed.append(stage.id)
            if stage.exit and fate in stage.exit.fates and stage.exit.id in steps:
                return [*passed, stage.exit.id]
        return passed

    def chart(self, trace: Iterable[Step] | None = None) -> dict[str, list[dict[str, Any]]]:
        """Nodes and edges to draw: all of them, or as lit and counted by a trace."""
        details = {step.stage: step.detail for step in trace or ()}
        drawn = [s for s in self.stages if trace is None or not s.optional or s.id in details]
        taken = [name for name in details if name in self._by_id]
        went_to = dict(pairwise(taken))
        nodes, edges = [], []

        def add_edge(source: str, target: str, kind: str, label: str) -> None:
            is_exit = kind == "exit"
            lit = target in details if is_exit else went_to.get(source) == target
            count = details[source].get("left" if is_exit else "out") if lit else None
            edges.append(
                {"from": source, "to": target, "kind": kind, "label": label}
                | {"taken": lit, "count": count}
            )

        for stage, following in zip(drawn, [*drawn[1:], None], strict=True):
            kind = "decision" if stage.label.endswith("?") else "step" if following else "result"
            nodes.append({"id": stage.id, "label": stage.label, "kind": kind})
            if stage.exit:
                nodes.append({"id": stage.exit.id, "label": stage.exit.label, "kind": "exit"})
                add_edge(stage.id, stage.exit.id, "exit", stage.exit.when)
            if following:
                add_edge(stage.id, following.id, "next", stage.onward)
            if stage.jump:
                add_edge(stage.id, self._landing(stage.jump, drawn), "jump", stage.jump.when)
        return {"nodes": [n | {"taken": n["id"] in details} for n in nodes], "edges": edges}

    def _landing(self, jump: Jump, drawn: list[Stage]) -> str:
        """The jump's target, or the first drawn stage after it when it is not drawn."""
        later = self.stages[self.stages.index(self._by_id[jump.to]) :]
        return next(stage.id for stage in later if stage in drawn)
