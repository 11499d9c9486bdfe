"""The present case as JSON, as Python and as a shell command."""

import json
import re
from binascii import b2a_base64
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from router.api.result import Result
from router.samples import SAMPLE_FOR_STRATEGY
from view.catalogs import Source
from view.controls import as_state
from view.folds import fold
from view.markup import Html, el, join
from view.question import Question

FILE = "catalog.json"
# Gives a link or a button that downloads a catalog as that file.
Offer = Callable[[Source], Html]
_FLAGS = {"kinds": "type", "paths": "path", "scope": "context-tags"}
_MOST_ROWS = 500
_PLAIN = re.compile(r"[\w./=:,@-]+", re.ASCII)


def panels(question: Question, result: Result, offer: Offer) -> Html:
    """Three folded panels to copy from. One that names a file also offers it."""
    source = question.source

    def needs() -> Html:
        return el("p", "Run it beside ", offer(source), ", which you can download here.")

    is_packaged = source.sample == SAMPLE_FOR_STRATEGY[question.strategy]
    return join(
        _panel("python", "Python", lambda: python_code(question), None if source.sample else needs),
        _panel("shell", "Shell", lambda: shell_command(question), None if is_packaged else needs),
        _panel("record", "JSON record", lambda: _record(result), None),
    )


@lru_cache(maxsize=1)
def inline(source: Source) -> Html:
    """A link that holds the catalog itself, for a page that has no such file."""
    encoded = b2a_base64(json.dumps(source.catalog.to_dict()).encode(), newline=False).decode()
    return el("a", FILE, href=f"data:application/json;base64,{encoded}", download=FILE)


def _panel(name: str, title: str, text: Callable[[], str], note: Callable[[], Html] | None) -> Html:
    def inside() -> Html:
        copy = el("button", "Copy", type="button", data_copy=name, aria_label=f"Copy {title}")
        return join(copy, el("pre", text(), id=name, tabindex=0), note and note())

    return fold(name, title, inside)


def python_code(question: Question) -> str:
    """A script that prints the same result."""
    source, strategy, problem, options, settings = question
    imports = "from router import Router\n"
    chosen = f"strategy={strategy!r}{_keywords(settings)}"
    made = f"Router.load({FILE!r}, {chosen})"
    if source.sample:
        imports += "from router.samples import sample_catalog\n"
        made = f"Router(sample_catalog({source.sample!r}), {chosen})"
    asked = f"router.route({problem!r}{_keywords(options)})"
    return f"{imports}\nrouter = {made}\nresult = {asked}\nprint(result)"


def shell_command(question: Question) -> str:
    """A command that prints the same result."""
    source, strategy, problem, options, settings = question
    words = ["knowledge-router", "route", *(_flag("problem", problem)), "--strategy", strategy]
    if source.sample != SAMPLE_FOR_STRATEGY[strategy]:
        words += _flag("catalog", FILE)
    for name, value in options.items():
        if name == "include_notes":
            words += [] if value else ["--no-notes"]
        else:
            for item in value if isinstance(value, list) else [value]:
                words += _flag(_FLAGS.get(name, name), as_state(item))
    for name, value in settings.items():
        words += _flag("set", f"{name}={as_state(value)}")
    return " ".join(words)


def _flag(name: str, value: str) -> list[str]:
    quoted = value if _PLAIN.fullmatch(value) else "'" + value.replace("'", "'\\''") + "'"
    return [f"--{name}={quoted}"] if value.startswith("-") else [f"--{name}", quoted]


def _keywords(values: dict[str, Any]) -> str:
    return "".join(f", {name}={value!r}" for name, value in values.items())


def _record(result: Result) -> str:
    if len(result.rows) > _MOST_ROWS:
        return f"Set a limit of {_MOST_ROWS} or less to see the record here."
    return json.dumps(result.to_dict(), indent=2, ensure_ascii=False)
