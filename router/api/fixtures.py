"""Fixtures: a problem, a catalog and what must come back, one JSON file a case."""

import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields
from difflib import get_close_matches
from operator import eq
from typing import Any

from router.api.result import Result
from router.api.router import Router
from router.basics.errors import CatalogError, RouterError, describe, did_you_mean
from router.catalog import Catalog, values
from router.catalog.files import PathLike, parse_json, read_text
from router.model.query import OPTION_NAMES

Case = Mapping[str, Any]
_DESCRIPTIVE_KEYS = ("case_id", "description", "kind", "format_version")


def _top(result: Result, name: str) -> Any:
    return getattr(result.rows[0], name) if result.rows else None


def _top_tier(result: Result) -> str | None:
    breakdown = _top(result, "match_breakdown")
    return max(breakdown, key=breakdown.get) if breakdown else None


def _slugs(result: Result) -> list[str]:
    return [row.slug for row in result.rows]


def _always(result: Result) -> list[str]:
    return [item.slug for item in result.always]


def _list(value: object) -> list[str]:
    return list(values.labels(value))


# For each expectation: how to validate it, what to look at, and when it is met.
_CHECKS: dict[str, tuple[Callable[[Any], Any], Callable[[Result], Any], Callable[..., bool]]] = {
    "expected_status": (values.text, lambda result: result.status, eq),
    "expected_top_slug": (values.text, lambda result: _top(result, "slug"), eq),
    "expected_top_tier": (values.text, _top_tier, eq),
    "expected_min_score": (
        values.number,
        lambda result: _top(result, "score") or 0,
        lambda got, wanted: got >= wanted,
    ),
    "expected_note_id": (
        values.text,
        lambda result: _top(result, "matched_note_ids") or [],
        lambda got, wanted: wanted in got,
    ),
    "expected_slugs": (_list, _slugs, eq),
    "expected_present": (_list, _slugs, lambda got, wanted: set(wanted) <= set(got)),
    "expected_absent": (
        _list,
        lambda result: _slugs(result) + _always(result),
        lambda got, wanted: set(wanted).isdisjoint(got),
    ),
    "expected_always": (_list, _always, eq),
    "expected_trace": (
        values.mapping,
        lambda result: {step.stage: step.outcome for step in result.trace},
        lambda got, wanted: wanted.items() <= got.items(),
    ),
}


def evaluate_fixture_dir(path: PathLike) -> dict[str, Any]:
    """Run one fixture file, or every one in a folder and below it. An empty folder fails."""
    cases = []
    top = path if os.path.isdir(path) else os.path.dirname(os.path.abspath(path))
    for file, case in fixture_files(path):
        try:
            report = evaluate_fixture(case, os.path.dirname(file))
        except RouterError as error:
            raise CatalogError(f"{file}: {error}") from None
        cases.append({"file": os.path.relpath(file, top).replace(os.sep, "/"), **report})
    passed = sum(case["passed"] for case in cases)
    return {
        "case_count": len(cases),
        "passed_case_count": passed,
        "status": "pass" if cases and passed == len(cases) else "fail",
        "cases": cases,
    }


def fixture_files(path: PathLike) -> Iterator[tuple[str, Case]]:
    """Each fixture's path and content, in path order. Catalogs kept beside them are passed over."""
    if not os.path.exists(path):
        raise CatalogError(f"{path}: no such folder or file; name a fixture or a folder of them")
    below = (os.path.join(folder, name) for folder, _, names in os.walk(path) for name in names)
    files = sorted(file for file in below if file.lower().endswith(".json"))
    for file in files if os.path.isdir(path) else [os.fspath(path)]:
        case = parse_json(read_text(file), file)
        if not isinstance(case, dict):
            raise CatalogError(f"{file}: a fixture must be an object, not {describe(case)}")
        if "problem" in case or not {"entries", "annexes", "tools"} & case.keys():
            yield file, {"case_id": os.path.splitext(os.path.basename(file))[0], **case}


def evaluate_fixture(case: Case, folder: PathLike = ".") -> dict[str, Any]:
    """Run one fixture. A catalog given as a path is found from `folder`."""
    result = route_fixture(case, folder)
    expectations = {key: case[key] for key in _CHECKS if case.get(key) is not None}
    if not expectations:
        raise CatalogError("the fixture expects nothing; add 'expected_status' at least")
    failures = []
    for key, given in expectations.items():
        parse, observe, is_met = _CHECKS[key]
        try:
            wanted, got = parse(given), observe(result)
        except values.BadValue as error:
            raise CatalogError(f"{key!r} {error}") from None
        if not is_met(got, wanted):
            failures.append(f"{key} is {wanted!r}, but the result has {got!r}")
    return {
        "case_id": case.get("case_id"),
        "status": "fail" if failures else "pass",
        "passed": not failures,
        "failures": failures,
        "result": result.to_dict(),
    }


def route_fixture(case: Case, folder: PathLike = ".") -> Result:
    """Route a fixture's problem with its catalog, strategy, settings and options."""
    for key in ("problem", "catalog"):
        if key not in case:
            raise CatalogError(f"the fixture has no {key!r}; add it")
    catalog = case["catalog"]
    if isinstance(catalog, str):
        router = Router.load(os.path.join(folder, catalog), strategy=case.get("strategy"))
    else:
        router = Router(Catalog.from_dict(catalog), case.get("strategy"))
    setting_names = [declared.name for declared in fields(router.settings)]
    known = (*_DESCRIPTIVE_KEYS, "problem", "catalog", "strategy", "settings", *OPTION_NAMES)
    for key in case.keys() - {*known, *_CHECKS, *setting_names}:
        # Other keys are the author's own remarks, unless they look like a check or option mistyped.
        names = (*OPTION_NAMES, *_CHECKS)
        hint = did_you_mean(key, names) if get_close_matches(key[:100], names, cutoff=0.8) else ""
        if hint or key.startswith("expected"):
            raise CatalogError(f"the fixture has an unknown key {key!r}.{hint}")
    router = router.using(
        settings=case.get("settings"), **{key: case[key] for key in setting_names if key in case}
    )
    options = {key: case[key] for key in OPTION_NAMES if case.get(key) is not None}
    return router.route(case["problem"], **options)
