"""Runs a visitor's code. In a browser it lives in the sandbox: see static/sandbox.js."""

import contextlib
import io
import json
import linecache
import os
import sys
import traceback
from importlib import import_module
from pathlib import Path
from typing import Any

_HERE = Path(__file__).resolve().parent


def call(name: str, arguments: str) -> str:
    """JSON of a function's `{"value": ...}`, or of `{"error": traceback}`."""
    module, _, function = name.rpartition(".")
    folder, streams = os.getcwd(), (sys.stdout, sys.stderr)
    try:
        value = getattr(import_module(module), function)(*json.loads(arguments))
    except BaseException as error:
        return json.dumps({"error": describe(error)})
    finally:
        # What one run does to these must not puzzle the next.
        sys.stdout, sys.stderr = streams
        sys.stdout.flush()
        os.chdir(folder)
    return json.dumps({"value": value})


def run_example(codes: list[str], files: dict[str, str]) -> None:
    """Run the last of a page's examples, after its files are saved and the others have run."""
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, "utf-8")
    namespace: dict[str, Any] = {"__name__": "__main__"}
    for number, code in enumerate(codes[:-1], 1):
        with silence():
            execute(code, f"example {number}", namespace)
    execute(codes[-1], "this example", namespace)


def execute(code: str, name: str, namespace: dict[str, Any]) -> None:
    """Run code under a name, so that a traceback can quote its lines."""
    linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
    exec(compile(code, name, "exec"), namespace)


def silence() -> contextlib.AbstractContextManager[object]:
    return contextlib.redirect_stdout(io.StringIO())


def describe(error: BaseException) -> str:
    """A traceback without the site's own frames."""
    told = traceback.TracebackException.from_exception(error)
    told.stack[:] = [frame for frame in told.stack if _HERE not in Path(frame.filename).parents]
    return "".join(told.format())
