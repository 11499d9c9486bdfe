"""The hook's side of the talk with a host: its JSON in, its JSON out."""

import json
import os
import re
from contextlib import suppress
from typing import IO, Any, Literal, NamedTuple

from router.agent.prompts import names_invoked, typed_text
from router.basics.errors import RouteError, describe
from router.basics.limits import MAX_PROBLEM_CHARACTERS
from router.catalog.hosts import HOSTS
from router.catalog.hosts.switches import member
from router.catalog.hosts.table import TOOLS
from router.catalog.hosts.workplace import project_folders, working_folder

HOOKS = {name: host.hook for name, host in HOSTS.items() if host.hook}
_USUAL = next(iter(HOOKS))
# Marks a run that only tries the hook or builds its index, and leaves no trace.
SELF_CHECK = "knowledge_router_self_check"

Occasion = Literal["prompt", "failure", "tool", "start", "subagent", "compaction"]
_OCCASIONS: dict[str, Occasion] = {
    **dict.fromkeys((hook.prompt_event for hook in HOOKS.values()), "prompt"),
    **dict.fromkeys(("PostToolUse", "AfterTool"), "tool"),
    **dict.fromkeys(("PreCompact", "PostCompact", "PreCompress"), "compaction"),
    "PostToolUseFailure": "failure",
    "SessionStart": "start",
    "SubagentStart": "subagent",
}
_CONVERSATION_KEYS = ("session_id", "sessionId", "transcript_path")
# Escaped, a character takes at most 12 bytes.
_MOST_INPUT_BYTES = 16 * MAX_PROBLEM_CHARACTERS
# The cause of a failure is nearly always near the end of the output.
_ERROR_LINES, _ERROR_CHARACTERS = 20, 2_000
_NOT_THE_ERROR = re.compile(
    r"(?im)^(?:exit code:? \d+|process group pgid: \d+|</?untrusted_context>|<.*exit code \d+>)$"
    r"|^output: |\x1b\[[\d;]*m"
)
_PRINTS = re.compile(r"\b(?:cat|sed|head|nl|less|bat|Get-Content)\b")
_DOCUMENT = re.compile(r"""(?i)"([^"\n]+\.md)"|'([^'\n]+\.md)'|(?<!\S)([^\s"']+\.md)\b""")
_OWN_READ = re.compile(r"knowledge.router[-_]+read$")


class Turn(NamedTuple):
    """One event of a conversation. `prompt` is what the person typed, or a command's error."""

    host: str
    prompt: str = ""
    folder: str = "."
    occasion: Occasion = "prompt"
    event: str = ""
    conversation: str = ""
    # Tells a subagent's context from its parent's, and one compacted from what it was.
    context: str = ""
    # Why a session starts, such as "compact".
    source: str = ""
    # What was invoked, the files that were read, and the slugs that our own `read` gave.
    names: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    slugs: tuple[str, ...] = ()

    @property
    def project(self) -> str:
        return project_folders(self.folder)[-1]


def read_event(source: IO[bytes] | None) -> dict[str, Any]:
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


def turn_of(sent: dict[str, Any], named: str | None) -> Turn | None:
    """A host that is not named is told from what it sends. None if there is nothing to do."""
    if named is not None and named not in HOOKS:
        raise RouteError(f"it serves {', '.join(HOOKS)}, not {describe(named)}; others use `mcp`")
    texts = {key: value for key, value in sent.items() if isinstance(value, str)}
    event = texts.get("hook_event_name") or HOOKS[named or _USUAL].prompt_event
    if event not in _OCCASIONS:
        raise RouteError(f"it answers {', '.join(_OCCASIONS)}, not {describe(event)}")
    sender = _sender(sent)
    likely = (name for name, hook in HOOKS.items() if event in hook.events)
    host = named or sender or next(likely, _USUAL)
    # Copilot also runs Claude Code's hooks, and would let their replies replace its own hook's.
    if sender and host != sender and HOOKS[sender].known_by[1]:
        return None
    turn = Turn(
        host,
        folder=working_folder(texts.get("cwd", "")),
        occasion=_OCCASIONS[event],
        event=event,
        conversation=next(filter(None, map(texts.get, _CONVERSATION_KEYS)), ""),
        context=texts.get("agent_id", "") + _compactions(host, texts.get("transcript_path", "")),
        source=texts.get("source", ""),
    )
    if turn.occasion == "prompt":
        if "prompt" not in texts:
            raise RouteError("the input has no 'prompt' in text")
        typed = typed_text(texts["prompt"])
        return turn._replace(prompt=typed, names=tuple(sorted(names_invoked(texts["prompt"]))))
    if turn.occasion in ("tool", "failure"):
        return _with_tool(turn, sent)
    is_idle = HOOKS[host].events.get(event) not in (None, "", texts.get("trigger"))
    return None if turn.occasion == "compaction" and is_idle else turn


def reply(turn: Turn, context: str) -> str:
    added = {"additionalContext": context}
    wrapped = {"hookSpecificOutput": {"hookEventName": turn.event, **added}}
    return json.dumps(wrapped if HOOKS[turn.host].is_reply_wrapped else added)


def _sender(sent: dict[str, Any]) -> str:
    for name, hook in HOOKS.items():
        key, variable = hook.known_by
        if key in sent and (not variable or variable in os.environ):
            return name
    return ""


def _compactions(host: str, transcript: str) -> str:
    mark = HOOKS[host].compaction_mark.encode()
    if mark and os.path.isfile(transcript):
        with suppress(OSError), open(transcript, "rb") as file:
            return "\n" * sum(mark in line for line in file)
    return ""


def _with_tool(turn: Turn, sent: dict[str, Any]) -> Turn:
    tool = str(sent.get("tool_name", "bash")).lower()
    use, keys = next(((use, keys) for use, (of, keys) in TOOLS.items() if tool in of), ("", ()))
    given = (member(sent, "tool_input", key) for key in (*keys, "slug"))
    what = next((value for value in given if isinstance(value, str)), "")
    if error := _error(turn, sent) if use == "ran" else "":
        lines = _NOT_THE_ERROR.sub("", error[-4 * _ERROR_CHARACTERS :]).strip().splitlines()
        error = "\n".join(lines[-_ERROR_LINES:])[-_ERROR_CHARACTERS:]
        return turn._replace(occasion="failure", prompt=error)
    if turn.occasion == "failure":
        return turn
    if use == "invoked":
        return turn._replace(names=(what.removeprefix("/"),))
    if _OWN_READ.search(tool):
        return turn._replace(slugs=(what,))
    files = [what] if use == "read" else []
    if use == "ran" and _PRINTS.search(what):
        files = ["".join(spellings) for spellings in _DOCUMENT.findall(what[:_ERROR_CHARACTERS])]
    paths = (os.path.join(turn.folder, os.path.expanduser(file)) for file in files)
    return turn._replace(files=tuple(map(os.path.realpath, filter(os.path.isfile, paths))))


def _error(turn: Turn, sent: dict[str, Any]) -> str:
    if turn.occasion == "failure":
        return "" if sent.get("is_interrupt") else str(sent.get("error") or "")
    output = member(sent, "tool_response", "llmContent")
    output = str(output or member(sent, "tool_result", "text_result_for_llm"))
    failure = HOOKS[turn.host].failure
    return output if failure and re.search(failure, output[-400:]) else ""
