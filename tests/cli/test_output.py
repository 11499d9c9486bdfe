"""Exit codes and encodings, which only a real process with real streams can show."""

import json
import os
import subprocess
import sys

import pytest

from router.cli import route
from tests.cli.running import run
from tests.support import ROOT, catalog_of

TEXT = "Grow a volume… ├─ café · 限"
STARTS = {
    "module": ("-m", "router"),
    "installed": ("-c", "from router.cli import program; program()"),
}


@pytest.fixture(params=STARTS)
def command(request, tmp_path):
    catalog = catalog_of(disk={"description": TEXT, "body": TEXT}, dns="Edit a record.")
    (tmp_path / "catalog.json").write_text(json.dumps(catalog))
    (tmp_path / "queries.jsonl").write_text('{"problem": "volume", "relevant": ["dns"]}')

    def started(line, encoding="utf-8", **streams):
        name, *rest = line.split()
        return subprocess.run(
            [sys.executable, *STARTS[request.param], name, "--catalog=catalog.json", *rest],
            cwd=tmp_path,
            env={
                "PYTHONPATH": str(ROOT),
                "PYTHONIOENCODING": encoding,
                "XDG_CACHE_HOME": str(tmp_path / "cache"),
            },
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams,
        )

    return started


@pytest.fixture
def unread_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


@pytest.fixture
def full_disk():
    if not os.path.exists("/dev/full"):
        pytest.skip("this system has no /dev/full")
    with open("/dev/full", "wb") as device:
        yield device


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("evaluate --queries queries.jsonl --fail-under 0.9 --json", 1),
        ("route xqzvk", 1),
        ("route volume", 0),
        ("route volume --set oops=1 --json", 2),
    ],
)
def test_the_verdict_outlives_a_reader_that_left(command, unread_pipe, line, code):
    assert command(line, stdout=unread_pipe, stderr=unread_pipe).returncode == code


@pytest.mark.parametrize("line", ["route volume", "route xqzvk --json", "route --help"])
def test_a_full_disk_is_an_error_and_no_verdict(command, full_disk, line):
    done = command(line, stdout=full_disk)
    assert done.returncode == 2
    assert done.stderr == b"error: standard output cannot be written (No space left on device)\n"


def test_a_closed_standard_output_is_an_error(command):
    done = command("route volume", preexec_fn=lambda: os.close(1))
    assert (done.returncode, done.stderr) == (2, b"error: standard output is closed\n")


def test_losing_standard_error_changes_nothing(command, full_disk):
    done = command("route volume --json", preexec_fn=lambda: os.close(2))
    assert (done.returncode, json.loads(done.stdout)["status"]) == (0, "routed")
    assert command("route --no-such-flag", stderr=full_disk).returncode == 2


def test_a_fault_of_our_own_does_not_pass_for_no_match(monkeypatch):
    monkeypatch.setattr(route, "run", lambda arguments: 1 / 0)
    ran = run("route", "volume")
    assert ran.code == 2
    assert "ZeroDivisionError" in ran.err


@pytest.mark.parametrize("form", ["--json", "--format markdown"])
def test_documents_are_utf_8_whatever_the_locale(command, form):
    assert TEXT in command(f"route volume {form}", "cp1252").stdout.decode()


def test_text_keeps_every_character_that_the_terminal_has(command):
    shown = command("route volume", "cp1252").stdout.decode("cp1252")
    assert "volume… |- café · \\u9650" in shown
    assert "====" in shown


def test_a_problem_may_look_like_a_flag_after_two_dashes():
    assert run("route", "--json", "--", "-x").json["problem"] == "-x"
