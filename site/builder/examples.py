"""The manual's examples are run, and must print what the page shows.

A `python` block runs, and an `output` block right after it is what it prints. In a `console`
block, lines that start with `$ ` are commands and the rest is their output. `...` in output
stands for any text. A comment on the line above a block changes it: `<!-- file: NAME -->` saves
the block in the page's scratch folder, and `<!-- not run -->` leaves it alone.

On the site, a `python` block can also be edited and run, if the sandbox has what it imports.
"""

import contextlib
import doctest
import io
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any
from unittest.mock import patch

from builder import ROOT, BuildError
from builder.sandbox import can_run

_BLOCK = re.compile(
    r"^(?:<!-- (?:file: (?P<file>\S+)|(?P<skip>not run)) -->\n+)?"
    r"(?P<fence>`{3,})(?P<language>\w*)\n(?P<code>.*?)^(?P=fence)$"
    r"(?:\n+```output\n(?P<output>.*?)^```$)?",
    re.MULTILINE | re.DOTALL,
)
_COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
# Settings that would lead a command out of the scratch home folder.
_OWN_FOLDERS = ("XDG_", "APPDATA", "LOCALAPPDATA", "CLAUDE_", "CODEX_", "GEMINI_")
_READABLE_FOLDERS = ("fixtures", "router/samples")


def check_examples(page: Path, update: bool = False) -> None:
    """Run a page's examples in order. With `update`, write what they print into the page."""
    text = page.read_text("utf-8")
    stale = [
        (start, end, printed)
        for start, end, printed in _outputs(text, page)
        if not _agree(text[start:end], printed)
    ]
    if stale and not update:
        start, end, printed = stale[0]
        raise BuildError(
            f"{_place(page, text, start)}: the page shows\n{text[start:end]}"
            f"but the example prints\n{printed}If that is right, build with --update-examples."
        )
    for start, end, printed in reversed(stale):
        text = text[:start] + _tidy(printed) + text[end:]
    if stale:
        page.write_text(text, "utf-8")


def with_cells(text: str) -> str:
    """A page's Markdown, with an element around each example that a browser can run."""
    files: dict[str, str] = {}
    can_go_on = True

    def wrap(block: re.Match[str]) -> str:
        nonlocal can_go_on
        if block["file"]:
            files[block["file"]] = block["code"]
        elif block["language"] == "python" and not block["skip"]:
            # An example may use the names of any above it.
            can_go_on = can_go_on and can_run(block["code"])
            if can_go_on:
                opening = f'<div class="cell" data-example="{escape(json.dumps(files))}" markdown>'
                return f"{opening}\n\n{block[0]}\n\n</div>"
        return block[0]

    return _BLOCK.sub(wrap, text)


def _outputs(text: str, page: Path) -> Iterator[tuple[int, int, str]]:
    """Where each shown output stands in the text, and what was really printed."""
    namespace: dict[str, Any] = {"__name__": "__main__"}
    blocks = [
        block
        for block in _BLOCK.finditer(text)
        if block["file"] or (block["language"] in ("python", "console") and not block["skip"])
    ]
    with _scratch_folder() if blocks else contextlib.nullcontext():
        for block in blocks:
            if block["file"]:
                Path(block["file"]).parent.mkdir(parents=True, exist_ok=True)
                Path(block["file"]).write_text(block["code"], "utf-8")
            elif block["language"] == "console":
                yield from _run_commands(text, block, page)
            else:
                printed = _run_python(block["code"], namespace, _place(page, text, block.start()))
                if block["output"] is not None:
                    yield *block.span("output"), printed


def _run_python(code: str, namespace: dict[str, Any], place: str) -> str:
    printed = io.StringIO()
    try:
        with contextlib.redirect_stdout(printed):
            exec(compile(code, "<example>", "exec"), namespace)
    except Exception:
        raise BuildError(f"{place}: the example fails\n{traceback.format_exc(-3)}") from None
    return printed.getvalue()


def _run_commands(text: str, block: re.Match[str], page: Path) -> Iterator[tuple[int, int, str]]:
    shell = shutil.which("sh")
    if not shell:
        print(f"{_place(page, text, block.start())}: not checked, as there is no `sh` to run it")
        return
    python = shlex.quote(sys.executable)
    settings = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1", "COLUMNS": "80"}
    status = 0
    for command in _COMMAND.finditer(text, *block.span("code")):
        # The last status is restored so that an example can show `echo $?`.
        script = f'python() {{ {python} "$@"; }}\nalias knowledge-router="python -m router"\n'
        script += f"alias python3=python\n(exit {status})\n{command[1]}"
        done = subprocess.run(
            [shell, "-c", script],
            env=settings,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        status = done.returncode
        if status > 2 or "Traceback (most recent call last)" in done.stdout:
            place = _place(page, text, command.start())
            raise BuildError(f"{place}: the command fails\n{done.stdout}")
        yield *command.span(2), done.stdout


@contextlib.contextmanager
def _scratch_folder() -> Iterator[None]:
    """A working folder and a home folder, so that no example touches the builder's own."""
    before = os.getcwd()
    with (
        tempfile.TemporaryDirectory() as folder,
        tempfile.TemporaryDirectory() as home,
        patch.dict(os.environ, HOME=home, USERPROFILE=home),
    ):
        for name in [name for name in os.environ if name.startswith(_OWN_FOLDERS)]:
            del os.environ[name]
        for name in _READABLE_FOLDERS:
            shutil.copytree(ROOT / name, Path(folder, name), ignore=shutil.ignore_patterns("__*"))
        os.chdir(folder)
        try:
            yield
        finally:
            os.chdir(before)


def _agree(shown: str, printed: str) -> bool:
    return doctest.OutputChecker().check_output(_tidy(shown), _tidy(printed), doctest.ELLIPSIS)


def _tidy(output: str) -> str:
    return "".join(line.rstrip() + "\n" for line in output.rstrip().splitlines())


def _place(page: Path, text: str, offset: int) -> str:
    line = text.count("\n", 0, offset) + 1
    return f"{page}, line {line}"
