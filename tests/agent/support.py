"""Skills to install, and what each host sends to its hook."""

import io
import json
import re
import sys
from unittest import mock

from tests.cli.running import run

HOST_VARIABLES = (
    *("CLAUDE_PROJECT_DIR", "GEMINI_PROJECT_DIR", "COPILOT_PROJECT_DIR"),
    *("XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL"),
    *("CLAUDE_CONFIG_DIR", "CODEX_HOME", "COPILOT_HOME", "GEMINI_CLI_HOME"),
)
SKILL_FOLDERS = {
    "claude": ".claude/skills",
    "codex": ".agents/skills",
    "gemini": ".gemini/skills",
    "cursor": ".cursor/skills",
    "copilot": ".github/skills",
    "opencode": ".opencode/skills",
}
SKILLS = {
    "pdf-forms": "Fill in and flatten PDF forms.",
    "release-notes": "Write release notes and a changelog from merged pull requests.",
    "query-tuning": "Speed up a slow SQL query by reading its plan and adding indexes.",
    "rotate-certificates": "Renew and rotate TLS certificates before they expire.",
}
# It names the skill, so that no change of weights can turn it away.
PDF_PROMPT = "use pdf-forms to fill in this PDF form"
_SENT_BY = {
    "claude": {"hook_event_name": "UserPromptSubmit", "permission_mode": "default"},
    "codex": {"hook_event_name": "UserPromptSubmit", "turn_id": "t1", "model": "m"},
    "gemini": {"hook_event_name": "BeforeAgent", "timestamp": "2026-01-01T00:00:00Z"},
}
HOOK_HOSTS = tuple(_SENT_BY)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return path


def write_skill(folder, name, description, front=""):
    text = f"---\nname: {name}\ndescription: {description}\n{front}---\n\nSteps of {name}.\n"
    return write(folder / name / "SKILL.md", text)


def write_skills(folder):
    for name, description in SKILLS.items():
        write_skill(folder, name, description)
    return folder


def sent_by(host, prompt, folder, session="one"):
    common = {"session_id": session, "transcript_path": "t.jsonl", "cwd": str(folder)}
    return json.dumps(common | _SENT_BY[host] | {"prompt": prompt}).encode()


def run_with_input(data, *arguments):
    with mock.patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(data))):
        return run(*arguments)


def context_of(output):
    reply = json.loads(output) if output else {"additionalContext": ""}
    return reply.get("hookSpecificOutput", reply)["additionalContext"]


def names_in(text):
    return re.findall(r"^- ([^\s:]+)", text, re.MULTILINE)


def paths_in(text):
    return re.findall(r"^  path: (.*)", text, re.MULTILINE)


def status_of(host, *flags):
    (status,) = run("status", "--host", host, "--json", *flags).json["hosts"]
    return status
