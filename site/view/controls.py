"""Form controls as data: each draws itself, and reads its own value back from the page's state."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from view import State
from view.markup import Html, el, text_area


class Control(NamedTuple):
    """Make one with `text`, `lines`, `number`, `slider`, `checkbox` or `choice`."""

    kind: str
    name: str
    label: str
    default: Any
    options: Mapping[str, str] = {}
    attributes: Mapping[str, object] = {}

    def read(self, state: State) -> Any:
        """The value as its own type. A number that is none stays text, for the router to refuse."""
        written = state.get(self.name)
        if written is None or self.kind in ("text", "lines", "select"):
            return self.default if written is None else written
        if self.kind == "checkbox":
            return written == "true"
        return from_json(written) if written.strip() else self.default

    def implying(self, name: str, values: Mapping[str, str]) -> "Control":
        """This control, made to set another too: to `values[own value]`, where there is one."""
        implied = json.dumps([(own, {name: value}) for own, value in values.items()])
        return self._replace(attributes={**self.attributes, "data-implies": implied})

    def draw(self, state: State, prefix: str) -> Html:
        """The control with its label. `prefix` keeps ids apart within a page."""
        default = as_state(self.default)
        value, id_ = state.get(self.name, default), f"{prefix}-{self.name.replace(' ', '-')}"
        shared = {"id": id_, "name": self.name, "data-default": default, **self.attributes}
        # The page's address restores the controls; the browser's own memory would contradict it.
        shared["autocomplete"] = "off"
        parts = [el("label", self.label, for_=id_)]
        if self.kind == "select":
            options = {**self.options, value: self.options.get(value, value)}.items()
            drawn = [el("option", text, value=key, selected=key == value) for key, text in options]
            parts.append(el("select", drawn, **shared))
        elif self.kind == "lines":
            parts.append(text_area(value, **shared))
        elif self.kind == "checkbox":
            parts.insert(0, el("input", type="checkbox", checked=value == "true", **shared))
        else:
            hints = f"{id_}-hints" if self.options else None
            parts.append(el("input", type=self.kind, value=value, list=hints, **shared))
            if hints:
                parts.append(
                    el("datalist", [el("option", value=v) for v in self.options], id=hints)
                )
            if self.kind == "range":
                parts.append(el("span", value, data_echo=self.name, aria_hidden="true"))
        return el("div", parts, class_=f"control is-{self.kind}", data_key=self.name)


def text(
    name: str, label: str, default: str = "", hints: Iterable[str] = (), placeholder: str = ""
) -> Control:
    """A line of text, with suggestions."""
    attributes = {"placeholder": placeholder or None, "spellcheck": "false"}
    return Control("text", name, label, default, {hint: hint for hint in hints}, attributes)


def lines(name: str, label: str, default: str = "", rows: int = 4) -> Control:
    """Several lines of text."""
    return Control("lines", name, label, default, attributes={"rows": rows, "spellcheck": "false"})


def number(name: str, label: str, default: float | None = None, **attributes: object) -> Control:
    """A box for a number."""
    return Control("number", name, label, default, attributes={"min": 0} | attributes)


def slider(
    name: str, label: str, default: float, low: float, high: float, step: float = 1
) -> Control:
    """A slider that shows its value."""
    return Control("range", name, label, default, {}, {"min": low, "max": high, "step": step})


def checkbox(name: str, label: str, default: bool = False) -> Control:
    """On or off."""
    return Control("checkbox", name, label, default)


def choice(
    name: str, label: str, options: Iterable[str] | Mapping[str, str], default: str | None = None
) -> Control:
    """One of some values, or of `{value: label}`. The default is the first."""
    labelled = dict(options) if isinstance(options, Mapping) else {key: key for key in options}
    return Control("select", name, label, default or next(iter(labelled)), labelled)


def set_button(label: object, changes: Mapping[str, Any], **attributes: object) -> Html:
    """A button that sets some controls when pressed."""
    written = json.dumps({name: as_state(value) for name, value in changes.items()})
    return el("button", label, type="button", data_set=written, **{"class_": "chip"} | attributes)


def as_state(value: object) -> str:
    """A value as a control holds it."""
    return value if isinstance(value, str) else "" if value is None else json.dumps(value)


def from_json(written: str) -> Any:
    """What was typed, as a number or JSON data if it is one, else unchanged."""
    for parse in (int, float, json.loads):
        try:
            return parse(written)
        except (ValueError, RecursionError):
            continue
    return written
