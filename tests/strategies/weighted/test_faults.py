"""Faults that need more than shared words to avoid, each in several catalogs and wordings."""

import pytest

from router import Router
from tests.support import assert_adds_up, catalog_of

FILLER = {
    "weather": "Give the forecast for a city.",
    "convert_currency": "Convert between currencies.",
    "timer": "Ring after some minutes.",
}


def ranked(problem, **entries):
    result = Router(catalog_of(**FILLER, **entries), "weighted").route(problem)
    assert_adds_up(result.to_dict())
    return {row.slug: row.score for row in result.rows}


def assert_first(slug, scores):
    assert all(scores[slug] > score for other, score in scores.items() if other != slug), scores


MAIL = "the postgres replica is lagging, failover the database cluster and restore the replica"


@pytest.mark.parametrize(
    "problem",
    [
        f'Translate into German: "{MAIL}"',
        f"Translate this into German:\n{MAIL}",
        f"translate to german\n```\n{MAIL}\n```",
        f"> {MAIL}\n\nplease translate into German",
        f"{MAIL}\n\nCan you translate the above into German?",
        f"“{MAIL}” - translate that",
    ],
)
def test_pasted_text_does_not_outvote_the_request(problem):
    database = "Failover a postgres database cluster, and restore a lagging replica."
    assert_first("translator", ranked(problem, translator="Translate text.", failover=database))


def test_pasted_text_decides_when_the_request_has_no_subject():
    entries = {"translator": "Translate text.", "failover": "Restore a lagging postgres replica."}
    assert_first("failover", ranked(f"fix this:\n```\n{MAIL}\n```", **entries))


@pytest.mark.parametrize(
    "old",
    [
        "[Deprecated] Export a report as PDF.",
        "Export a report as PDF. This tool is obsolete.",
        "Export a report as PDF. Superseded by render_document.",
        "Export a report as PDF (no longer maintained).",
        {"description": "Export a report as PDF.", "tags": ["deprecated"]},
    ],
)
def test_a_deprecated_entry_ranks_below_its_replacement(old):
    new = "Produce a PDF or a web page from a report, and export it."
    assert_first(
        "render_document", ranked("export a report", export_report=old, render_document=new)
    )


def test_the_named_replacement_is_found_by_the_old_words():
    entries = {"send_fax": "Deprecated: use `courier` instead. Send a fax.", "courier": "Ship it."}
    assert_first("courier", ranked("send a fax to the bank", **entries))


def test_an_entry_about_deprecated_things_is_not_deprecated():
    entries = {"api_audit": "Find deprecated calls in code.", "style": "Find long lines in code."}
    row = Router(catalog_of(**entries), "weighted").route("find deprecated calls").rows[0]
    assert (row.slug, min(word["points"] for word in row.word_points) > 0) == ("api_audit", True)


SHELL = (
    "Do anything in a terminal: compress a folder, convert a video to mp3, query a database, "
    "resize a photo, count the words in a document, rename files or call any web service."
)


@pytest.mark.parametrize(
    ("problem", "dedicated"),
    [
        ("convert a video to mp3", "Extract the sound of a video as mp3."),
        ("count the words in a document", "Count words and characters in a text."),
        ("resize a photo", "Resize or crop a photo."),
    ],
)
def test_a_do_anything_entry_ranks_below_the_dedicated_one(problem, dedicated):
    assert_first("tool", ranked(problem, shell=SHELL, tool=dedicated))


STEPS = (
    " First read the graphs and note the time. Ask the owner of each service whether anything was "
    "released. Move traffic elsewhere, take a copy of the state, compare it with last week's, and "
    "write down what was tried. When all is calm, plan a review and tell the customers."
)


@pytest.mark.parametrize(
    ("problem", "thorough", "passing"),
    [
        (
            "memory usage keeps rising",
            "When memory usage keeps rising.",
            "Rename the memory usage panel.",
        ),
        (
            "the disk is nearly full",
            "Free space on a nearly full disk.",
            "Order a full size disk tray.",
        ),
    ],
)
def test_a_long_entry_beats_a_passing_mention(problem, thorough, passing):
    assert_first("guide", ranked(problem, guide=thorough + STEPS, chore=passing))


BUCKETS = {
    "delete_buckets": "Delete buckets.",
    "create_bucket": "Make a bucket.",
    "bucket_report": "Show the buckets of an account, with their sizes and regions.",
}


@pytest.mark.parametrize(
    ("problem", "first"),
    [
        ("what buckets are there?", "bucket_report"),
        ("how many buckets do we have", "bucket_report"),
        ("do I have any buckets", "bucket_report"),
        ("which command will delete my buckets?", "delete_buckets"),
        ("can you remove the buckets?", "delete_buckets"),
    ],
)
def test_a_question_prefers_a_tool_that_only_reads(problem, first):
    assert_first(first, ranked(problem, **BUCKETS))


@pytest.mark.parametrize(
    "denial",
    [
        "It does not send email.",
        "This tool never sends email.",
        "Doesn't send the email.",
        "Do not use for:\n\n- printing.\n- sending email.",
    ],
)
def test_what_an_entry_does_not_do_counts_against_it(denial):
    entries = {"drafts": f"Write a letter. {denial}", "outbox": "Deliver a finished email."}
    scores = ranked("send an email", **entries)
    assert_first("outbox", scores)
    assert "drafts" not in scores


def test_a_refusal_in_a_list_ends_with_its_item():
    router = Router(
        catalog_of(a="Notes:\n- not for faxes\n- sends parcels", b="Other."), "weighted"
    )
    assert router.route("parcels").rows[0].word_points[0]["points"] > 0
    assert not router.using(related_words=False).route("faxes").rows


@pytest.mark.parametrize("code", ["CVE-2024-3400", "error 40613", "port 5432"])
def test_the_exact_code_beats_an_entry_about_another(code):
    other = code.replace("3", "7")
    scores = ranked(code, near=f"{other}.", exact=f"What the gateway team did about {code} in May.")
    assert_first("exact", scores)


def test_a_symptom_that_does_not_happen_counts_for_its_runbook():
    entries = {"stuck": "For when a pod does not start.", "cost": "Price a pod."}
    assert_first("stuck", ranked("my pod will not start", **entries))


@pytest.mark.parametrize(
    ("trigger", "problem", "other"),
    [
        ("pull request", "request a refund", "Handle a customer's request for money back."),
        ("cold start", "my office is cold", "Turn up the heating in a cold room."),
        ("memory leak", "there is a leak under the sink", "Call a plumber about a leak."),
    ],
)
def test_a_phrase_does_not_fire_on_one_of_its_words(trigger, problem, other):
    entries = {"x1": {"routing": {"problem_spaces": [trigger]}}, "x2": other}
    assert_first("x2", ranked(problem, **entries))
    assert_first("x1", ranked(f"look at this {trigger}", **entries))


OPPOSITES = """enable disable, backup restore, install uninstall, lock unlock, start stop,
    import export, upload download, encrypt decrypt, increase decrease, subscribe unsubscribe,
    allow deny, add remove, compress decompress, mount unmount, buy sell, open close, show hide"""


@pytest.mark.parametrize("pair", OPPOSITES.split(","))
def test_opposites_rank_the_right_way_round(pair):
    entries = {f"{verb}_volume": f"{verb.title()} a volume." for verb in pair.split()}
    for verb in pair.split():
        assert_first(f"{verb}_volume", ranked(f"please {verb} my data volume", **entries))


@pytest.mark.parametrize("name", ["DuckDB", "duckdb", "DUCKDB", "Duck DB"])
@pytest.mark.parametrize("written", ["DuckDB", "duckdb"])
def test_a_name_is_found_joined_or_split(name, written):
    catalog = catalog_of(a=f"Tune {written}.", b="Tune MariaDB.", c="Tune a piano.")
    assert (
        Router(catalog, "weighted", related_words=False).route(f"tune {name}").rows[0].slug == "a"
    )
