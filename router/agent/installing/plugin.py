"""The plugin that runs the hook in opencode, which has no hooks of its own."""

import json
from collections.abc import Sequence

_HEADER = "// Written by `knowledge-router install`, which replaces it.\nconst command = "
_BODY = """
import { execFile } from "node:child_process"

const ask = (event) =>
  new Promise((resolve) => {
    const hook = execFile(command[0], command.slice(1), { timeout: 30000 }, (_, output) => {
      try {
        resolve(JSON.parse(output).hookSpecificOutput.additionalContext)
      } catch {
        resolve("")
      }
    })
    hook.stdin.on("error", () => {})
    hook.stdin.end(JSON.stringify(event))
  }).catch(() => "")

export const KnowledgeRouter = async ({ directory }) => {
  const tell = (hook_event_name, session_id, fields) =>
    ask({ hook_event_name, session_id, cwd: directory, ...fields })
  const watched = ["skill", "task", "knowledge-router_read"]
  if (command.includes("--log")) watched.push("read")
  return {
    "chat.message": async ({ sessionID }, { message, parts }) => {
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic)
      if (!typed.length) return
      const prompt = typed.map((part) => part.text).join("\\n")
      const text = await tell("UserPromptSubmit", sessionID, { prompt })
      const place = { id: `${parts.at(-1).id}k`, sessionID, messageID: message.id }
      if (text) parts.push({ ...place, type: "text", text, synthetic: true })
    },
    "tool.execute.after": async ({ tool, sessionID, args }, result) => {
      const call = { tool_name: tool, tool_input: args }
      if (tool === "bash" && result.metadata?.exit) {
        const text = await tell("PostToolUseFailure", sessionID, { ...call, error: result.output })
        if (text) result.output += `\\n\\n${text}`
      } else if (watched.includes(tool)) await tell("PostToolUse", sessionID, call)
    },
    "experimental.session.compacting": ({ sessionID }) => tell("PreCompact", sessionID),
  }
}
"""


def plugin_text(command: Sequence[str]) -> str:
    return f"{_HEADER}{json.dumps(command)}\n{_BODY}"


def plugin_command(text: str) -> list[str]:
    """The command in a plugin of ours, or nothing for any other text."""
    text = text.replace("\r\n", "\n")
    try:
        words = json.loads(text.removeprefix(_HEADER).partition("\n")[0])
    except ValueError:
        return []
    return list(map(str, words)) if text.startswith(_HEADER) and isinstance(words, list) else []
