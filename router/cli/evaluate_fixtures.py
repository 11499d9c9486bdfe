"""The `evaluate-fixtures` command."""

import argparse

from router.api.fixtures import evaluate_fixture_dir
from router.cli.output import FAILED, OK, emit, emit_json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--input", required=True, metavar="PATH", help="a fixture, or a folder of them"
    )


def run(arguments: argparse.Namespace) -> int:
    report = evaluate_fixture_dir(arguments.input)
    if arguments.json:
        emit_json(report)
    elif not report["cases"]:
        emit(f"FAIL  {arguments.input} holds no fixtures (*.json).")
    else:
        for case in report["cases"]:
            emit(f"{'pass' if case['passed'] else 'FAIL'}  {case['file']}")
            for failure in case["failures"]:
                emit(f"      {failure}")
        emit(f"\n{report['passed_case_count']} of {report['case_count']} fixtures pass.")
    return OK if report["status"] == "pass" else FAILED
