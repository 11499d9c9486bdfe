"""Run an installed command as its host would, to see that it answers."""

import json
import subprocess
from collections.abc import Sequence
from typing import Any

from router.agent.hook import EVENTS, SELF_CHECK
from router.agent.protocol import HANDSHAKE_REVISIONS
from router.basics.errors import RouterError
from router.text.display import one_line

# A first run reads and indexes the whole catalog.
_PATIENCE_SECONDS = 300


class CheckFailed(RouterError):
    """The installed command did not answer as it should."""


def check_hook(command: str, host: str, folder: str, prompt: str | None) -> str:
    """What the hook adds for a prompt that should get a card. With none, it must say so itself."""
    sent = {"hook_event_name": EVENTS[host], "cwd": folder, "prompt": prompt, SELF_CHECK: True}
    done = _run(command, folder, [sent])
    if prompt is None and "has no 'prompt'" in done.stderr:
        return ""
    try:
        added: str = json.loads(done.stdout)["hookSpecificOutput"]["additionalContext"]
    except (ValueError, LookupError, TypeError):
        raise _failure(done) from None
    return added


def check_server(command: Sequence[str], folder: str, problem: str | None) -> str:
    """What the server finds for a problem that should get a card. With none, it must connect."""
    client = {"name": "self-check", "version": "1"}
    greeting = {"protocolVersion": HANDSHAKE_REVISIONS[0], "capabilities": {}, "clientInfo": client}
    find = {"name": "find", "arguments": {"problem": problem or ""}}
    messages: list[dict[str, Any]] = [
        {"id": 1, "method": "initialize", "params": greeting},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": find},
    ]
    words = [word.replace("${workspaceFolder}", folder) for word in command]
    done = _run(words, folder, [{"jsonrpc": "2.0", **message} for message in messages])
    try:
        result = json.loads(done.stdout.splitlines()[1])["result"]
        found: str = result["content"][0]["text"]
    except (ValueError, LookupError, TypeError):
        raise _failure(done) from None
    if problem is not None and result.get("isError"):
        raise CheckFailed(found)
    return "" if problem is None else found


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
