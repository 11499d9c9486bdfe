"""Between a page's controls and a call of `Router.route`, in both directions."""

from collections.abc import Mapping
from dataclasses import Field, fields
from functools import lru_cache
from typing import Any, NamedTuple

from router import Router
from router.api.result import Result
from router.catalog.entry import Entry
from router.catalog.parts import SCOPE_KEYS
from router.model.query import CONTEXT_KEYS, OPTION_NAMES
from view import State
from view.catalogs import Source
from view.controls import Control, as_state, checkbox, choice, from_json, number, text
from view.markup import Html, el, join

_LISTS = ("kinds", "paths")
_GROUPS = ("scope", "context")
_FILTERS = ("domain", "cluster", "limit", "include_notes")
# The controls in plain sight; the others are folded away. "scope" is each key that is in use.
_IN_SIGHT = {
    "scoped": ("scope", "limit"),
    "rules": ("paths", "budget"),
    "tree": ("limit",),
    "depth": ("now", "limit"),
}


class Question(NamedTuple):
    """One call of `route`. Options and settings hold only what differs from the defaults."""

    source: Source
    strategy: str
    problem: str
    options: dict[str, Any]
    settings: dict[str, Any]

    @property
    def router(self) -> Router:
        return self.source.router(self.strategy, **self.settings)

    def ask(self) -> Result:
        return self.router.route(self.problem, **self.options)


def question_of(state: State, source: Source, strategy: str) -> Question:
    """What the controls ask."""
    options: dict[str, Any] = {}
    settings: dict[str, Any] = {}
    for name, written in state.items():
        group, _, key = name.partition(".")
        if not written.strip():
            continue
        if group == "set":
            settings[key] = from_json(written)
        elif group in _GROUPS:
            options.setdefault(group, {})[key] = written
        elif name in _LISTS:
            options[name] = [item.strip() for item in written.split(",") if item.strip()]
        elif name in OPTION_NAMES:
            options[name] = written if name in ("domain", "cluster", "now") else from_json(written)
    return Question(source, strategy, state.get("problem", ""), options, settings)


def state_of(case: Mapping[str, Any]) -> State:
    """The controls that ask what a fixture or an example does. Settings are under `settings`."""
    state = {key: case[key] for key in ("strategy", "problem") if key in case}
    for name in OPTION_NAMES:
        value = case.get(name)
        if name in _GROUPS:
            state |= {f"{name}.{key}": _listed(item, " ") for key, item in (value or {}).items()}
        elif value is not None and value is not True:
            state[name] = _listed(value, ", ")
    return state | {f"set.{key}": as_state(v) for key, v in (case.get("settings") or {}).items()}


def scope_of(entry: Entry) -> State:
    """The controls that let a query see an entry."""
    return state_of({"scope": entry.scope})


def _listed(value: object, separator: str) -> str:
    return separator.join(value) if isinstance(value, (list, tuple)) else as_state(value)


def draw_controls(state: State, source: Source, strategy: str) -> Html:
    """A control for every option and setting."""
    asked = (name for name in state if name not in ("problem", "entry"))
    return _draw(tuple((name, state[name]) for name in asked), source, strategy)


@lru_cache(maxsize=1)
def _draw(items: tuple[tuple[str, str], ...], source: Source, strategy: str) -> Html:
    state = dict(items)
    # A setting that is None by default takes a Python object, which no control can give.
    declared = fields(source.router(strategy).settings)
    settings = [_setting(field) for field in declared if field.default is not None]
    wanted = _IN_SIGHT.get(strategy, _FILTERS)
    names = {*wanted, *(f"scope.{key}" for key in source.scopes if "scope" in wanted)}
    options = _options(source)
    folded = [control for control in options if control.name not in names]
    in_use = [control.label for control in (*folded, *settings) if state.get(control.name)]

    def group(legend: str, controls: list[Control]) -> Html | None:
        drawn = el("div", [control.draw(state, "option") for control in controls], class_="fields")
        return el("fieldset", el("legend", legend), drawn) if controls else None

    return join(
        [control.draw(state, "option") for control in options if control.name in names],
        el(
            "details",
            el("summary", "More options", in_use and el("b", f" ({', '.join(in_use)})")),
            group("Query", folded),
            group(f"Settings of {strategy}", settings),
            class_="more",
            data_key="more",
        ),
    )


def _options(source: Source) -> list[Control]:
    scopes = {key: source.scopes.get(key, []) for key in (*SCOPE_KEYS, *source.scopes)}
    boxes = {key: text(f"scope.{key}", key, hints=values) for key, values in scopes.items()}
    if source.databases:
        boxes["asset_id"] = boxes["asset_id"].implying("scope.db_type", source.databases)
    return [
        *(
            choice(facet, facet.title(), {"": "any"} | {v: v for v in source.facets[facet]})
            for facet in ("domain", "cluster")
        ),
        *boxes.values(),
        text("kinds", "Kinds", hints=source.facets["kind"], placeholder="any"),
        text("paths", "Paths", placeholder="src/app.py, README.md"),
        number("budget", "Token budget", placeholder="none"),
        text("now", "Now", placeholder="YYYY-MM-DD"),
        number("limit", "Limit", placeholder="auto"),
        checkbox("include_notes", "Notes", True),
        *(text(f"context.{key}", key) for key in CONTEXT_KEYS),
    ]


def _setting(field: Field[Any]) -> Control:
    name, label, default = f"set.{field.name}", field.name, field.default
    if field.metadata.get("choices"):
        return choice(name, label, field.metadata["choices"], str(default))
    if isinstance(default, bool):
        return checkbox(name, label, default)
    if isinstance(default, (int, float)):
        return number(name, label, default, step=1 if isinstance(default, int) else "any")
    return text(name, label, placeholder="JSON")
