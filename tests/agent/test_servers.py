"""The servers file, as each host has people write it."""

import json

import pytest

from router.agent.server_state import status_lines
from router.agent.servers import read_servers, require_sdk, variables_in
from router.basics.errors import CatalogError, RouterError
from tests.agent.support import write


@pytest.fixture
def read(project):
    def read(**keys):
        file = write(project / "servers.json", json.dumps({"mcpServers": {"a": keys}}))
        return read_servers(str(file)).get("a")

    return read


def test_variables_are_filled_in(read, monkeypatch):
    monkeypatch.setenv("BIN", "/opt/bin")
    monkeypatch.setenv("BLANK", "")
    words = ["${env:BIN}", "${BLANK}", "${BLANK:-b}", "${NOT_SET:-}", "$BIN", 8080, True]
    server = read(command="${BIN}/x", args=words)
    assert server.command == ("/opt/bin/x", "/opt/bin", "", "b", "", "$BIN", "8080", "true")
    assert variables_in("servers.json") == ["BIN", "BLANK", "NOT_SET"]


def test_secrets_are_hidden_whole_and_in_part_but_small_words_are_not(read, monkeypatch):
    for name, value in {"PW": "p4ssw0rd!", "DB_KEY": "abc1", "ROOT": "/srv/projects"}.items():
        monkeypatch.setenv(name, value)
    env = {"DSN": "pg://ada:${PW}@db", "PASS": "1234", "DEBUG": "true", "PEM": "line-one\nline-two"}
    server = read(command="x", args=["${DB_KEY}", "${ROOT}"], env=env)
    text = "pg://ada:p4ssw0rd!@db p4ssw0rd! 1234 line-two abc1 true /srv/projects"
    assert server.redacted({"a": [text, 1]}) == {"a": ["[hidden] " * 5 + "true /srv/projects", 1]}
    schema = {"required": ["abc1"], "properties": {"type": {"default": "abc1"}}}
    assert server.redacted(schema) == schema | {"properties": {"type": {"default": "[hidden]"}}}
    assert "1234" not in repr(server).partition(" at 0x")[0]
    server = read(httpUrl="http://127.0.0.1/mcp", headers={"Authorization": "Bearer xyz9\n"})
    assert server.redacted("Bearer xyz9, or xyz9") == "[hidden], or [hidden]"


@pytest.mark.parametrize(
    "keys",
    [
        *({key: ["get_*"]} for key in ("includeTools", "enabled_tools", "allowedTools", "tools")),
        *({key: ["drop"]} for key in ("excludeTools", "disabledTools", "disabled_tools")),
        {"tools": ["*"], "includeTools": ["get_row", "drop"], "excludeTools": ["drop"]},
    ],
)
def test_the_files_own_lists_leave_tools_out(read, keys):
    server = read(command="x", **keys)
    assert (server.offers("get_row"), server.offers("drop")) == (True, False)


def test_servers_that_are_off_and_the_gateway_itself_are_skipped(read):
    assert read(command="x", disabled=True) is read(command="x", enabled=False) is None
    assert read(command="/bin/knowledge-router", args=["mcp", "--servers", "servers.json"]) is None
    assert read(command="python", args=["-m", "router", "mcp", "--servers=servers.json"]) is None
    assert read(command="knowledge-router", args=["mcp", "--catalog", "docs"])
    assert not read(command="x", includeTools=[]).offers("drop")


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({}, "either a 'command' or a 'url'"),
        ({"command": "x", "excludeTools": "s3cret"}, "'excludeTools' must be a list"),
        ({"command": "x", "disabled": "s3cret"}, "true or false"),
        ({"command": "x", "env": {"A": ["s3cret"]}}, "each value in its 'env'"),
        ({"command": "x", "timeout": "s3cret"}, "a number"),
        ({"url": "http://127.0.0.1", "headers": {"A": "Bearer\xa0s3cret"}}, "plain ASCII"),
        ({"url": "http://127.0.0.1", "type": "sse"}, "leave it with the host"),
        ({"command": "x", "env": {"A": "${input:token}"}}, "'input:token' is not set"),
    ],
)
def test_a_bad_server_is_named_with_its_cause_and_no_value(read, keys, cause):
    assert cause in read(**keys).fault
    (line,) = status_lines("servers.json")
    assert line.startswith("a: cannot be started")
    assert "s3cret" not in line


@pytest.mark.parametrize("text", ["[]", "{}", '{"mcpServers": []}', "{"])
def test_a_file_without_servers_is_refused(project, text):
    with pytest.raises(CatalogError, match=r"servers\.json"):
        read_servers(str(write(project / "servers.json", text)))


@pytest.mark.parametrize("version", ["1.30.0", "2.3.0", "3.0.0"])
def test_another_version_of_the_sdk_is_told_what_to_install(project, monkeypatch, version):
    write(project / f"mcp-{version}.dist-info/METADATA", f"Name: mcp\nVersion: {version}\n")
    monkeypatch.syspath_prepend(project)
    with pytest.raises(RouterError, match="gateway extra"):
        require_sdk()
