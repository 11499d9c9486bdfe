"""What the proposed words are, and what they do to other problems."""

import json
import re

import pytest

from router import RouteError, Router
from router.diagnosis.choosing import phrases_to_add
from router.diagnosis.phrases import phrases_of
from router.diagnosis.trial import Trial
from tests.cli.running import run
from tests.support import catalog_of, slugs

CATALOG = catalog_of(
    postgres="Look after a database: backups, replicas and slow queries.",
    alerts="Tune noisy alerts about lag, disks and queues.",
    dns="Edit a DNS record.",
)


def texts(problem, known=""):
    return {phrase.text for phrase in phrases_of(problem, known)}


@pytest.mark.parametrize(
    ("problem", "phrase"),
    [
        ("thanks! at 2025-03-01T10:00:00Z we saw 300 deadlocks, yesterday too", "deadlocks"),
        ("hey, can you please fix the e2e spec in src/app/login.ts?", "e2e spec"),
        ("Set up a Pre-Commit hook for C++", "Pre-Commit hook for C++"),
        ("你好，帮我续签证书。", "帮我续签证书"),
    ],
)
def test_a_phrase_is_the_problems_own_words_without_the_occasion(problem, phrase):
    found = texts(problem)
    assert phrase in found
    assert all(text in problem for text in found)
    for unwanted in ("300", "2025", "thanks", "yesterday", "please", "hey", "src", "login"):
        assert unwanted not in " ".join(found)


def test_no_phrase_crosses_a_number_or_holds_what_was_ruled_out():
    assert texts("resize 300 thumbnails without ImageMagick") == {"resize", "thumbnails"}
    assert texts("compress thumbnails, not videos") == texts("compress thumbnails")


def test_a_phrase_ends_where_its_compound_does():
    assert texts("the connection pool failed") == {
        "connection pool",
        "connection pool failed",
        "pool",
        "pool failed",
        "failed",
    }
    assert texts("currently the anomaly detector says") == {"anomaly detector", "detector"}


def test_a_numbered_instance_is_left_out_and_a_product_is_not():
    assert texts("eth1, worker2, S3, oauth2") == {"S3", "oauth2"}
    assert texts("vue3", "Write vue3 components.") == {"vue3"}


def test_an_identifier_counts_only_if_the_entry_knows_it():
    assert texts("DbContext, PriceCalculator", "Pool each DbContext.") == {"DbContext"}


def test_a_short_problem_gives_a_whole_phrase():
    edit = Router(CATALOG, "weighted").why_not("postgres", "hi, standby lag is 300s").proposal
    assert edit.description == 'add to the description: Also use for "standby lag".'


@pytest.mark.parametrize(
    "problem",
    [
        "300 on 2025-03-01 at 10:15, thanks",
        "my cousin from Germany wants to get rid of an old piano, a sofa and a wardrobe",
    ],
)
def test_no_edit_is_better_than_a_silly_one(problem):
    answer = Router(CATALOG, "weighted").why_not("postgres", problem)
    assert not any(edit.entry_changes for edit in answer.proposals)
    assert "No sensible edit" in str(answer)


STORY = "our webhook service for Portugal went live last spring, and since then {}, so have a look"


def offered(problem, **entries):
    trial = Trial(Router(catalog_of(**entries), "weighted", min_confidence=0), "mine", problem, {})
    return [phrase.text for phrase in phrases_to_add(trial)]


def test_of_a_long_problem_only_what_fits_the_entry_is_offered():
    mine = "Look after a database: backups, replicas and slow queries."
    found = offered(STORY.format("there are sql tables and garden chairs everywhere"), mine=mine)
    assert found[0] == "sql tables"
    assert not re.search("webhook|Portugal|garden|chairs", " ".join(found))


def test_what_the_description_already_says_is_not_offered():
    assert offered(STORY.format("we have slow queries"), mine="Tune slow queries.") == []


def test_a_short_problem_loses_its_place_names():
    assert offered("ferry tickets to Mykonos", mine="Plan a budget.") == ["ferry tickets"]


def test_a_theme_of_the_body_is_offered_unless_a_rival_shares_it():
    entry = {"description": "Look after a webhook service.", "body": "Check the quorum. " * 4}
    problem = STORY.format("we lost quorum")
    assert offered(problem, mine=entry, other="A webhook service.")[0] == "lost quorum"
    assert offered(problem, mine=entry, other=entry) == []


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
            *arguments,
            "--catalog",
            tmp_path / "catalog.json",
            "--min-confidence=0",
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
    router = Router(CATALOG, "weighted", min_confidence=0)
    problem = "which turntable suits a vinyl record"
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
    problem = "which turntable suits a vinyl record"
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
