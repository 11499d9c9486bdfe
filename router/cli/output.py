"""Printing, and the exit codes."""

import codecs
import io
import json
import os
import re
import sys
from typing import TextIO

from router.basics.errors import RouterError
from router.text.display import printable

OK = 0
FAILED = 1
BAD_INPUT = 2

_PLAIN_DRAWING = dict(zip("█▓▒░▚▞├└│─…·", "#=+-%*|`|-~-", strict=True))
_UNSAFE_IN_JSON = "[\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


class OutputError(RouterError):
    """Standard output cannot be written."""


def prepare_streams() -> None:
    """Make every stream safe to print to, whatever its encoding."""
    codecs.register_error("plain-drawing", _plain_or_escaped)
    if sys.stderr is None:
        sys.stderr = io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plain-drawing")


def emit(text: str) -> None:
    """Print text for a person, in the terminal's encoding and safe for it."""
    _write(printable(text) + "\n")


def emit_document(text: str) -> None:
    """Print text for a program or a model, such as Markdown: UTF-8 whatever the locale."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    emit(text)


def emit_json(data: object) -> None:
    """Print JSON, as UTF-8."""
    text = json.dumps(data, indent=2, ensure_ascii=False)
    emit_document(re.sub(_UNSAFE_IN_JSON, lambda found: f"\\u{ord(found[0]):04x}", text))


def warn(text: str) -> None:
    """Print to standard error. If that fails there is nowhere left to say so."""
    try:
        print(printable(text), file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr)


def flush() -> None:
    """Write out what others have printed, while a failure can still decide the exit code."""
    if sys.stdout is not None:
        _write("")
    try:
        sys.stderr.flush()
    except OSError:
        _discard(sys.stderr)


def _write(text: str) -> None:
    if sys.stdout is None:
        raise OutputError("standard output is closed")
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        _discard(sys.stdout)
        # A reader such as `head` has what it wanted, and the command's verdict still stands.
        if not isinstance(error, BrokenPipeError):
            raise OutputError(f"standard output cannot be written ({error.strerror})") from None


def _discard(stream: TextIO) -> None:
    """Send the rest to nowhere, or Python's last flush would fail and change the exit code."""
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


def _plain_or_escaped(error: UnicodeError) -> tuple[str, int]:
    """Stand-ins for just the characters that the stream's encoding lacks."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    lacking = error.object[error.start : error.end]
    return "".join(_PLAIN_DRAWING.get(one) or ascii(one)[1:-1] for one in lacking), error.end
