"""The flags that say what to load, and the progress line for long loads."""

from __future__ import annotations

import argparse
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from router.catalog import Catalog
from router.catalog.sources import Sources
from router.cli.output import warn
from router.text.display import counted

if TYPE_CHECKING:
    from router.catalog.joining import Loaded
    from router.catalog.loading import Progress

_QUIET_SECONDS = 0.5
_REDRAW_SECONDS = 0.1
_FILES_NAMED = 3


def add_catalog_argument(
    parser: argparse.ArgumentParser, default: str = "a sample", has_host: bool = True
) -> None:
    add = parser.add_argument
    add(
        "--catalog",
        action="append",
        metavar="PATH",
        help=f"files, folders or patterns, in any supported format; repeats (default: {default})",
    )
    add("--discover", action="store_true", help="add the installed skills, agents and commands")
    if has_host:
        add("--host", type=host_name, metavar="NAME", help="see only what this agent sees")
    add("--exclude", action="append", metavar="GLOB", help="files or folders to leave out; repeats")
    add("--no-ignore", action="store_true", help="also read what git ignores, worktrees and trash")


def host_name(text: str) -> str:
    """Also takes the product's full name, such as claude-code or gemini-cli."""
    return text.lower().replace(" ", "-").removesuffix("-code").removesuffix("-cli")


def add_source_arguments(parser: argparse.ArgumentParser) -> None:
    """For commands that take no problem, where sources can stand without the flag too."""
    parser.add_argument("sources", nargs="*", metavar="PATH", help="the same as --catalog PATH")
    add_catalog_argument(parser)


def with_catalog_flags(parser: argparse.ArgumentParser, words: list[str]) -> list[str]:
    """The words with `--catalog a b` spelt `--catalog a --catalog b`.

    The problem may follow the paths, so only words that nothing else takes are moved.
    """
    following: list[int] = []
    for place, word in enumerate(words):
        is_after = words[max(place - 2, 0) : place - 1] == ["--catalog"] and place > 1
        is_after = is_after or (place > 0 and words[place - 1].startswith("--catalog="))
        is_path = os.path.exists(word) or ("*" in word and " " not in word)
        if (is_after or place - 1 in following[-1:]) and is_path and not word.startswith("-"):
            following.append(place)
    if not following:
        return words
    known, left = parser.parse_known_intermixed_args(words)
    is_given_twice = None not in (getattr(known, "text", None), getattr(known, "problem", None))
    moved = set(following[: len(left) + is_given_twice])
    return [f"--catalog={word}" if place in moved else word for place, word in enumerate(words)]


def sources_of(arguments: argparse.Namespace) -> Sources:
    """What the flags ask to load. It `is_empty` if a sample is to serve."""
    paths = (*getattr(arguments, "sources", ()), *(arguments.catalog or ()))
    exclude = tuple(getattr(arguments, "exclude", None) or ())
    sources = Sources(paths, exclude, not getattr(arguments, "no_ignore", False))
    host, discover = getattr(arguments, "host", None), getattr(arguments, "discover", False)
    if not host and not discover:
        return sources
    from router.catalog.hosts.workplace import Workplace

    files = getattr(arguments, "path", None) or ()
    workplace = Workplace.of(".", [host] if host else [], discover or not paths, files)
    return sources._replace(workplace=workplace)


def open_catalog(arguments: argparse.Namespace) -> Catalog:
    """The catalogs named, with their problems reported, else the strategy's packaged sample."""
    from router.catalog.loading import usable

    catalog = usable(survey_sources(arguments))
    for line in report_lines(catalog):
        warn(line)
    return catalog


def report_lines(catalog: Catalog) -> list[str]:
    """What a command says about loading, on standard error."""
    from router.catalog.loading import fault_lines

    lines = fault_lines(catalog.notices)
    unread = [n.path for n in catalog.notices if (n.level, n.code) == ("info", "unsupported")]
    if unread:
        shown = ", ".join(unread[:_FILES_NAMED]) + ", ..." * (len(unread) > _FILES_NAMED)
        lines.append(
            f"note: skipped {counted(len(unread), 'file')} in no supported format: {shown}"
        )
    return lines


def survey_sources(arguments: argparse.Namespace) -> Loaded:
    """The same sources, however little could be read, with nothing reported yet."""
    from router.catalog.joining import Loaded
    from router.catalog.loading import survey

    sources = sources_of(arguments)
    if not sources.is_empty:
        with progress_line("Reading files") as progress:
            return survey(sources, progress)
    from router.samples import SAMPLE_FOR_STRATEGY, sample_catalog

    name = SAMPLE_FOR_STRATEGY.get(getattr(arguments, "strategy", None) or "", "techniques")
    warn(f"note: this is the packaged sample {name!r}; for your own, give --catalog or --host")
    return Loaded(Catalog.from_dict(sample_catalog(name)), {}, is_one_file=True)


@contextmanager
def progress_line(label: str) -> Iterator[Progress | None]:
    """A counter on standard error if that is a terminal, once the work proves slow."""
    due = time.monotonic() + _QUIET_SECONDS
    line = ""

    def draw(done: int, total: int) -> None:
        nonlocal due, line
        if time.monotonic() >= due:
            due = time.monotonic() + _REDRAW_SECONDS
            line = f"{label}: {done:,} of {total:,}"
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    try:
        yield draw if sys.stderr.isatty() else None
    finally:
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)
