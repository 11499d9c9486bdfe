"""The `uninstall` command, and what it shares with `install`."""

import argparse
import difflib
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from router.agent.installing.installation import Installation
from router.agent.installing.server_entry import TARGETS
from router.agent.installing.settings_file import SettingsFile
from router.basics.errors import RouterError
from router.cli.output import OK, emit, emit_json
from router.cli.sources import host_name


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("host", type=host_name, choices=TARGETS, help="the agent")
    add("--user", action="store_true", help="for all of this user's projects, not just this one")
    add("--dry-run", action="store_true", help="show the change, and write nothing")


def run(arguments: argparse.Namespace) -> int:
    host = arguments.host
    installation = Installation(host, None) if arguments.user else Installation.nearest(host)
    installation.uninstall()
    with saved(installation, arguments.dry_run) as changed:
        lines = [f"Removed from {file.path}" for file in changed]
    nothing = f"Nothing to remove from {' or '.join(file.path for file in installation.files)}"
    report(arguments, installation, lines or [nothing])
    return OK


@contextmanager
def saved(installation: Installation, is_dry_run: bool) -> Iterator[list[SettingsFile]]:
    """Write the files that change, and put them all back if that or what follows fails."""
    changed = [file for file in installation.files if file.is_changed]
    written: list[SettingsFile] = []
    try:
        for file in () if is_dry_run else changed:
            written.append(file)
            file.save()
        yield changed
    except BaseException:
        for file in reversed(written):
            with suppress(RouterError):
                file.restore()
        raise


def report(arguments: argparse.Namespace, installation: Installation, lines: list[str]) -> None:
    """Say what was done or, on a dry run, show what would be."""
    changed = [file for file in installation.files if file.is_changed]
    diff = "\n".join(line for file in changed for line in _diff(file))
    if arguments.dry_run:
        lines = [diff, "Nothing was written."] if changed else ["No file would change."]
    message = "\n".join([*lines, *installation.notes])
    if arguments.json:
        status = "unchanged" if not changed else "dry_run" if arguments.dry_run else "changed"
        path = installation.files[0].path
        paths = [file.path for file in changed]
        emit_json(
            {"status": status, "path": path, "changed": paths, "diff": diff, "message": message}
        )
    else:
        emit(message)


def _diff(file: SettingsFile) -> Iterator[str]:
    before, after = ((text or "").splitlines() for text in (file.original, file.content))
    return difflib.unified_diff(before, after, file.path, file.path, lineterm="")
