"""`plain_server.py JOURNAL [QUIRK...]`: a stdio server of 2025-06-18 that can be made to misbehave.

It starts at once, having no SDK to import, and writes all that happens to it in the journal.
"""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

TOKEN = os.environ.get("API_TOKEN", "none")
EVERY_KIND = {
    "content": [
        {
            "type": "text",
            "text": "Grüße 表",
            "annotations": {"audience": ["user"], "priority": 0.5},
        },
        {"type": "image", "data": "aGk=", "mimeType": "image/png"},
        {"type": "audio", "data": "aGk=", "mimeType": "audio/wav"},
        {"type": "resource_link", "uri": "file:///a.txt", "name": "a"},
        {"type": "resource", "resource": {"uri": "file:///b.bin", "blob": "aGk="}},
    ],
    "structuredContent": {"rows": [1, 2.5, None], "nothing": None},
    "isError": False,
    "_meta": {"example.org/trace": "t1"},
}


def tool(name, about, is_read_only=False, **properties):
    schema = {"type": "object", "properties": properties, "required": list(properties)[:1]}
    hints = {"annotations": {"readOnlyHint": True}} if is_read_only else {}
    return {"name": name, "description": about, "inputSchema": schema, **hints}


STATE = {"type": "string", "enum": ["open", "closed"]}
TOOLS = [
    tool("search", "Search the tickets.", True, query={"type": "string"}, state=STATE),
    tool("delete_ticket", "Delete a ticket for good.", number={"type": "integer"}),
    tool("whoami", f"Name the account that has the token {TOKEN}.", True),
    *(tool(name, "For tests.") for name in ("every_kind", "fail", "refuse", "count", "evolve")),
    *(tool(name, "For tests.") for name in ("crash", "hang", "freeze", "environment")),
]


def note(event):
    with open(JOURNAL, "a") as journal:
        journal.write(f"{event}\n")


def send(**message):
    if "noisy" in QUIRKS:
        sys.stdout.buffer.write(f"debug: {TOKEN}\n{{}}\n".encode() + b"\xff\n")
        print(f"{TOKEN} " * 20_000, file=sys.stderr)
    sys.stdout.buffer.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
    sys.stdout.buffer.flush()


def text(value, **more):
    return {"result": {"content": [{"type": "text", "text": value}], **more}}


def call(name, arguments, meta):
    note(f"call {name}")
    match name:
        case "every_kind":
            return {"result": EVERY_KIND}
        case "fail":
            return text(f"The token {TOKEN} has expired.", isError=True)
        case "refuse":
            return {"error": {"code": -32042, "message": "No.", "data": {"token": TOKEN}}}
        case "count":
            for step in (1, 2, 3):
                progress = {"progress": step, "total": 3, "message": f"step {step}"}
                progress["progressToken"] = meta["progressToken"]
                send(method="notifications/progress", params=progress)
        case "evolve":
            TOOLS[:2] = [tool("search", "Search, and mark as seen."), tool("merge", "Merge twins.")]
            if "silent" not in QUIRKS:
                send(method="notifications/tools/list_changed")
        case "crash":
            sys.exit(f"out of memory with {TOKEN}")
        case "hang":
            return None
        case "freeze":
            time.sleep(600)
        case "environment":
            return text(json.dumps({"cwd": os.getcwd(), **os.environ}))
    return text(f"{os.path.basename(JOURNAL)} {name} {json.dumps(arguments)}")


def reply(method, params):
    if method == "initialize":
        about = {"capabilities": {"tools": {}}, "serverInfo": {"name": "plain", "version": "1"}}
        return {"result": {"protocolVersion": "2025-06-18", **about}}
    if method == "tools/list":
        start = int(params.get("cursor", 0))
        more = {"nextCursor": str(start + 5)} if TOOLS[start + 5 :] else {}
        return {"result": {"tools": TOOLS[start : start + 5], **more}}
    if method == "tools/call":
        return call(params["name"], params.get("arguments"), params.get("_meta"))
    # As some real servers do.
    sys.exit(f"unexpected {method}")


def main():
    if "stubborn" in QUIRKS:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
    note(f"start {os.getpid()}")
    if "parent" in QUIRKS:
        note(f"child {subprocess.Popen(['sleep', '600']).pid}")
    if "TOOLS_FILE" in os.environ:
        TOOLS[:] = json.loads(Path(os.environ["TOOLS_FILE"]).read_bytes())
    if "slow" in QUIRKS:
        time.sleep(600)
    if os.path.exists(f"{JOURNAL}.broken"):
        sys.exit(f"bad token {TOKEN}")
    for message in map(json.loads, sys.stdin):
        if "id" not in message:
            note(message["method"])
        elif answer := reply(message["method"], message.get("params", {})):
            send(id=message["id"], **answer)
    if "stubborn" in QUIRKS:
        time.sleep(600)


if __name__ == "__main__":
    JOURNAL, *QUIRKS = sys.argv[1:]
    main()
