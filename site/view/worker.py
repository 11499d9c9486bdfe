"""The Python side of the worker: calls a view by name, and says when a pack must be fetched."""

import json
import os
import sys
from importlib import import_module
from typing import Any

from view import ROOT

# Files that stand empty until their pack is fetched, each with that pack's address.
_deferred: dict[str, str] = {}


class NotFetched(BaseException):
    """A deferred file was opened. No `except Exception` on the way can mistake it for a fault."""


def defer(packs: str) -> None:
    """Watch for the opening of files that are not here yet: JSON of `{address: [path]}`."""
    for address, paths in json.loads(packs).items():
        _deferred.update({os.path.join(ROOT, path): address for path in paths})
    sys.addaudithook(_watch)


def fetched(address: str) -> None:
    """A pack has been written to its files."""
    for path in [path for path, pack in _deferred.items() if pack == address]:
        del _deferred[path]


def call(name: str, arguments: str) -> str:
    """JSON of `{"value": ...}`, or of `{"needs": address}` if the call must be made again."""
    module, _, function = name.rpartition(".")
    try:
        value = getattr(import_module(f"view.{module}"), function)(*json.loads(arguments))
    except NotFetched as missing:
        return json.dumps({"needs": missing.args[0]})
    return json.dumps({"value": value})


def has(module: str) -> bool:
    """Whether a module can be imported here, where the standard library is cut."""
    try:
        return bool(import_module(module))
    except ImportError:
        return False


def _watch(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open" and not isinstance(arguments[0], int):
        address = _deferred.get(os.path.abspath(arguments[0]))
        if address:
            raise NotFetched(address)
