"""Logs written as the hook and the MCP server write them."""

import json
from types import SimpleNamespace

from router.agent.log import Log


def prompt(log, problem, *cards, watched=True, failed=False, always=()):
    suggestion = SimpleNamespace(
        cards=[SimpleNamespace(slug=slug) for slug in cards],
        paths=("src/secret.py",) * ("secret" in problem),
        withheld={},
        result=SimpleNamespace(always=[SimpleNamespace(slug=slug) for slug in always]),
        reason=None if cards else f"Nothing has the words of {problem}.",
    )
    log.turn(problem, suggestion, {}, watched=watched, failed=failed)


def conversation(path, name="one", **options):
    return Log(str(path), "claude", name, **options)


def lines_of(path):
    return [json.loads(line) for line in path.read_text("utf-8").split("\n") if line]
