"""A site for a team's own catalog."""

import json
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from builder import BuildError
from builder.output import earlier_files, write_site
from builder.packs import engine
from builder.rendering import render_page, static_files
from router import Catalog, Router, RouterError
from router.catalog.entry import Entry
from router.catalog.loading import fault_lines, survey, usable
from router.catalog.sources import Sources
from router.text.display import counted, printable
from view import team
from view.catalogs import Source
from view.examples import STRATEGY_BLURBS
from view.export import FILE
from view.holdings import problem_for

_NAMED_IN_A_WARNING = 10
_SHOWN_APART = ("slug", "display_name", "description", "body")


def build_team_site(
    paths: Sequence[str], out: Path, strategy: str | None = None, unscoped_only: bool = False
) -> None:
    """A router over the catalog, a list of its entries, and a page for each."""
    if FILE not in earlier_files(out) and (out / FILE).exists():
        raise BuildError(f"the build would replace {out / FILE}, which it did not make; move it")
    # Whole paths, so that the folders above a source can be told from it however it was named.
    paths = [os.path.abspath(os.path.expanduser(path)) for path in paths]
    # The site may lie inside a source, and its last catalog must not be read back in.
    itself = re.sub(r"[][*{}]", "?", Path(os.path.abspath(out)).as_posix())
    try:
        loaded = usable(survey(Sources.of(paths, exclude=itself)))
        strategy = Router(loaded, strategy).strategy
    except RouterError as error:
        raise BuildError(printable(str(error))) from None
    for line in fault_lines(loaded.notices):
        _warn(line)
    catalog = _to_publish(loaded, paths, strategy, unscoped_only)

    published = json.dumps(catalog.to_dict()).encode()
    python = engine(published)
    shared = {"catalog": catalog, "entry_url": team.entry_page, "scripts": [], "styles": []}
    shared["build"] = python.manifest + static_files().folder
    state = {"strategy": strategy, "problem": _first_problem(catalog), "limit": "10"}
    slots = team.render(state, source=Source(catalog))
    front = {"state": state, "slots": slots, "blurbs": STRATEGY_BLURBS, "manifest": python.manifest}
    files = static_files().files | render_page("team/index.html", "index.html", **shared, **front)
    files |= render_page("team/entries.html", "entries.html", **shared)
    for entry in catalog:
        own = {"entry": entry, "fields": _fields(entry), "state": team.routed_state(entry)}
        files |= render_page("team/entry.html", team.entry_page(entry.slug), **own, **shared)
    write_site(out, files | python.files | {FILE: published})


def _to_publish(
    loaded: Catalog, paths: Sequence[str], strategy: str, unscoped_only: bool
) -> Catalog:
    """Scope binds routing, not readers: whoever can open the site can read all that is in it."""
    scoped = [entry.slug for entry in loaded if entry.scope]
    if scoped and not unscoped_only:
        names = ", ".join(scoped[:_NAMED_IN_A_WARNING])
        _warn(
            f"warning: this site will publish {counted(len(scoped), 'entry', 'entries')} with a "
            f"scope, in full, to anyone who can open it (such as {names}). "
            "--unscoped-only leaves scoped entries out."
        )
    # The folders above a source say where it was built, which is nobody's business.
    above = [os.path.dirname(os.path.abspath(path)).replace(os.sep, "/") + "/" for path in paths]
    entries = [_relocated(e, above) for e in loaded if not (unscoped_only and e.scope)]
    if not entries:
        raise BuildError("every entry is scoped, so --unscoped-only leaves nothing to publish")
    return Catalog(entries, strategy=strategy, synonyms=loaded.synonyms)


def _relocated(entry: Entry, folders: list[str]) -> Entry | dict[str, Any]:
    folder = next((folder for folder in folders if entry.path.startswith(folder)), None)
    return entry.to_dict() | {"path": entry.path.removeprefix(folder)} if folder else entry


def _first_problem(catalog: Catalog) -> str:
    """Something to show a result for: what the first open entry says that it solves."""
    entries = (entry for entry in catalog if entry.enabled and not entry.scope and not entry.pinned)
    return next(map(problem_for, entries), "")


def _fields(entry: Entry) -> dict[str, Any]:
    return {
        name: value
        for name, value in entry.source.items()
        if name not in _SHOWN_APART and value not in (None, "", [], {})
    }


def _warn(line: str) -> None:
    print(printable(line), file=sys.stderr, flush=True)
