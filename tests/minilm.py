"""The manual's recipe for `embed`, run as it is printed."""

import contextlib
import io
import os
import re

from tests.support import ROOT


def run_recipe():
    """The names that it defines, and what it prints. The model is kept in the project's cache."""
    os.environ.setdefault("HF_HOME", str(ROOT / ".cache" / "huggingface"))
    page = (ROOT / "site" / "pages" / "weighted.md").read_text("utf-8")
    code = re.search(r"## Your own model.*?```python\n(.*?)```", page, re.DOTALL)[1]
    names = {}
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(code, names)
    return names, printed.getvalue()
