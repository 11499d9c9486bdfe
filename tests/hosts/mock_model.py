"""A scripted model on loopback, in four vendors' protocols, around one run of a host.

Usage: mock_model.py SCRIPT REQUESTS COMMAND...

SCRIPT holds a JSON list of tool calls, each [name, arguments]. Every request that offers tools
gets the next one, and then plain text. The requests are saved in REQUESTS, one a line.
"""

import json
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from uuid import uuid4

PORT = 8787
TEXT = "Done."
# The answer to this prompt reports a full context.
OVERFLOW = "fill the context"


def anthropic(call):
    usage = {"input_tokens": 10, "output_tokens": 1}
    message = {"id": f"msg_{uuid4().hex}", "type": "message", "role": "assistant", "model": "mock"}
    block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": TEXT}
    if call:
        block = {"type": "tool_use", "id": f"toolu_{uuid4().hex}", "name": call[0], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call[1])}
    stop = {"stop_reason": "tool_use" if call else "end_turn"}
    return [
        {"type": "message_start", "message": message | {"content": [], "usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": stop, "usage": usage},
        {"type": "message_stop"},
    ]


def responses(call):
    name = uuid4().hex
    item = {
        "type": "message",
        "role": "assistant",
        "content": [{"type": "output_text", "text": TEXT}],
    }
    if call and isinstance(call[1], str):
        item = {"type": "custom_tool_call", "call_id": name, "name": call[0], "input": call[1]}
    elif call:
        item = {"type": "function_call", "call_id": name, "name": call[0]}
        item["arguments"] = json.dumps(call[1])
    usage = {"input_tokens": 1000, "output_tokens": 1, "total_tokens": 1001}
    return [
        {"type": "response.created", "response": {"id": name}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": name, "usage": usage}},
    ]


def gemini(call):
    part = {"functionCall": {"name": call[0], "args": call[1]}} if call else {"text": TEXT}
    candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
    return [{"candidates": [candidate], "usageMetadata": {"promptTokenCount": 10}}]


def chat(call):
    delta = {"role": "assistant", "content": TEXT}
    if call:
        function = {"name": call[0], "arguments": json.dumps(call[1])}
        made = {"index": 0, "id": f"call_{uuid4().hex}", "type": "function", "function": function}
        delta = {"role": "assistant", "tool_calls": [made]}
    chunk = {"id": uuid4().hex, "object": "chat.completion.chunk", "created": 0, "model": "mock"}
    end = {"index": 0, "delta": {}, "finish_reason": "tool_calls" if call else "stop"}
    usage = {"prompt_tokens": 10, "completion_tokens": 1, "total_tokens": 11}
    return [
        chunk | {"choices": [{"index": 0, "delta": delta}]},
        chunk | {"choices": [end], "usage": usage},
    ]


PROTOCOLS = {
    "/v1/messages": anthropic,
    "/v1/responses": responses,
    "enerateContent": gemini,
    "/chat/completions": chat,
}


def offers_tools(request):
    """Hosts also ask for titles and summaries, which are no part of the conversation."""
    inputs = request.get("input") or ()
    tools = request.get("tools") or [i for i in inputs if isinstance(i, dict) and i.get("tools")]
    return bool(tools) and tools != [{"functionDeclarations": []}]


class Model(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        path = self.path.partition("?")[0]
        protocol = next((PROTOCOLS[end] for end in PROTOCOLS if path.endswith(end)), None)
        if not protocol:
            return self.send_error(404)
        self.server.requests.append(request)
        script = self.server.script
        events = protocol(script.pop(0) if script and offers_tools(request) else None)
        if offers_tools(request) and OVERFLOW in str(request.get("messages", [""])[-1]):
            events[-1]["usage"] |= {"prompt_tokens": 999_999, "total_tokens": 1_000_000}
        named = (f"event: {event['type']}\n" if "type" in event else "" for event in events)
        body = "".join(f"{n}data: {json.dumps(e)}\n\n" for n, e in zip(named, events, strict=True))
        body += "data: [DONE]\n\n" * (protocol is chat)
        is_whole = path.endswith(":generateContent")
        self.send_response(200)
        self.send_header("Content-Type", "application/json" if is_whole else "text/event-stream")
        self.end_headers()
        return self.wfile.write((json.dumps(events[0]) if is_whole else body).encode())

    def do_GET(self):
        self.send_error(404)

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


def main(script, requests, *command):
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    server = ThreadingHTTPServer(("127.0.0.1", PORT), Model)
    server.script, server.requests = json.loads(Path(script).read_text()), []
    threading.Thread(target=server.serve_forever, daemon=True).start()
    code = subprocess.run(command).returncode
    Path(requests).write_text("".join(json.dumps(one) + "\n" for one in server.requests))
    return code


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
