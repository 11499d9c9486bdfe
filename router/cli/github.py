"""Annotations for GitHub Actions."""

import os

_ESCAPED_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_ESCAPED_IN_PROPERTY = _ESCAPED_IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def annotation(level: str, path: str, title: str, message: str) -> str:
    """A workflow command. It finds files by their path from the checkout, the working folder."""
    place = ""
    if os.path.exists(path):
        inner = os.path.abspath(path).removeprefix(os.path.join(os.getcwd(), ""))
        place = f"file={inner.replace(os.sep, '/').translate(_ESCAPED_IN_PROPERTY)},"
    elif path:
        message = f"{path}: {message}"
    return f"::{level} {place}title={title}::{message.translate(_ESCAPED_IN_MESSAGE)}"
