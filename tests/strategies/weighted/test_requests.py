"""How a problem is read: its parts, its paths, what it rules out and whom it names."""

import pytest

from router import STRICT_CONFIDENCE, Router
from tests.support import assert_adds_up, catalog_of, slugs

TOOLS = Router(
    catalog_of(
        open_invoice="Open an invoice for a customer.",
        void_invoice="Void an open invoice.",
        list_invoices="List the open invoices of a customer.",
        resend_invoice="Send a customer an invoice again.",
        page_engineer="Page the engineer on call.",
        renew_certificate="Renew a TLS certificate.",
        throttling="What to do when a provider answers 429.",
        missing_snapshot="A nightly snapshot was not taken.",
        stuck_task="A task stays queued and never starts.",
        github="Manage repositories, teams and billing.",
        spell_check="Correct the spelling of a README.",
    ),
    "weighted",
)


@pytest.mark.parametrize(
    "problem",
    [
        "void the open invoice for this customer and page the engineer",
        "Void the customer's open invoice. Then page whoever is on call.",
        "void the open invoice for this customer, then page the engineer",
        "page the engineer, void the open invoice for this customer",
        "- void the open invoice for this customer\n- page the engineer",
    ],
)
def test_each_parts_best_entry_gets_a_place(problem):
    result = TOOLS.route(problem, limit=2)
    assert set(slugs(result)) == {"void_invoice", "page_engineer"}
    assert_adds_up(result.to_dict())
    (paging,) = (row for row in result.rows if row.slug == "page_engineer")
    (node,) = (node for node in paging.explanation.children if "part" in node.detail)
    assert "page" in node.detail["part"]
    assert node.detail["part"] in node.name


def test_and_between_two_things_starts_no_part():
    trace = TOOLS.route("list customer invoices and expired certificate names").to_dict()["trace"]
    assert [step["detail"]["parts"] for step in trace if step["stage"] == "analyse"] == [[]]


@pytest.mark.parametrize(
    "path",
    [
        "https://example.org/customer/open-invoice-list?void=1",
        "docs/customer/list-open-invoices.md",
        r"C:\customer\open\invoices\list.txt",
    ],
)
def test_words_in_a_path_are_weak_evidence(path):
    assert slugs(TOOLS.route(f"correct the spelling in {path}"))[0] == "spell_check"
    assert "invoice" in slugs(TOOLS.route(path))[0]


def test_an_extension_says_what_kind_of_file_it_is():
    router = Router(catalog_of(pdf="Read PDF files.", vendors="Read vendor docs."), "weighted")
    assert slugs(router.route("read docs/vendor/terms.pdf"))[0] == "pdf"


def test_a_status_in_the_plural_is_that_status():
    assert slugs(TOOLS.using(related_words=False).route("seeing lots of 429s")) == ["throttling"]


@pytest.mark.parametrize(
    "problem",
    [
        "the task ended without a snapshot",
        "task done but no snapshot",
        "the task ran, but I don't see a snapshot",
        "the task is green but never produced a snapshot",
    ],
)
def test_the_lack_of_something_is_a_symptom(problem):
    (row,) = (row for row in TOOLS.route(problem).rows if row.slug == "missing_snapshot")
    assert {"word": "snapshot", "how": "exact"}.items() <= max(
        (item for item in row.word_points if item["how"] == "exact"), key=lambda i: i["points"]
    ).items()


@pytest.mark.parametrize(
    "problem", ["use the github skill", "run `github`", "/github hi", "GitHub"]
)
def test_an_entry_that_is_asked_for_is_certain(problem):
    assert [(row.slug, row.confidence) for row in TOOLS.route(problem).rows[:1]] == [("github", 1)]


@pytest.mark.parametrize("name", ["GitHub", "`github`", "@github"])
def test_to_mention_a_one_word_name_is_not_to_ask_for_it(name):
    strict = TOOLS.using(min_confidence=STRICT_CONFIDENCE)
    assert slugs(strict.route(f"correct the spelling of the README on {name}")) == ["spell_check"]
