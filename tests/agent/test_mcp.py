import asyncio
import gc
import json
import os
import subprocess
import sys
import time

import pytest

from router.agent.kept_router import KeptRouter
from router.agent.protocol import MAX_MESSAGE_BYTES
from router.agent.toolbox import CatalogTools
from router.cli.serving import Service
from router.index.corpus import Corpus
from tests.agent.support import PDF_PROMPT, names_in, paths_in, write, write_skill, write_skills
from tests.cli.running import run
from tests.support import ROOT

VERSION = "io.modelcontextprotocol/protocolVersion"
CAPABILITIES = "io.modelcontextprotocol/clientCapabilities"
STATELESS = {VERSION: "2026-07-28", CAPABILITIES: {}}
SCHEMA = {"type": "object", "properties": {"sql": {"type": "string"}}}


def environment():
    return os.environ | {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "ascii"}


def request(method, id_=1, **params):
    return {"jsonrpc": "2.0", "id": id_, "method": method, "params": params}


def greeting(revision="2025-11-25"):
    client = {"name": "test", "version": "1"}
    return request("initialize", 0, protocolVersion=revision, capabilities={}, clientInfo=client)


def call(tool, **arguments):
    return request("tools/call", name=tool, arguments=arguments, _meta=STATELESS)


def exchange(messages, *flags):
    """Each reply of a real server to some messages. It must end cleanly when they do."""
    lines = [m if isinstance(m, bytes) else json.dumps(m).encode() for m in messages]
    command = [sys.executable, "-m", "router", "mcp", *flags]
    done = subprocess.run(command, input=b"\n".join(lines), capture_output=True, env=environment())
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def answers(calls, *flags):
    results = [reply["result"] for reply in exchange(calls, *flags)]
    return [(result["isError"], result["content"][0]["text"]) for result in results]


@pytest.fixture
def skills(project):
    return write_skills(project / ".cursor/skills")


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_official_client_finds_reads_and_sees_edits(skills, mode):
    mcp = pytest.importorskip("mcp")

    async def talk():
        command = {"command": sys.executable, "args": ["-m", "router", "mcp"], "env": environment()}
        transport = mcp.stdio_client(mcp.StdioServerParameters(**command), sys.__stderr__)
        async with mcp.Client(transport, mode=mode) as session:

            async def say(tool, **arguments):
                return (await session.call_tool(tool, arguments)).content[0].text

            assert "language" in session.instructions
            listed = await session.list_tools()
            assert [tool.name for tool in listed.tools] == ["find", "read", "why_not"]
            found = await say("find", problem=PDF_PROMPT)
            assert paths_in(found)[0] == (skills / "pdf-forms/SKILL.md").as_posix()
            assert "Steps of pdf-forms." in await say("read", slug="pdf-forms")
            diagnosis = await say("why_not", slug="query-tuning", problem=PDF_PROMPT)
            assert diagnosis.startswith("query-tuning: ")

            write_skill(skills, "dns-records", "Change DNS records.")
            write_skill(skills, "pdf-forms", "Füllt 表格.")
            (skills / "query-tuning/SKILL.md").unlink()
            assert names_in(await say("find", problem="change DNS records"))[0] == "dns-records"
            assert "Füllt 表格." in await say("read", slug="pdf-forms")
            assert "no entry in scope" in await say("read", slug="query-tuning")

    asyncio.run(asyncio.wait_for(talk(), 120))


def test_the_handshake_revisions(skills):
    known = ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"]
    *greeted, pong, listed, found = exchange(
        [
            *map(greeting, [*known, "1999-01-01"]),
            {"jsonrpc": "2.0", "method": "notifications/initialized"},
            request("ping", "a"),
            request("tools/list"),
            request("tools/call", name="find", arguments={"problem": PDF_PROMPT}),
        ]
    )
    assert [reply["result"]["protocolVersion"] for reply in greeted] == [*known, "2025-11-25"]
    assert greeted[0]["result"]["capabilities"] == {"tools": {}}
    assert pong == {"jsonrpc": "2.0", "id": "a", "result": {}}
    assert list(listed["result"]) == ["tools"]
    assert names_in(found["result"]["content"][0]["text"])[0] == "pdf-forms"


def test_only_the_revision_with_batches_takes_one():
    batch = [request("ping", 1), {"jsonrpc": "2.0", "method": "notifications/x"}]
    replies = exchange([greeting("2025-03-26"), batch, greeting(), batch])
    assert replies[1] == [{"jsonrpc": "2.0", "id": 1, "result": {}}]
    assert replies[3]["error"]["code"] == -32600


def test_the_stateless_revision(skills):
    discovered, listed, found, unsupported, *incomplete = exchange(
        [
            request("server/discover", _meta=STATELESS),
            request("tools/list", _meta=STATELESS),
            call("find", problem=PDF_PROMPT),
            request("tools/list", _meta=STATELESS | {VERSION: "2099-01-01"}),
            request("tools/list"),
            request("tools/list", _meta={VERSION: "2026-07-28"}),
        ]
    )
    assert "2026-07-28" in discovered["result"]["supportedVersions"]
    for reply in (discovered, listed):
        assert reply["result"].keys() >= {"ttlMs", "cacheScope"}
    assert {reply["result"]["resultType"] for reply in (discovered, listed, found)} == {"complete"}
    assert names_in(found["result"]["content"][0]["text"])[0] == "pdf-forms"
    assert unsupported["error"]["code"] == -32022
    assert "2026-07-28" in unsupported["error"]["data"]["supported"]
    assert [reply["error"]["code"] for reply in incomplete] == [-32602, -32602]


def test_bad_messages_get_errors_and_the_server_goes_on(skills):
    bad = [
        (b"{not json", -32700),
        (b'"\xff"', -32700),
        (b"[" * 100_000, -32700),
        (b'"' + b"a" * 3 * MAX_MESSAGE_BYTES + b'"', -32600),
        (b"[]", -32600),
        (b"7", -32600),
        ({}, -32600),
        ({"id": 1, "method": "ping"}, -32600),
        (request("ping", None), -32600),
        (request("ping", True), -32600),
        (request("resources/list"), -32601),
        (request("ping") | {"params": [1]}, -32602),
        (request("tools/list", cursor=""), -32602),
        (request("tools/call", name=["find"]), -32602),
        (request("tools/call", name="write"), -32602),
        (request("tools/call", name="find", arguments="pdf"), -32602),
    ]
    unanswered = [b"", {"jsonrpc": "2.0", "method": "x"}, {"jsonrpc": "2.0", "id": 9, "result": {}}]
    messages = [greeting(), *(message for message, _ in bad), *unanswered]
    _, *errors, last = exchange([*messages, call("find", problem=PDF_PROMPT)])
    assert [reply["error"]["code"] for reply in errors] == [code for _, code in bad]
    assert [reply.get("id", "absent") for reply in errors] == [
        *["absent"] * 7,
        *(1, "absent", "absent"),
        *[1] * 6,
    ]
    assert last["result"]["isError"] is False


def test_bad_arguments_are_told_to_the_model(skills):
    calls = {
        "needs 'problem'": call("find"),
        "as text": call("read", slug=7),
        "too long": call("find", problem="a " * 60_000),
        "from 1 to 25": call("find", problem="pdf", limit=0),
        "paths": call("find", problem="pdf", paths={"a": 1}),
    }
    for why, (is_error, text) in zip(calls, answers(calls.values()), strict=True):
        assert is_error
        assert why in text


def test_no_call_leaves_the_visible_catalog(project):
    private = write(project / "private.txt", "SECRET")
    entries = [
        {
            "slug": "ours",
            "body": "Restart it.",
            "scope": {"project_id": "a"},
            "supersedes": ["old"],
        },
        {"slug": "pointer", "description": "Restart notes.", "path": str(private)},
        {"slug": "theirs", "body": "Restart SECRET", "scope": {"project_id": "b"}},
        {"slug": "off", "body": "Restart SECRET", "enabled": False},
        {"slug": "old", "body": "Restart SECRET"},
    ]
    catalog = write(project / "all.json", json.dumps({"strategy": "weighted", "entries": entries}))
    allowed = [
        *(call("read", slug=slug) for slug in ("ours", "pointer")),
        call("find", problem="restart"),
        call("why_not", slug="off", problem="restart"),
    ]
    refused = [
        *(call("read", slug=slug) for slug in ("theirs", "off", "old", str(private))),
        call("why_not", slug="theirs", problem="restart"),
        call("find", problem="restart", scope={"project_id": "b"}),
    ]
    said = answers([*allowed, *refused], "--catalog", catalog, "--project-id", "a")
    assert [is_error for is_error, _ in said] == [False] * len(allowed) + [True] * len(refused)
    assert "Restart it." in said[0][1]
    assert "SECRET" not in str(said)


def test_namesake_tools_are_read_by_the_slug_on_their_cards(project):
    for server in ("main", "replica"):
        tool = {"name": "run_sql", "description": f"Query the {server}.", "inputSchema": SCHEMA}
        write(project / f"tools/{server}.json", json.dumps({"tools": [tool]}))
    calls = [
        call("find", problem="run_sql"),
        *(call("read", slug=s) for s in ("run_sql", "main/run_sql")),
    ]
    found, ambiguous, whole = answers(calls, "--catalog", "tools")
    assert "  slug: main/run_sql\n  arguments: sql?: string" in found[1]
    assert ambiguous[0]
    assert "'replica/run_sql'" in ambiguous[1]
    assert json.loads(whole[1][whole[1].index("{") :])["inputSchema"] == SCHEMA


def test_a_wrong_catalog_stops_it_at_once_but_an_empty_project_does_not():
    assert run("mcp", "--catalog", "missing").code == 2
    ((is_error, text),) = answers([call("find", problem="pdf")])
    assert is_error
    assert "no skills, agents or commands" in text


def test_the_line_of_instructions_can_be_left_to_the_hook(skills):
    (greeted,) = exchange([greeting()], "--no-instructions")
    assert "instructions" not in greeted["result"]


def test_a_search_is_never_refused_as_conversation(project):
    skills = write_skills(project / "skills")
    write_skill(skills, "git-blame", "Show which commit and author last changed each line.")
    asked = {
        "who last changed this line": "git-blame",
        "ok thanks, can you do the changelog please": "release-notes",
        "why is this so slow": "query-tuning",
    }
    said = answers([call("find", problem=problem) for problem in asked], "--catalog", skills)
    assert [names_in(text)[:1] for _, text in said] == [[slug] for slug in asked.values()]


@pytest.mark.parametrize("flags", [(), ("--no-prompts",)])
def test_the_log_has_searches_and_reads(skills, project, flags):
    calls = [
        call("find", problem=PDF_PROMPT, limit=1),
        call("read", slug="pdf-forms"),
        call("read", slug="missing"),
        call("find", problem="zzqx"),
    ]
    answers(calls, "--log", "log.jsonl", *flags)
    found, read, missed = map(json.loads, (project / "log.jsonl").read_text().splitlines())
    assert (found["event"], found["found"]) == ("search", ["pdf-forms"])
    assert (read["slug"], read["how"]) == ("pdf-forms", "read")
    assert (missed["found"], missed.get("problem")) == ([], None if flags else "zzqx")
    ((is_error, text),) = answers(calls[:1], "--log", str(skills))
    assert (is_error, names_in(text)) == (False, ["pdf-forms"])


@pytest.mark.skipif(not os.path.isdir("/proc/self/fd"), reason="counts Linux's descriptors")
def test_edits_between_calls_leave_no_descriptors_or_indexes_behind(skills, project):
    def held():
        gc.collect()
        return sum(isinstance(thing, Corpus) for thing in gc.get_objects())

    opened = []

    def open_for(paths):
        opened.append(len(os.listdir("/proc/self/fd")))
        return Service().serve(str(project), paths=paths)

    tools = CatalogTools(KeptRouter(open_for), {}, str, None)
    before = held()
    # Nothing may wait for the collector.
    gc.disable()
    try:
        for number in range(12):
            write_skill(skills, "dns-records", f"Change DNS records in zone{number}.")
            # A file written within one tick of the clock cannot be known to be unchanged.
            time.sleep(0.03)
            for _ in range(5):
                assert f"zone{number}." in tools.call("find", {"problem": "change DNS records"})
    finally:
        gc.enable()
    assert 12 <= len(opened) < 30
    assert max(opened) <= opened[0]
    assert held() <= before + 1
