"""Finding and calling tools through the gateway."""

import json
import os
import subprocess
import sys
from pathlib import Path

import anyio
import pytest
from mcp import MCPError

from router import Router
from router.store import cache_folder
from tests.agent.support import PDF_PROMPT, names_in, write, write_skill, write_skills
from tests.agent.test_mcp import call, environment
from tests.cli.running import run
from tests.gateway.plain_server import EVERY_KIND
from tests.gateway.support import TOKEN, gateway, in_event_loop, journal, plain, servers_file, until


@pytest.mark.parametrize("mode", ["auto", "legacy"])
@in_event_loop
async def test_twin_tools_are_found_beside_skills_and_called(project, mode):
    skills = write_skills(project / ".claude/skills")
    async with gateway(plain("jira") | plain("linear"), "--log", "log", mode=mode) as ours:
        listed = (await ours.client.list_tools()).tools
        assert {tool.name: tool.annotations.read_only_hint for tool in listed} == {
            **dict.fromkeys(("find", "read", "why_not", "call_read_only"), True),
            "call": False,
        }
        found = await ours.find("search the tickets")
        assert set(names_in(found)[:2]) == {"jira/search", "linear/search"}
        assert (
            "  arguments: query: string, state?: open|closed\n  run with: call_read_only" in found
        )
        schema = await ours.say("read", slug="linear/delete_ticket")
        assert json.loads(schema[schema.index("{") :])["inputSchema"]["required"] == ["number"]
        for name in ("jira", "linear"):
            said = await ours.call(f"{name}/search", "call_read_only", query="é", state=None)
            assert said == f'{name} search {{"query": "\\u00e9", "state": null}}'
        assert "use call" in await ours.call("jira/delete_ticket", "call_read_only", number=1)
        assert "'jira/search'" in await ours.call("jira/serch")
        assert "call find" in await ours.call("pdf-forms")
        assert "must be an object" in await ours.say("call", slug="jira/search", arguments=[])
        assert journal("jira", "call") == journal("linear", "call") == ["search"]

        assert names_in(await ours.find(PDF_PROMPT))[0] == "pdf-forms"
        write_skill(skills, "dns-records", "Change DNS records.")
        assert names_in(await ours.find("change DNS records"))[0] == "dns-records"
    uses = [(e["how"], e["slug"]) for e in map(json.loads, journal("log")) if e["event"] == "use"]
    called = [("called", "jira/search"), ("called", "linear/search")]
    assert uses == [("read", "linear/delete_ticket"), *called]


@pytest.mark.parametrize("mode", ["auto", "legacy"])
@in_event_loop
async def test_results_errors_progress_and_cancellation_pass_through(mode):
    async with gateway(plain("jira"), mode=mode) as ours:
        result = await ours.client.call_tool("call", {"slug": "jira/every_kind"})
        given = result.model_dump(by_alias=True, exclude_unset=True, exclude={"result_type"})
        given["_meta"].pop("io.modelcontextprotocol/serverInfo", None)
        assert given == EVERY_KIND

        assert await ours.call("jira/fail") == "error: The token none has expired."
        with pytest.raises(MCPError) as refusal:
            await ours.call("jira/refuse")
        assert refusal.value.args == (-32042, "No.", {"token": "none"})

        steps = []

        async def on_progress(*step):
            steps.append(step)

        await ours.client.call_tool("call", {"slug": "jira/count"}, progress_callback=on_progress)
        assert steps == [(step, 3, f"step {step}") for step in (1, 2, 3)]

        async with anyio.create_task_group() as tasks:
            tasks.start_soon(ours.call, "jira/hang")
            await until(lambda: "hang" in journal("jira", "call"))
            assert (await ours.call("jira/search")).startswith("jira search")
            tasks.cancel_scope.cancel()
        await until(lambda: journal("jira", "notifications/cancelled"))
        assert (await ours.call("jira/search")).startswith("jira search")
        assert len(journal("jira", "start")) == 1


@in_event_loop
async def test_changed_lists_are_followed_whether_or_not_they_are_announced():
    async with gateway(plain("jira") | plain("mute", "silent")) as ours:
        await ours.call("jira/evolve")
        assert "not marked read-only" in await ours.call("jira/search", "call_read_only")
        assert "there is no tool" in await ours.call("jira/delete_ticket")
        await ours.call("mute/evolve")
        while "mute/merge" not in (found := names_in(await ours.find("merge twins"))):
            await anyio.sleep(0.1)
        assert set(found[:2]) == {"jira/merge", "mute/merge"}


@in_event_loop
async def test_what_the_user_rules_out_is_neither_found_nor_called(project):
    servers = (
        plain("jira")
        | plain("linear", excludeTools=["delete_*"])
        | plain("asana", includeTools=["search"])
        | plain("off", disabled=True)
        | plain("free")
    )
    settings = project / ".claude/settings.json"
    rules = {"deny": ["mcp__jira__delete_ticket"], "ask": ["mcp__jira__search"]}
    write(settings, json.dumps({"permissions": rules}))
    write(project / ".mcp.json", json.dumps({"mcpServers": plain("unnamed")}))
    async with gateway(servers, "--host", "claude") as ours:
        found = names_in(await ours.find("delete a ticket"))
        assert [slug for slug in found if "delete" in slug] == ["free/delete_ticket"]
        for name in ("jira", "linear", "asana", "off", "unnamed"):
            slug = f"{name}/delete_ticket"
            assert (await ours.call(slug)).startswith("error: ")
            assert "no entry in scope" in await ours.say("read", slug=slug)
            assert "no entry in scope" in await ours.say("why_not", slug=slug, problem="delete")
            assert journal(name, "call") == []
        assert journal("off") == journal("unnamed") == []
        assert "wants to be asked" in await ours.call("jira/search", "call_read_only")
        assert (await ours.call("jira/search")).startswith("jira search")

        write(settings, json.dumps({"permissions": {"deny": ["mcp__free"]}}))
        assert "do not allow" in await ours.call("free/search")
        assert "free/" not in await ours.find("delete a ticket")
        write(settings, "{")
        assert "settings.json" in await ours.call("free/search")
        assert names_in(await ours.find("delete a ticket")) == []
        assert journal("free", "call") == []


@in_event_loop
async def test_a_catalog_that_breaks_costs_no_tools(project):
    catalog = write(project / "notes.json", '{"entries": [{"slug": "a"}]}')
    async with gateway(plain("jira"), "--catalog", str(catalog)) as ours:
        write(catalog, "{")
        found = await ours.find("search the tickets")
    assert names_in(found)[0] == "jira/search"
    assert "notes.json" in found.partition("Warning: ")[2]


@in_event_loop
async def test_secrets_reach_their_server_and_nothing_else(project):
    write(project / "broken.broken", "")
    (project / "sub").mkdir()
    env = {"API_TOKEN": "${JIRA_TOKEN}", "REGION": "${REGION_OF_JIRA:-north}", "PORT": 80}
    servers = plain("jira", "noisy", env=env, cwd="sub") | plain("broken", env={"API_TOKEN": TOKEN})
    async with gateway(servers, "--log", "log", JIRA_TOKEN=TOKEN) as ours:
        seen = json.loads(await ours.call("jira/environment"))
        assert seen.items() >= {"API_TOKEN": TOKEN, "REGION": "north", "PORT": "80"}.items()
        assert os.path.samefile(seen["cwd"], "sub")
        assert "JIRA_TOKEN" not in seen
        with pytest.raises(MCPError) as refusal:
            await ours.call("jira/refuse")
        said = [
            str(refusal.value.data),
            await ours.say("find", problem="name the account"),
            await ours.say("read", slug="jira/whoami"),
            *[await ours.call(slug) for slug in ("jira/fail", "jira/crash", "broken/search")],
        ]
    for text in said:
        assert "[hidden]" in text
        assert TOKEN[-6:] not in text
    saved = [path for path in Path(cache_folder()).rglob("*") if path.is_file()]
    assert any(b"[hidden]" in path.read_bytes() for path in saved)
    assert not [path for path in (*saved, project / "log") if TOKEN.encode() in path.read_bytes()]


def test_convert_writes_the_live_tools(project):
    write(project / "dead.broken", "")
    file = servers_file(plain("jira", excludeTools=["crash"]) | plain("dead"))
    done = run("convert", "--servers", file)
    assert "the server dead stopped (bad token none)" in done.err
    router = Router.load(write(project / "tools.json", done.out))
    assert len(router.catalog) == 11
    assert router.route("delete a ticket").rows[0].slug == "jira/delete_ticket"
    assert router.hydrate("jira/search")["schema"]["required"] == ["query"]

    both = run("convert", str(write_skills(project / "skills")), "--servers", file)
    assert len(json.loads(both.out)["entries"]) == 15
    assert run("convert", "--servers", servers_file(plain("dead"))).code == 2


def test_text_that_cannot_be_encoded_is_refused_before_it_is_sent():
    message = call("call", slug="jira/search", arguments={"query": "\ud83d"})
    command = [sys.executable, "-m", "router", "mcp", "--servers", servers_file(plain("jira"))]
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen(command, env=environment(), text=True, **pipes) as process:
        print(json.dumps(message), file=process.stdin, flush=True)
        result = json.loads(process.stdout.readline())["result"]
    assert "surrogate" in result["content"][0]["text"]
    assert (result["isError"], process.returncode) == (True, 0)
