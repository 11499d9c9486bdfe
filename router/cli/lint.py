"""The `lint` command."""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from router.catalog.catalog import STRATEGY_NAMES, Notice
from router.catalog.loading import usable
from router.cli.github import annotation
from router.cli.output import FAILED, OK, emit, emit_document, emit_json
from router.cli.sources import add_source_arguments, progress_line, survey_sources
from router.lint import LEVELS, in_order, lint
from router.lint.host_list import host_notices
from router.lint.skill_files import skill_file_notices
from router.text.display import counted, one_line

_WARNINGS_OF_A_KIND = 5
_ANNOTATIONS = {"error": "error", "warning": "warning", "info": "notice"}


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
        "--allow",
        action="append",
        default=[],
        metavar="CODE",
        help="count warnings of this code as info, so that --strict passes them; repeats",
    )
    parser.add_argument(
        "--level",
        choices=LEVELS,
        help="list every finding from this level up (default: errors, and the first warnings)",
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
    findings += skill_file_notices(loaded.catalog, loaded.origins)
    findings += host_notices(arguments.host, loaded.catalog) if arguments.host else ()
    findings = in_order(
        one._replace(level="info")
        if one.level == "warning" and one.code in arguments.allow
        else one
        for one in findings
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
        is_brief = arguments.format == "text" and not arguments.level
        shown, hidden = _chosen(findings, arguments.level or "warning", is_brief)
        tally = (
            f"{counted(len(loaded.catalog), 'entry', 'entries')}, {skipped:,} skipped, "
            f"{counted(levels['error'], 'error')}, {counted(levels['warning'], 'warning')}."
        )
        unlisted = [*_unlisted(hidden)]
        if arguments.format == "github":
            emit_document("\n".join([*map(_annotation, shown), tally, *unlisted]))
        else:
            emit("\n".join([*_lines(shown), *[""] * bool(shown), tally, *unlisted]))
    return FAILED if has_failed else OK


def _chosen(findings: list[Notice], least: str, is_brief: bool) -> tuple[list[Notice], ...]:
    """Those to list and those to count. What breaks the specification is always listed."""
    shown: list[Notice] = []
    hidden: list[Notice] = []
    seen: Counter[str] = Counter()
    for one in findings:
        seen[one.code] += one.level == "warning" and not one.code.startswith("spec-")
        is_repeat = is_brief and seen[one.code] > _WARNINGS_OF_A_KIND
        # --host asks for that one, even if all is well.
        is_slight = LEVELS.index(one.level) > LEVELS.index(least) and one.code != "host-drops"
        (hidden if is_repeat or is_slight else shown).append(one)
    return shown, hidden


def _lines(findings: list[Notice]) -> Iterator[str]:
    """Findings of a kind together, with a remedy that they share said once."""
    by_kind = sorted(findings, key=lambda finding: (LEVELS.index(finding.level), finding.code))
    for (_, remedy), alike in groupby(by_kind, lambda finding: (finding.code, finding.mend)):
        for one in alike:
            skipped = "skipped: " * one.skipped
            yield one_line(f"{one.path}: {one.level}: {skipped}{one.message} [{one.code}]")
        if remedy:
            yield f"    {one_line(remedy)}"


def _unlisted(findings: list[Notice]) -> Iterator[str]:
    if findings:
        codes = Counter(finding.code for finding in findings).most_common()
        counts = ", ".join(f"{count:,} {code}" for code, count in codes)
        yield f"Not listed: {counts}. Add --level {findings[-1].level} to see them."


def _annotation(finding: Notice) -> str:
    message = f"{'skipped: ' * finding.skipped}{finding.message}. {finding.mend}".strip()
    return annotation(_ANNOTATIONS[finding.level], finding.path, finding.code, message)
