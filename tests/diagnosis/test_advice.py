"""What the proposed words are, and what they do to other problems."""

import json
import re
from functools import partial

import pytest

from router import RouteError, Router
from tests.cli.running import run
from tests.support import catalog_of, slugs

CATALOG = catalog_of(
    postgres="Look after a database: backups, replicas and slow queries.",
    alerts="Tune noisy alerts about lag, disks and queues.",
    dns="Edit a DNS record.",
)


@pytest.mark.parametrize("problem", ["standby lag", " standby  lag?\n"])
def test_a_short_plain_problem_is_quoted_whole(problem):
    edit = Router(CATALOG, "weighted").why_not("postgres", problem).proposal
    assert edit.description == 'add to the description: Also use for "standby lag".'


@pytest.mark.parametrize(
    "problem",
    [
        "300 on 2025-03-01 at 10:15, thanks",
        "hi, standby lag is 300s",
        "standby lag in src/db.py",
        "my cousin from Germany wants to get rid of an old piano and a wardrobe",
    ],
)
def test_no_edit_is_better_than_a_silly_one(problem):
    answer = Router(CATALOG, "weighted").why_not("postgres", problem)
    assert not any(edit.entry_changes for edit in answer.proposals)
    assert "No sensible edit" in str(answer)


def test_a_skills_description_is_not_grown_past_what_hosts_accept():
    full = {"kind": "skill", "description": "Bake bread. " * 85}
    edit = Router(catalog_of(mine=full, other="Lag."), "weighted").why_not("mine", "standby lag")
    assert edit.proposal.entry_changes == {"routing": {"problem_spaces": ["standby lag"]}}


@pytest.fixture
def why_not(tmp_path):
    (tmp_path / "catalog.json").write_text(json.dumps(CATALOG | {"strategy": "weighted"}))

    def ran(*arguments, labels=None):
        lines = (json.dumps({"problem": p, "relevant": r}) for p, r in (labels or {}).items())
        (tmp_path / "q.jsonl").write_text("\n".join(lines))
        queries = ("--queries", tmp_path / "q.jsonl") if labels else ()
        return run(
            "why-not",
            "--min-confidence=0",
            *arguments,
            "--catalog",
            tmp_path / "catalog.json",
            *queries,
        )

    return ran


def test_queries_show_what_an_edit_fixes_and_breaks(why_not):
    labels = {
        "standby lag": "postgres",
        "lag of the standby": "postgres",
        "a standby lag": "alerts",
    }
    shown = why_not("postgres", "standby lag", labels=labels).out
    assert "Of your queries, it fixes 2 and breaks 1." in shown
    assert '  breaks "a standby lag"' in shown
    assert why_not("postgres", "standby lag", "--json").json["proposal"]["broken"] is None


@pytest.mark.parametrize("others", [["a standby lag"], ["a standby lag", "the standby lag"]])
def test_an_edit_that_breaks_as_much_as_it_fixes_is_withheld(why_not, others):
    labels = {"standby lag": "postgres"} | dict.fromkeys(others, "alerts")
    answer = why_not("postgres", "standby lag", "--json", labels=labels).json
    assert answer["proposals"] == []
    assert answer["remark"].endswith(f"fixes 1 and breaks {len(others)}.")


def test_a_false_route_gets_its_words_and_a_proven_clause():
    router = Router(CATALOG, "weighted")
    problem = "which vinyl record"
    answer = router.why_not("dns", problem, unwanted=True)
    assert answer.stage == "selected"
    assert next(iter(answer.drawn_by)) == "record"
    assert sum(answer.drawn_by.values()) == answer.score
    assert re.search(r'Not for ".*vinyl record"', answer.proposal.description)
    mended = router.edited([router.catalog.get("dns").to_dict() | answer.proposal.entry_changes])
    assert slugs(mended.route(problem))[:1] != ["dns"]
    assert slugs(mended.route("add a DNS record"))[0] == "dns"


def test_a_weak_false_route_is_also_offered_a_threshold():
    router = Router(CATALOG, "weighted", min_confidence=0)
    problem = "my cousin broke the regional swimming record twice during the tournament"
    changes = router.why_not("dns", problem, unwanted=True).proposals[-1].setting_changes
    assert "dns" not in slugs(router.using(**changes).route(problem))
    assert "dns" in slugs(
        router.using(min_confidence=changes["min_confidence"] - 0.01).route(problem)
    )


def test_points_for_meaning_go_to_the_words_that_earned_them():
    router = Router(CATALOG, "weighted", min_confidence=0)
    answer = router.why_not("dns", "nameserver for a domain", unwanted=True)
    assert sum(answer.drawn_by.values()) == answer.score
    assert answer.drawn_by["nameserver"] + answer.drawn_by["domain"] > 0.8 * answer.score


def test_an_entry_is_not_told_to_refuse_its_own_subject():
    answer = Router(CATALOG, "weighted").why_not("dns", "edit a DNS record", unwanted=True)
    assert (answer.proposal, answer.remark[:19]) == (None, 'No "not for" clause')


def test_the_command_exits_by_whether_the_entry_is_where_it_should_be(why_not):
    problem = "which vinyl record"
    why_not = partial(why_not, "--min-confidence=0.05")
    plain = why_not("dns", problem)
    assert (plain.code, "Its points come from" in plain.out) == (0, True)
    assert why_not("dns", problem, "--unwanted").code == 1
    assert why_not("dns", "xqzvk", "--unwanted").code == 0
    labelled = why_not("dns", problem, labels={problem: []})
    assert (labelled.code, "Not for" in labelled.out) == (1, True)


def test_queries_in_python_are_paths(tmp_path):
    (tmp_path / "q.csv").write_text("problem,relevant\nstandby lag,postgres")
    router = Router(CATALOG, "weighted")
    edit = router.why_not("postgres", "standby lag", queries=tmp_path / "q.csv").proposal
    assert [case["problem"] for case in edit.fixed] == ["standby lag"]
    with pytest.raises(RouteError, match="queries must be a path"):
        router.why_not("postgres", "standby lag", queries=3)


def test_trigger_tests_that_name_no_skill_are_the_asked_entrys(why_not, tmp_path):
    tests = [{"query": "standby lag", "should_trigger": True}]
    (tmp_path / "tests.json").write_text(json.dumps(tests))
    ran = why_not("postgres", "standby lag", "--queries", tmp_path / "tests.json")
    assert "it fixes 1 and breaks 0" in ran.out


def test_an_authors_wordings_are_each_tried_and_shown_whatever_they_do(why_not):
    labels = {"standby lag": "postgres", "a standby lag": "alerts", "the standby lag": "alerts"}
    wordings = ("--try", "Use when a standby has lag.", "--try", "Also vacuums.")
    good, bad = why_not("postgres", "standby lag", *wordings, "--json", labels=labels).json["tried"]
    assert (good["outcome"], len(good["fixed"]), len(good["broken"])) == ("selected", 1, 2)
    assert (bad["outcome"] != "selected", bad["fixed"], bad["broken"]) == (True, [], [])
    own = CATALOG["entries"][0]
    assert good["entry_changes"] == {"description": f"{own['description']} {wordings[1]}"}
    edited = Router(CATALOG, "weighted").edited([own | good["entry_changes"]])
    assert edited.route("standby lag").rows[0].score == good["score"]
    shown = why_not("postgres", "standby lag", *wordings).out
    assert "Use when a standby has lag.\nRouted again, it ranks 1. Its score goes from" in shown


def test_a_wording_may_replace_the_description(why_not):
    asked = ("dns", "edit a record", "--unwanted", "--try", "Bake bread.", "--json")
    assert why_not(*asked).json["tried"][0]["outcome"] == "selected"
    (edit,) = why_not(*asked, "--replace").json["tried"]
    assert edit["entry_changes"] == {"description": "Bake bread."}
    assert edit["outcome"] != "selected"
    assert [why_not("dns", "x", *more).code for more in (["--replace"], ["--try", " "])] == [2, 2]


def test_a_wording_that_hosts_would_refuse_is_said_to_be_too_long():
    router = Router(catalog_of(mine={"kind": "skill", "description": "Bake bread. " * 85}))
    assert "past 1,024 characters" in router.why_not("mine", "lag", wording="For lag.").remark


def test_a_wording_tells_nothing_of_an_entry_out_of_scope():
    router = Router(catalog_of(mine={"description": "Secret.", "scope": {"user_id": "u"}}))
    assert "Secret" not in json.dumps(router.why_not("mine", "lag", wording="Lag.").to_dict())


def test_what_a_signal_takes_is_not_put_down_to_a_word():
    router = Router(catalog_of(dns="Edit a DNS record. Not for vinyl.", other="Lag."), "weighted")
    points = router.why_not("dns", "edit a DNS record on vinyl", unwanted=True).drawn_by
    assert [word for word, earned in points.items() if earned < 0] == ["(not for)"]
