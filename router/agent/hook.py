"""The prompt hook's side of the talk with a host: its JSON in, its JSON out."""

import json
import os
from collections.abc import Mapping, Sequence
from typing import IO, Any, NamedTuple

from router.agent.discovery import project_folders, working_folder
from router.agent.prompts import files_named
from router.agent.suggestion import Suggestion, suggest
from router.api.router import Router
from router.basics.errors import RouteError, describe
from router.basics.limits import MAX_PROBLEM_CHARACTERS
from router.catalog.hosts import loads_itself, place_of

EVENTS = {"claude": "UserPromptSubmit", "codex": "UserPromptSubmit", "gemini": "BeforeAgent"}
# Marks the installer's trial run, which stays out of the log.
SELF_CHECK = "knowledge_router_self_check"

# Escaped, a character takes at most 12 bytes.
_MOST_INPUT_BYTES = 16 * MAX_PROBLEM_CHARACTERS


class Turn(NamedTuple):
    """A prompt as a host reports it. `folder` is where the agent works, within `project`."""

    host: str
    event: str
    prompt: str
    conversation: str
    folder: str
    project: str
    is_self_check: bool = False


def read_turn(source: IO[bytes] | None, host: str | None) -> Turn:
    """The host's JSON. A host that is not named is told from what it sends."""
    sent = _read_object(source)
    if host is not None and host not in EVENTS:
        raise RouteError(f"it serves {', '.join(EVENTS)}, not {describe(host)}; others use `mcp`")
    texts = {key: value for key, value in sent.items() if isinstance(value, str)}
    event = texts.get("hook_event_name") or EVENTS.get(host or "", EVENTS["claude"])
    if event not in EVENTS.values():
        raise RouteError(f"it answers UserPromptSubmit or BeforeAgent, not {describe(event)}")
    if "prompt" not in texts:
        raise RouteError("the input has no 'prompt' in text")
    sender = "gemini" if event == EVENTS["gemini"] else "codex" if "turn_id" in sent else "claude"
    conversation = texts.get("session_id") or texts.get("transcript_path", "")
    folder = working_folder(texts.get("cwd", ""))
    project = project_folders(folder)[-1]
    is_self_check = SELF_CHECK in sent
    return Turn(
        host or sender, event, texts["prompt"], conversation, folder, project, is_self_check
    )


def suggestion_for(
    turn: Turn, router: Router, sources: Sequence[str], scope: Mapping[str, str], told: set[str]
) -> Suggestion:
    """The decision for a turn, with its paths placed on this machine."""

    def whole(name: str) -> str:
        path = os.path.expanduser(name) if name.startswith("~/") else name
        return os.path.normpath(os.path.join(turn.folder, path))

    def locate(path: str) -> str:
        return absolute_path(path, turn.project, sources)

    named = files_named(turn.prompt, lambda name: os.path.isfile(whole(name)))
    return suggest(
        router,
        turn.prompt,
        told,
        paths=tuple(map(whole, named)),
        scope=scope,
        host_has=lambda entry: "loaded by the host itself" * _host_loads(turn, locate(entry.path)),
        locate=locate,
    )


def reply(turn: Turn, suggestion: Suggestion) -> str:
    """What all three hosts take as added context."""
    added = {"hookEventName": turn.event, "additionalContext": suggestion.text}
    return json.dumps({"hookSpecificOutput": added})


def absolute_path(path: str, project: str, sources: Sequence[str]) -> str:
    """Where to open an entry. A catalog file's entry has the path that its author gave, or none."""
    if os.path.isabs(path) or "://" in path:
        return path
    if not path:
        return os.path.abspath(sources[0]) if len(sources) == 1 else ""
    homes = (source if os.path.isdir(source) else os.path.dirname(source) for source in sources)
    tried = [os.path.join(base, os.path.expanduser(path)) for base in (project, *homes, "")]
    return os.path.abspath(next(filter(os.path.exists, tried), tried[0]))


def _host_loads(turn: Turn, path: str) -> bool:
    """A rule in the host's format is loaded if it is the user's, or in or above the project."""
    *folders, name = path.replace(os.sep, "/").split("/")
    place = place_of(folders, name, is_at_root=True)
    if not place or not loads_itself(turn.host, path):
        return False
    owner, project, home = (
        os.path.join(os.path.realpath(folder), "")
        for folder in (
            "/".join(folders[: place.start]) + "/",
            turn.project,
            os.path.expanduser("~"),
        )
    )
    return owner == home or owner.startswith(project) or project.startswith(owner)


def _read_object(source: IO[bytes] | None) -> dict[str, Any]:
    if source is None or source.isatty():
        raise RouteError("it reads a host's JSON from standard input; `install` sets that up")
    data = source.read(_MOST_INPUT_BYTES + 1)
    if len(data) > _MOST_INPUT_BYTES:
        # A host may report a broken pipe if its input is left unread.
        while source.read(_MOST_INPUT_BYTES):
            pass
        raise RouteError(f"the prompt is over {MAX_PROBLEM_CHARACTERS:,} characters")
    try:
        sent = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise RouteError(f"the input is not JSON ({error})") from None
    if not isinstance(sent, dict):
        raise RouteError(f"the input must be a JSON object, not {describe(sent)}")
    return sent
