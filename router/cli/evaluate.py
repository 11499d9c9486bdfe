"""The `evaluate` command."""

import argparse
import math
import os
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from typing import Any

from router.api.router import Router
from router.basics.errors import CatalogError, RouteError
from router.catalog import Catalog, Entry
from router.catalog.catalog import STRATEGY_NAMES
from router.catalog.files import parse_json, read_text
from router.cli import options
from router.cli.as_hook import as_hook
from router.cli.github import annotation
from router.cli.output import FAILED, OK, emit, emit_document, emit_json, warn
from router.cli.sources import open_catalog
from router.evaluation import scoring
from router.evaluation.calibration import calibrate
from router.evaluation.files import load_queries
from router.evaluation.gates import Gates
from router.evaluation.queries import Labelled
from router.evaluation.scoring import Ask, ask_router
from router.render.evaluation import miss_sentence, render_reports
from router.text.display import one_line

_CASE_KEYS = {"id", "problem", "relevant", "right"}
_WARNINGS_SHOWN = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--queries",
        action="append",
        metavar="PATH",
        help="JSON Lines or CSV of problem and relevant, a log, trigger tests or a folder of them; "
        "repeats (default: the trigger tests in the skills' folders)",
    )
    add(
        "--skill", metavar="SLUG", help="whose trigger tests these are, if their place does not say"
    )
    add("--k", type=int, default=5, help="the depth of recall (default: 5)")
    add("--baseline", metavar="PATH", help="the catalog before an edit, or a saved --json report")
    add("--fail-under", type=float, metavar="SHARE", help="exit 1 when top-1 is lower, such as 0.9")
    add(
        "--max-false-routes",
        type=_count_or_share,
        metavar="N",
        help="exit 1 when there are more: a count such as 3, or a share such as 0.05 or 5%%",
    )
    add("--max-broken", type=int, metavar="N", help="exit 1 when more broke since the --baseline")
    add(
        "--format",
        choices=("text", "json", "github"),
        default="text",
        help="github annotates what broke, or with no baseline each miss, for GitHub Actions",
    )
    add("--calibrate", action="store_true", help="show what each min_confidence costs and gains")
    add("--trec-run", metavar="FILE", help="write the rankings as a TREC run file")
    options.add_routing_arguments(parser, "all")


def run(arguments: argparse.Namespace) -> int:
    ask = as_hook(arguments)
    catalog = open_catalog(arguments)
    warnings: list[str] = []
    queries = load_queries(arguments.queries or (), catalog, arguments.skill, warnings.append)
    routers = _routers(catalog, arguments)
    _check(arguments, routers)
    gates = Gates(arguments.fail_under, arguments.max_false_routes, arguments.max_broken)
    gates.check(queries, arguments.baseline is not None, ask is not ask_router)
    baseline = _open_baseline(arguments)
    reports = [_evaluate(router, queries, ask, baseline, gates, arguments) for router in routers]
    for report in reports:
        report["warnings"][:0] = warnings
    for warning in reports[0]["warnings"][:_WARNINGS_SHOWN]:
        warn(f"warning: {warning}")
    if unshown := reports[0]["warnings"][_WARNINGS_SHOWN:]:
        warn(f"warning: and {len(unshown):,} more; --json lists all")
    failures = list(gates.failures(reports))
    if arguments.json or arguments.format == "json":
        status = {"status": "fail" if failures else "pass", "failures": failures}
        emit_json(status | (reports[0] if len(reports) == 1 else {"reports": reports}))
    else:
        text = render_reports(reports) + "".join(f"\n\nFAIL: {failure}." for failure in failures)
        if arguments.format == "github":
            lines = _annotations(reports, failures, routers[0].catalog, baseline)
            emit_document("\n".join([*lines, text]))
        else:
            emit(text)
    return FAILED if failures else OK


def _count_or_share(text: str) -> int | float:
    if text.isdecimal():
        return int(text)
    try:
        share = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        share = math.nan
    if not 0 <= share <= 1:
        raise argparse.ArgumentTypeError("give a count such as 3, or a share such as 0.05 or 5%")
    return share


def _annotations(
    reports: Sequence[dict[str, Any]], failures: Sequence[str], catalog: Catalog, baseline: object
) -> Iterator[str]:
    """Each on the file of an entry that is involved, and if the baseline tells, the edited one."""

    def is_unchanged(entry: Entry) -> bool:
        if not isinstance(baseline, Catalog) or entry.slug not in baseline:
            return False
        return replace(baseline.get(entry.slug), path=entry.path) == entry

    for report in reports:
        title = "broken-route" if "baseline" in report else "missed-route"
        for case in report["baseline"]["broken"] if "baseline" in report else report["misses"]:
            slugs = (*case["relevant"], case["taken_by"])
            involved = [catalog.get(slug) for slug in slugs if slug in catalog]
            path = min(involved, key=is_unchanged).path if involved else ""
            message = f'"{one_line(case["problem"], 200)}": {miss_sentence(case)}'
            yield annotation("error" if failures else "warning", path, title, message)
    yield from (annotation("error", "", "evaluate", failure) for failure in failures)


def _routers(catalog: Catalog, arguments: argparse.Namespace) -> list[Router]:
    settings = options.settings_of(arguments)
    if arguments.strategy != "all":
        return [Router(catalog, arguments.strategy, settings)]
    first = Router(catalog)
    routers = [first.using(name) for name in STRATEGY_NAMES]
    known = [{declared.name for declared in fields(router.settings)} for router in routers]
    for name in settings.keys() - set().union(*known):
        raise RouteError(f"no strategy has a setting {name!r}")
    return [
        router.using(**{name: value for name, value in settings.items() if name in own})
        for router, own in zip(routers, known, strict=True)
    ]


def _check(arguments: argparse.Namespace, routers: list[Router]) -> None:
    if arguments.k < 1:
        raise RouteError(f"--k must be 1 or more, not {arguments.k}")
    if arguments.calibrate and all(router.strategy != "weighted" for router in routers):
        raise RouteError("--calibrate sets weighted's min_confidence; add --strategy weighted")
    if arguments.trec_run and len(routers) > 1:
        raise RouteError("a TREC run file holds one strategy; name one with --strategy")
    if arguments.trec_run and os.path.isfile(arguments.trec_run):
        first_line = read_text(arguments.trec_run).split("\n")[0].split()
        if first_line and first_line[1:2] != ["Q0"]:
            raise RouteError(f"{arguments.trec_run} exists and is no TREC run; name another file")


def _open_baseline(arguments: argparse.Namespace) -> Catalog | dict[str, Any] | None:
    """The earlier catalog, or a saved report's cases by strategy."""
    path = arguments.baseline
    if path is None:
        return None
    saved = parse_json(read_text(path), path) if path.lower().endswith(".json") else None
    if not isinstance(saved, dict) or not saved.keys() & {"cases", "reports"}:
        return open_catalog(
            argparse.Namespace(**vars(arguments) | {"catalog": [path], "discover": False})
        )
    try:
        cases = {report["strategy"]: report["cases"] for report in saved.get("reports", [saved])}
        if all(case.keys() >= _CASE_KEYS for listed in cases.values() for case in listed):
            return cases
    except (AttributeError, KeyError, TypeError):
        pass
    raise CatalogError(f"{path} is not a report of `evaluate --json`; save one again")


def _evaluate(
    router: Router,
    queries: Sequence[Labelled],
    ask: Ask,
    baseline: Catalog | dict[str, Any] | None,
    gates: Gates,
    arguments: argparse.Namespace,
) -> dict[str, Any]:
    def answers_of(asked: Router, problems: Sequence[Labelled] = queries) -> list[scoring.Answer]:
        shared = options.route_options(arguments)
        return scoring.answer_all(asked, problems, shared, arguments.k, ask)

    answers = answers_of(router)
    report = scoring.report(router, answers, arguments.k)
    if ask is not ask_router:
        report |= {"host": arguments.host, "min_confidence": router.settings.min_confidence}
    if isinstance(baseline, Catalog):
        earlier = answers_of(Router(baseline, router.strategy, router.settings))
        report["baseline"] = scoring.compare([a.to_dict() for a in earlier], report["cases"])
    elif baseline:
        cases = baseline.get(router.strategy, next(iter(baseline.values())))
        if any(("wrong_cards" in case) == (ask is ask_router) for case in cases):
            raise RouteError("only one of the baseline and this run has --host; save it again")
        report["baseline"] = scoring.compare(cases, report["cases"])
    if arguments.calibrate and router.strategy == "weighted":
        among = report["should_not_match_count"]
        most = gates.false_routes_allowed(among)
        share = most and most / max(among, 1)
        # With no threshold, early weak cards would be remembered in place of later strong ones.
        apart = [query._replace(conversation="") for query in queries]
        unfiltered = answers_of(router.using(min_confidence=0), apart)
        report["calibration"] = calibrate(unfiltered, arguments.k, share)
    if arguments.trec_run:
        try:
            with open(arguments.trec_run, "w", encoding="utf-8", errors="backslashreplace") as file:
                file.write(scoring.trec_run(answers, router.strategy))
        except OSError as error:
            raise RouteError(
                f"{arguments.trec_run}: cannot be written ({error.strerror})"
            ) from None
    return report
