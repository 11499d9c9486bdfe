import pytest

from router import Router
from router.catalog import Catalog
from router.catalog.loading import load_catalog
from router.lint import lint
from tests.catalog.readers.loaded import codes, load
from tests.cli.running import run
from tests.support import ROOT


def findings(first, second, strategy="weighted"):
    entries = [
        {"slug": "a", "path": "a.md", "description": "Renew a certificate", **first},
        {"slug": "b", "path": "b.md", "description": "Vacuum a table", **second},
    ]
    return lint(Catalog(entries, strategy=strategy))


@pytest.mark.parametrize("sample", ["files", "techniques.json"])
def test_the_samples_are_clean(sample):
    assert lint(load_catalog([ROOT / "router" / "samples" / sample]), "weighted") == []


@pytest.mark.parametrize(
    ("first", "second", "level", "code"),
    [
        ({"description": " "}, {}, "warning", "missing-description"),
        ({"description": "It is"}, {}, "warning", "unfindable"),
        ({"globs": ["*.py", "**/*"]}, {}, "warning", "catch-all-glob"),
        ({"supersedes": "gone"}, {}, "error", "dangling-supersedes"),
        ({"links": ["b", "gone"]}, {}, "error", "dangling-link"),
        ({"supersedes": "b", "enabled": False}, {}, "warning", "disabled-successor"),
        ({"supersedes": "b", "scope": {"user_id": "u"}}, {}, "warning", "narrower-successor"),
        ({"supersedes": "a"}, {}, "warning", "supersedes-cycle"),
    ],
)
def test_each_fault_is_found_with_its_path_and_a_mend(first, second, level, code):
    (finding,) = findings(first, second, "tiered")
    assert (finding.level, finding.code, finding.path) == (level, code, "a.md")
    assert finding.mend


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"globs": "**", "pinned": True}, {}),
        ({"supersedes": "b"}, {"scope": {"user_id": "u"}}),
        ({"supersedes": "b"}, {"description": "Renew a certificate"}),
        (
            {"scope": {"user_id": "u"}},
            {"scope": {"user_id": "v"}, "description": "Renew a certificate"},
        ),
    ],
)
def test_what_is_meant_is_no_finding(first, second):
    assert findings(first, second) == []


def test_identical_descriptions_name_each_other():
    first, second = findings({}, {"description": "renew  a CERTIFICATE"})
    assert first.message == "'a' has the same description as 'b'"
    assert second.message == "'b' has the same description as 'a'"


@pytest.mark.parametrize("strategy", ["tiered", "weighted"])
def test_an_outranked_entry_names_the_winner(strategy):
    rival = {
        "display_name": "Renew a certificate",
        "routing": {"problem_spaces": "renew a certificate"},
    }
    (finding,) = findings({}, rival, strategy)
    assert (finding.code, finding.path) == ("outranked", "a.md")
    assert "'b' wins" in finding.message


def test_a_long_cycle_is_one_finding_and_a_diamond_is_none():
    ring = [{"slug": f"e{n}", "supersedes": f"e{(n + 1) % 3000}"} for n in range(3000)]
    assert codes(lint(Catalog(ring))) == ["supersedes-cycle"]
    edges = {"a": ["b", "c"], "b": ["d"], "c": ["d"], "d": []}
    diamond = [{"slug": s, "description": "Ship", "supersedes": to} for s, to in edges.items()]
    assert lint(Catalog(diamond)) == []


def test_loadings_notices_are_included_once_and_errors_come_first():
    catalog = load({"a.png": b"x", "b/SKILL.md": "# Title", "c.json": "{"})
    assert codes(lint(catalog)) == ["broken-file", "missing-description", "unsupported"]


def test_ranking_only_some_descriptions_is_said():
    entries = [{"slug": slug, "description": f"To be {slug}"} for slug in ("at", "in", "of", "on")]
    router = Router({"entries": entries})
    assert codes(lint(router)) == ["unfindable"] * 4
    *sampled, said = lint(router, most_ranked=2)
    assert [finding.path for finding in sampled] == ["at", "of"]
    assert said.message.startswith("only 2 of 4")


@pytest.mark.parametrize(
    "entry",
    [
        {"description": "More information in blog"},
        {"description": "TODO: description goes here"},
        {"description": "See https://example.org/renew-a-certificate for details."},
        {"description": "A useful skill that helps with various things."},
        {"description": "PDF forms", "display_name": "pdf-forms", "kind": "skill"},
    ],
)
def test_a_description_that_says_nothing(entry):
    assert codes(findings(entry, {})) == ["vague-description"]


@pytest.mark.parametrize(
    "entry",
    [
        {"description": "Clock skew detected."},
        {"description": "Read a wiki page.", "display_name": "Wiki reader"},
        {"description": "续签证书"},
    ],
)
def test_a_short_description_may_say_enough(entry):
    assert findings(entry, {}) == []


TEMPLATE = "Review a pull request for bugs, missing tests, naming and {} problems."


@pytest.mark.parametrize(
    ("first", "second", "found"),
    [
        ("style", "big style", ["similar-description"]),
        ("small", "big", ["similar-description"]),
        ("Kotlin", "Haskell", []),
        ("style", "style and big", ["similar-description"]),
    ],
)
def test_a_pair_too_alike_is_one_finding_and_siblings_are_none(first, second, found):
    pair = [{"description": TEMPLATE.format(word)} for word in (first, second)]
    assert codes(findings(*pair)) == found


@pytest.mark.parametrize(
    ("first", "second", "is_found"),
    [
        (
            "Extract text and tables from PDF files",
            "Extract text and tables from PDF documents",
            True,
        ),
        ("Add password protection to a file", "Remove password protection from a file", False),
        ("Deploy the app to staging", "Deploy the app to production", False),
    ],
)
def test_a_reworded_copy_is_found_but_not_an_opposite(first, second, is_found):
    found = codes(findings({"description": first}, {"description": second}))
    assert ("similar-description" in found) == is_found


def test_a_word_of_the_name_tells_a_pair_apart():
    pair = [{"description": TEMPLATE.format(w), "display_name": w} for w in ("small", "big")]
    assert findings(*pair) == []


def test_pointing_to_a_sibling_is_not_losing_to_it():
    core = {"description": "Source generators and commands. For wiring, see toolkit-di."}
    assert findings(core, {"slug": "toolkit-di"}) == []


@pytest.fixture
def team(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, description in {"a,b": "TODO", "c": "TBD"}.items():
        folder = tmp_path / "team" / name
        folder.mkdir(parents=True)
        text = f"---\nname: {name}\ndescription: {description}\nlinks: 100%\n---\n"
        (folder / "SKILL.md").write_text(text)
        for number in range(40):
            (folder / f"helper{number}.md").write_text("# Notes")
    return tmp_path / "team"


def test_remarks_are_counted_unless_asked_for(team):
    lines = run("lint", "team", "--allow", "spec-field", "--allow", "spec-name").out.splitlines()
    assert len(lines) < 12
    assert lines[-1] == (
        "Not listed: 80 skill-resource, 2 spec-field, 1 spec-name. Add --level info to see them."
    )
    assert lines.count("    Say what it does and when to use it.") == 1
    assert run("lint", "team", "--level", "info").out.count("[skill-resource]") == 80
    assert "[vague-description]" not in run("lint", "team", "--level", "error").out
    assert len(run("lint", "team", "--level", "error", "--json").json["findings"]) == 87


def test_github_annotations_are_escaped_and_name_files_from_the_checkout(team):
    ran = run("lint", team, "--format", "github")
    assert ran.code == 1
    assert ran.out.splitlines()[0] == (
        "::error file=team/a%2Cb/SKILL.md,title=dangling-link::'a,b' links to '100%25', "
        "which no entry has as its slug. Correct or remove the reference."
    )
    assert ran.out.count("\n::warning file=") == 5


def test_many_warnings_of_a_kind_are_counted_until_asked_for(tmp_path):
    for number in range(8):
        (tmp_path / f"s{number}").mkdir()
        (tmp_path / f"s{number}/SKILL.md").write_text(
            f"---\nname: x\ndescription: TODO\n---\n{number}"
        )
    shown = run("lint", tmp_path).out
    assert (shown.count("[vague-description]"), shown.count("[spec-name]")) == (5, 8)
    assert "3 vague-description" in shown.splitlines()[-1]
    for more in (("--level", "warning"), ("--format", "github")):
        assert run("lint", tmp_path, *more).out.count("vague-description") == 8


POSTMORTEM = (
    "Write a blameless post-mortem with a timeline and actions. Use when an outage is over."
)
REVIEW = "Produce the document for an incident review: root cause analysis, timeline, action items."
SERVER = "Generate a complete MCP server project in {}, with tools, resources and tests."


@pytest.mark.parametrize(
    ("skills", "is_found"),
    [
        ({"incident-postmortem": POSTMORTEM, "postmortem-writing": REVIEW}, True),
        ({"postmortem-writing": REVIEW, "incident-postmortem": POSTMORTEM}, True),
        (
            {
                "incident-postmortem": f"{POSTMORTEM} For old ones, see postmortem-writing.",
                "postmortem-writing": REVIEW,
            },
            False,
        ),
        (
            {"incident-postmortem": POSTMORTEM, "incident-paging": "Wake the on-call engineer."},
            False,
        ),
        ({f"{name}-server": SERVER.format(name) for name in ("rust", "python")}, False),
    ],
)
def test_two_skills_for_one_job(skills, is_found):
    entries = [{"slug": s, "description": text, "kind": "skill"} for s, text in skills.items()]
    assert codes(lint(Catalog(entries), "weighted")) == ["same-job"] * is_found


@pytest.mark.parametrize(
    ("name", "description", "said"),
    [
        ("commit", "Commit the changes on this branch.", "'commit' and "),
        ("helper", "Use for any code change: fix bugs, add tests, update files, commit.", "'add'"),
        ("terraform", "Plan and apply Terraform modules, and check the changes.", None),
    ],
)
def test_an_entry_that_ordinary_prompts_would_draw(name, description, said):
    router = Router.load(ROOT / "router/samples/files/skills")
    entry = {"slug": name, "description": description, "kind": "skill"}
    found = lint(router.edited([entry]))
    assert codes(found) == ["eager"] * bool(said)
    assert all(said in finding.message for finding in found)
    assert lint(router.edited([entry | {"pinned": True}])) == []


def test_a_host_that_will_drop_descriptions(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def said(host):
        findings = run("lint", "skills", "--host", host, "--most-ranked", 0, "--json").json
        (one,) = [f for f in findings["findings"] if f["code"] == "host-drops"]
        return one["level"], int(one["message"].split("about ")[1].split()[0]), one["message"]

    def add(name, length):
        (tmp_path / "skills" / name).mkdir(parents=True)
        text = f"---\nname: {name}\ndescription: {name.ljust(length, 'x')}\n---\n"
        (tmp_path / "skills" / name / "SKILL.md").write_text(text)

    add("long", 1959)
    assert said("claude")[:2] == ("info", 0)
    assert "will drop about 0 of 1 description" in run("lint", "skills", "--host", "claude").out
    assert said("copilot")[:2] == ("warning", 1)
    assert "refuses 1 skill for length" in said("copilot")[2]
    for number in range(50):
        add(f"s{number}", 1000)
    assert said("copilot")[1] > said("claude")[1] > 20
    assert said("gemini")[:2] == ("info", 0)
