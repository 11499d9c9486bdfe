"""The `uninstall` command, and what it shares with `install`."""

import argparse
import difflib

from router.agent import installation
from router.agent.settings_file import SettingsFile
from router.cli.output import OK, emit, emit_json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("host", type=_host_name, choices=installation.TARGETS, help="the agent")
    add("--user", action="store_true", help="for all of this user's projects, not just this one")
    add("--dry-run", action="store_true", help="show the change, and write nothing")


def run(arguments: argparse.Namespace) -> int:
    file = installation.settings_for(arguments.host, arguments.user)
    text = installation.without_router(file, arguments.host)
    if text != file.text and not arguments.dry_run:
        file.replace(text)
    done = "Removed from" if text != file.text else "Nothing to remove from"
    report(arguments, file, text, [f"{done} {file.path}"])
    return OK


def report(arguments: argparse.Namespace, file: SettingsFile, text: str, lines: list[str]) -> None:
    """Say what was done or, on a dry run, show what would be."""
    before, after = file.text.splitlines(), text.splitlines()
    diff = "\n".join(difflib.unified_diff(before, after, file.path, file.path, lineterm=""))
    if arguments.dry_run:
        lines = [diff, "Nothing was written."] if diff else [f"{file.path} would not change."]
    if arguments.json:
        status = "unchanged" if not diff else "dry_run" if arguments.dry_run else "changed"
        emit_json({"status": status, "path": file.path, "diff": diff, "message": "\n".join(lines)})
    else:
        emit("\n".join(lines))


def _host_name(text: str) -> str:
    """Also takes the product's full name, such as claude-code or gemini-cli."""
    return text.lower().replace(" ", "-").removesuffix("-code").removesuffix("-cli")
