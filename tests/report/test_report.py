import json
import shlex
from html.parser import HTMLParser

import pytest

from tests.cli.running import run
from tests.report.logs import conversation, lines_of, prompt
from tests.support import ROOT

SKILLS = ROOT / "router/samples/files/skills"
# As release 0.2.0's hook wrote it.
OLD_LINE = (
    '{"problem": "fill in this PDF form", "paths": ["/app/a.pdf"], "suggested": ["pdf-forms"], '
    '"withheld": {}, "reason": null, "time": "2026-01-05T09:30:00Z"}\n'
)


@pytest.fixture
def log(tmp_path, monkeypatch):
    """One card followed, one ignored, a skill with no card, and a search in vain."""
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "my log.jsonl"
    talk = conversation(path)
    prompt(talk, "fill in this PDF form", "pdf-forms")
    prompt(talk, "validate the keyboard shortcuts", "accessibility-review")
    talk.use("pdf-forms", "invoked")
    prompt(talk, "tell customers what is new")
    talk.use("release-notes", "read")
    talk.use("release-notes", "invoked")
    conversation(path, "").search("xqzvk", [])
    return path


def report(*arguments):
    return run("report", *arguments, "--catalog", SKILLS, "--json").json


def counts(found):
    kinds = ("followed", "ignored", "unknown", "used_without_card")
    return {k: {one["slug"]: one["count"] for one in found[k]} for k in kinds if found[k]}


def test_each_kind_of_finding(log):
    found = report(log)
    assert counts(found) == {
        "followed": {"pdf-forms": 1},
        "ignored": {"accessibility-review": 1},
        "used_without_card": {"release-notes": 1},
    }
    assert found["used_without_card"][0]["problem"] == "tell customers what is new"
    assert [(one["problem"], one["count"]) for one in found["empty_searches"]] == [("xqzvk", 1)]
    unused = {one["slug"]: one["tokens"] for one in found["never_used"]}
    assert unused.keys() == {path.name for path in SKILLS.iterdir()} - {
        "pdf-forms",
        "release-notes",
    }
    assert found["never_used_tokens"] == pytest.approx(sum(unused.values()), abs=len(unused))
    assert min(unused.values()) > 15
    for form in ("text", "html"):
        assert "not proof of a right one" in run("report", log, "--format", form).out


def test_each_finding_leads_to_a_why_not_that_runs(log):
    found = report(log)
    for kind in ("followed", "ignored", "used_without_card", "never_used", "empty_searches"):
        finding = found[kind][0]
        words = shlex.split(finding["why_not"].replace("SLUG", "pdf-forms"))[1:]
        answer = run(*words, "--json").json
        assert answer["slug"] == finding.get("slug", "pdf-forms")
        assert answer["unwanted"] == (kind == "ignored")
        assert (answer["stage"] == "selected") or kind != "followed"


def test_a_use_counts_only_in_the_conversation_and_after_the_card(tmp_path):
    one, two = (conversation(tmp_path / "log", name) for name in "12")
    prompt(one, "first", "a")
    prompt(two, "second")
    two.use("a", "invoked")
    two.use("b", "read")
    prompt(two, "third", "b")
    assert counts(report(tmp_path / "log")) == {
        "ignored": {"a": 1, "b": 1},
        "used_without_card": {"a": 1, "b": 1},
    }


def test_what_the_person_invoked_is_used_but_no_finding(tmp_path):
    talk = conversation(tmp_path / "log")
    prompt(talk, "/pdf-forms please")
    talk.use("pdf-forms", "typed")
    talk.use("pdf-forms", "invoked")
    found = report(tmp_path / "log")
    assert counts(found) == {}
    assert "pdf-forms" not in str(found["never_used"])


def test_a_safeguard_that_was_not_opened_is_not_called_ignored(tmp_path):
    prompt(conversation(tmp_path / "log"), "first", "a", "no-secrets", always=["no-secrets"])
    assert counts(report(tmp_path / "log")) == {"ignored": {"a": 1}}


def test_the_mcp_servers_events_belong_to_the_latest_turn_if_it_is_recent(tmp_path):
    path, server = tmp_path / "log", conversation(tmp_path / "log", "")
    prompt(conversation(path), "fill it in", "a")
    server.search("forms", ["a", "b"])
    server.use("a", "read")
    server.use("b", "read")
    found = report(path)
    assert counts(found) == {"followed": {"a": 1}, "used_without_card": {"b": 1}}
    assert found["used_without_card"][0]["how"] == ["found"]
    first, *others = lines_of(path)
    path.write_text("\n".join(map(json.dumps, [first | {"time": "2020-01-01T00:00:00Z"}, *others])))
    found = report(path)
    assert counts(found) == {"ignored": {"a": 1}, "used_without_card": {"a": 1, "b": 1}}
    assert found["used_without_card"][0]["problem"] == "forms"


def test_a_log_of_the_last_release_opens_and_its_cards_are_not_called_ignored(tmp_path):
    (tmp_path / "log").write_text(OLD_LINE * 2)
    found = report(tmp_path / "log")
    assert (counts(found), found["never_used"]) == ({"unknown": {"pdf-forms": 2}}, None)


def test_logs_merge_and_a_copy_counts_once(log, tmp_path):
    (tmp_path / "copy").write_bytes(log.read_bytes())
    prompt(conversation(log), "later", "query-tuning")
    prompt(conversation(tmp_path / "theirs", "two"), "check the contrast", "accessibility-review")
    assert counts(report("copy", log, "theirs", log)) == {
        "followed": {"pdf-forms": 1},
        "ignored": {"accessibility-review": 2, "query-tuning": 1},
        "used_without_card": {"release-notes": 1},
    }


@pytest.mark.parametrize(
    "line",
    [
        '{"event": "prompt", "problem": "é'.encode()[:-1],
        b"\0\0\xff",
        b"[1]",
        b"[" * 100_000,
        b'{"level": "info"}',
        b'{"event": ["use"]}',
        b'{"event": "use", "slug": 3}',
        b'{"suggested": "a"}',
        b'{"suggested": [], "time": 3}',
    ],
    ids=range(9),
)
def test_a_torn_or_foreign_line_is_counted_and_skipped(log, line):
    before = report(log)
    with log.open("ab") as file:
        file.write(line)
    conversation(log).use("pdf-forms", "read")
    after = report(log)
    assert after | {"last": 0} == before | {"skipped_line_count": 1, "last": 0}
    assert "Skipped 1 torn or foreign line." in run("report", log).out
    assert "line 8 is torn" in run("evaluate", "--catalog", SKILLS, "--queries", log).err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_log_that_windows_saved_again(log, encoding):
    prompt(conversation(log), "café", "a")
    before = report(log)
    log.write_bytes(log.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert report(log) == before


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.names, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.names |= {tag, *dict(attrs)}

    def handle_data(self, data):
        self.text += data


def test_whatever_a_log_holds_stays_text_in_the_page(log):
    plain = Page(run("report", log, "--format", "html").out)
    markup = "</q>\"'><img src=x onerror=alert(1)>{style}"
    prompt(conversation(log), markup, markup)
    conversation(log).use(f"{markup}2", markup)
    conversation(log).search(markup, [])
    with log.open("a") as file:
        file.write(json.dumps({"suggested": ["a"], "time": "<img src>", "watched": True}))
    page = Page(run("report", log, "--format", "html").out)
    assert page.names == plain.names
    assert page.names.isdisjoint({"script", "link", "src", "img"})
    assert page.text.count(markup) >= 5


def test_without_prompts_the_counts_are_the_same(tmp_path):
    talk = conversation(tmp_path / "log", prompts=False)
    prompt(talk, "fill it in", "a", "b")
    talk.use("a", "read")
    assert counts(report(tmp_path / "log")) == {"followed": {"a": 1}, "ignored": {"b": 1}}
    assert "why-not b PROBLEM --unwanted" in run("report", tmp_path / "log").out
    assert "holds no prompts" in run("evaluate", "--queries", tmp_path / "log").err


@pytest.mark.parametrize("form", ["text", "html"])
def test_an_empty_log_and_a_file_that_is_none(tmp_path, form):
    (tmp_path / "log").write_text("")
    assert "0 turns" in run("report", tmp_path / "log", "--format", form).out
    (tmp_path / "log").write_text("a,b\n")
    assert "no line of a log" in run("report", tmp_path / "log", "--format", form).err
    assert run("report", tmp_path / "gone").code == 2


def test_evaluate_takes_uses_as_labels_and_says_so(log):
    with log.open("a") as file:
        file.write(OLD_LINE + OLD_LINE.replace("{}", '{}, "relevant": []'))
        file.write('{"problem": "my own", "relevant": ["query-tuning"]}\n')
    command = ("evaluate", "--catalog", SKILLS, "--queries", log, "--calibrate")
    found = run(*command, "--json").json
    assert [case["relevant"] for case in found["cases"]] == [
        ["pdf-forms"],
        [],
        ["release-notes"],
        [],
        ["query-tuning"],
    ]
    assert (found["labelled_from_use"], "min_confidence" in found["calibration"]) == (3, True)
    ran = run(*command)
    assert "The labels of 3 come from the log" in ran.out
    assert "left out 1 unlabelled line" in ran.err


def test_a_written_label_holds_over_use(log):
    first, *others = lines_of(log)
    log.write_text("\n".join(map(json.dumps, [first | {"relevant": []}, *others])))
    found = run("evaluate", "--catalog", SKILLS, "--queries", log, "--json").json
    assert (found["cases"][0]["relevant"], found["labelled_from_use"]) == ([], 2)
