"""HTML that is safe by construction: whatever is not `Html` is escaped."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from types import GeneratorType

_VOID = frozenset(("br", "hr", "input"))


class Html(str):
    """Markup. Build it with `el` and `join`, never from users' text."""

    __slots__ = ()


def el(tag: str, *children: object, **attributes: object) -> Html:
    """An element: `el("p", "Hello", class_="note", data_slug=slug)`.

    Children are text, numbers, `Html`, or lists and generators of them. A child or attribute that
    is None or False is left out, and an attribute that is True stands bare.
    """
    opening = tag
    for name, value in attributes.items():
        if value is not None and value is not False:
            opening += _attribute(name, value if value is True else str(value))
    if tag in _VOID:
        return Html(f"<{opening}>")
    return Html(f"<{opening}>{_flatten(children)}</{tag}>")


def join(*children: object) -> Html:
    """Children side by side, with no element around them."""
    return Html(_flatten(children))


def marked(text: str, spans: Iterable[Sequence[int]]) -> Html:
    """Text with spans of code points highlighted."""
    parts, done = [], 0
    for start, end in sorted(spans, key=tuple):
        if end > done:
            parts += [text[done:start], el("mark", text[max(start, done) : end])]
            done = end
    return join(parts, text[done:])


def table(headings: Sequence[object], rows: Iterable[Sequence[object]], class_: str = "") -> Html:
    """A table that scrolls sideways on a narrow screen."""
    head = el("thead", el("tr", [el("th", cell, scope="col") for cell in headings]))
    body = el("tbody", [el("tr", [el("td", cell) for cell in row]) for row in rows])
    return el("div", el("table", head, body, class_=class_ or None), class_="scrolls", tabindex=0)


def escape(text: str) -> str:
    """Text that is safe between tags and within double quotes."""
    return _escape(text).replace('"', "&quot;")


def text_area(text: str, **attributes: object) -> Html:
    """A box of text. HTML drops its first line break, so one is given for it to drop."""
    return el("textarea", "\n", text, **attributes)


def error_message(error: object) -> Html:
    """Bad input, said where the answer would have been."""
    return el("p", str(error), class_="notice error", role="alert", data_error=True)


@lru_cache(maxsize=4096)
def _attribute(name: str, value: str | bool) -> str:
    spelled = " " + name.rstrip("_").replace("_", "-")
    if isinstance(value, bool):
        return spelled
    return f'{spelled}="{escape(value)}"'


def _flatten(children: Iterable[object]) -> str:
    text = ""
    for child in children:
        if type(child) is Html:
            text += child
        elif isinstance(child, (list, tuple, GeneratorType)):
            text += _flatten(child)
        elif child is not None and child is not False:
            text += _escape(str(child))
    return text


def _escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
