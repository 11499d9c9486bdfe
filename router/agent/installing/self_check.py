"""Run an installed command as its host would, to see that it answers."""

import json
import subprocess
from collections.abc import Sequence
from typing import Any

from router.agent.events import HOOKS, SELF_CHECK
from router.agent.installing.command import Command
from router.agent.installing.installation import Installation
from router.agent.protocol import HANDSHAKE_REVISIONS
from router.basics.errors import RouterError
from router.text.display import one_line

# A first run reads and indexes the whole catalog.
_PATIENCE_SECONDS = 300


class CheckFailed(RouterError):
    """The installed command did not answer as it should."""


def check(installation: Installation, folder: str, prompt: str | None) -> str:
    """The cards for a prompt that should get some. With no prompt, each part must only answer."""
    answers = []
    try:
        for command in list(installation.hooks().values())[:1]:
            answers.append(check_hook(command, folder, prompt))
        if (server := installation.server.command()) and not installation.server.is_personal:
            answers.append(check_server(server.words, folder, prompt))
    except CheckFailed as error:
        raise CheckFailed(f"the self-check failed, so nothing is changed: {error}") from None
    return next(iter(answers), "")


def check_hook(command: Command, folder: str, prompt: str | None) -> str:
    setup = HOOKS[command.hosts[0]]
    event, line = setup.prompt_event, command.shell_line(setup.command_suffix)
    sent = {"hook_event_name": event, "cwd": folder, "prompt": prompt, SELF_CHECK: True}
    done = _run(line, folder, [sent])
    if prompt is None and "has no 'prompt'" in done.stderr:
        return ""
    try:
        reply = json.loads(done.stdout)
        added: str = reply.get("hookSpecificOutput", reply)["additionalContext"]
    except (ValueError, LookupError, TypeError, AttributeError):
        raise _failure(done) from None
    return added


def check_server(command: Sequence[str], folder: str, problem: str | None) -> str:
    """A search would be logged, or would start the gateway's servers, so then none is made."""
    client = {"name": "self-check", "version": "1"}
    greeting = {"protocolVersion": HANDSHAKE_REVISIONS[0], "capabilities": {}, "clientInfo": client}
    find = {"name": "find", "arguments": {"problem": problem}}
    searches = problem is not None and {"--log", "--servers"}.isdisjoint(command)
    messages: list[dict[str, Any]] = [
        {"id": 1, "method": "initialize", "params": greeting},
        {"method": "notifications/initialized"},
        *[{"id": 2, "method": "tools/call", "params": find}] * searches,
    ]
    words = [word.replace("${workspaceFolder}", folder) for word in command]
    done = _run(words, folder, [{"jsonrpc": "2.0", **message} for message in messages])
    try:
        result = json.loads(done.stdout.splitlines()[searches])["result"]
        found: str = result["content"][0]["text"] if searches else ""
    except (ValueError, LookupError, TypeError):
        raise _failure(done) from None
    if result.get("isError"):
        raise CheckFailed(found)
    return found


def _run(
    command: str | list[str], folder: str, messages: Sequence[Any]
) -> "subprocess.CompletedProcess[str]":
    try:
        return subprocess.run(
            command,
            shell=isinstance(command, str),
            cwd=folder,
            input="".join(json.dumps(message) + "\n" for message in messages),
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_PATIENCE_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise CheckFailed(str(error)) from None


def _failure(done: "subprocess.CompletedProcess[str]") -> CheckFailed:
    said = one_line(done.stderr or done.stdout, 400) or "nothing"
    return CheckFailed(f"it exited with {done.returncode} and said {said}")
