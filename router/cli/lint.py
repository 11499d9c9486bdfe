"""The `lint` command."""

import argparse
import os
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from router.catalog.catalog import STRATEGY_NAMES, Notice
from router.catalog.loading import usable
from router.cli.output import FAILED, OK, emit, emit_document, emit_json
from router.cli.sources import add_source_arguments, progress_line, survey_sources
from router.lint import LEVELS, lint
from router.text.display import counted, one_line

_ANNOTATIONS = {"error": "error", "warning": "warning", "info": "notice"}
_ESCAPED_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_ESCAPED_IN_PROPERTY = _ESCAPED_IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_source_arguments(parser)
    parser.add_argument(
        "--strategy",
        choices=STRATEGY_NAMES,
        help="rank each entry's own description with this (default: the catalog's)",
    )
    parser.add_argument(
        "--most-ranked",
        type=int,
        default=5_000,
        metavar="N",
        help="rank at most N descriptions, the slowest check (default: %(default)s)",
    )
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    parser.add_argument(
        "--level",
        choices=LEVELS,
        default="warning",
        help="the least level to list; the rest are counted (default: %(default)s)",
    )
    parser.add_argument(
        "--format",
        choices=("text", "json", "github"),
        default="text",
        help="github writes annotations for GitHub Actions",
    )


def run(arguments: argparse.Namespace) -> int:
    loaded = survey_sources(arguments)
    if not any(notice.level == "error" for notice in loaded.catalog.notices):
        # Finding nothing to check, with no broken file to blame, is bad input and no pass.
        usable(loaded)
    with progress_line("Ranking descriptions") as progress:
        findings = lint(
            loaded.catalog,
            arguments.strategy,
            loaded.origins,
            progress,
            max(arguments.most_ranked, 0),
        )
    levels = Counter(finding.level for finding in findings)
    skipped = sum(finding.skipped for finding in findings)
    has_failed = levels["error"] or (arguments.strict and levels["warning"])
    if arguments.json or arguments.format == "json":
        emit_json(
            {
                "status": "fail" if has_failed else "pass",
                "entry_count": len(loaded.catalog),
                "skipped_count": skipped,
                "error_count": levels["error"],
                "warning_count": levels["warning"],
                "info_count": levels["info"],
                "findings": [finding._asdict() for finding in findings],
            }
        )
    else:
        listed = LEVELS[: LEVELS.index(arguments.level) + 1]
        shown = [finding for finding in findings if finding.level in listed]
        tally = (
            f"{counted(len(loaded.catalog), 'entry', 'entries')}, {skipped:,} skipped, "
            f"{counted(levels['error'], 'error')}, {counted(levels['warning'], 'warning')}."
        )
        unlisted = [*_unlisted([finding for finding in findings if finding.level not in listed])]
        if arguments.format == "github":
            emit_document("\n".join([*map(_annotation, shown), tally, *unlisted]))
        else:
            emit("\n".join([*_lines(shown), *[""] * bool(shown), tally, *unlisted]))
    return FAILED if has_failed else OK


def _lines(findings: list[Notice]) -> Iterator[str]:
    """Findings of a kind together, with a mend that they share said once."""
    by_kind = sorted(findings, key=lambda finding: (LEVELS.index(finding.level), finding.code))
    for (_, mend), alike in groupby(by_kind, lambda finding: (finding.code, finding.mend)):
        for one in alike:
            skipped = "skipped: " * one.skipped
            yield one_line(f"{one.path}: {one.level}: {skipped}{one.message} [{one.code}]")
        if mend:
            yield f"    {one_line(mend)}"


def _unlisted(findings: list[Notice]) -> Iterator[str]:
    if findings:
        codes = Counter(finding.code for finding in findings).most_common()
        counts = ", ".join(f"{count:,} {code}" for code, count in codes)
        yield f"Not listed: {counts}. Add --level {findings[-1].level} to see them."


def _annotation(finding: Notice) -> str:
    """A workflow command of GitHub Actions, which finds files by their path from the checkout."""
    place = ""
    if os.path.exists(finding.path):
        path = os.path.abspath(finding.path).removeprefix(os.path.join(os.getcwd(), ""))
        place = f"file={path.replace(os.sep, '/').translate(_ESCAPED_IN_PROPERTY)},"
    lead = "" if place else f"{finding.path}: "
    message = f"{lead}{'skipped: ' * finding.skipped}{finding.message}. {finding.mend}".strip()
    command = f"{_ANNOTATIONS[finding.level]} {place}title={finding.code}"
    return f"::{command}::{message.translate(_ESCAPED_IN_MESSAGE)}"
