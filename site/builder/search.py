"""The manual's search index, made by Pagefind."""

import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from builder import BuildError
from builder.assets import Assets, by_content

# Pagefind's ready-made interfaces; the site has its own box.
_UNUSED = ("-ui.", "pagefind-highlight.")
# A live figure's text is one answer among many, and a heading's place is enough to find it.
_NOT_TEXT = "figure.live, .bench, .overview, [data-initial], #cases"


def search_index(bodies: Mapping[str, str]) -> Assets:
    """`pagefind.js` with its index, for the HTML bodies of pages by address."""
    with tempfile.TemporaryDirectory() as folder:
        pages, out = Path(folder, "pages"), Path(folder, "out")
        for url, body in bodies.items():
            (pages / url).parent.mkdir(parents=True, exist_ok=True)
            (pages / url).write_text(f'<html lang="en"><body>{body}</body></html>', "utf-8")
        options = ["--site", "pages", "--output-path", "out", "--exclude-selectors", _NOT_TEXT]
        done = subprocess.run(
            [sys.executable, "-m", "pagefind_bin", *options],
            cwd=folder,
            capture_output=True,
            encoding="utf-8",
        )
        if done.returncode:
            raise BuildError(f"Pagefind failed:\n{done.stderr}")
        kept = (p for p in out.rglob("*") if p.is_file() and not any(u in p.name for u in _UNUSED))
        return by_content("search", {p.relative_to(out).as_posix(): p.read_bytes() for p in kept})
