"""The kinds of fault that people report against routers, each in several wordings."""

import pytest

from router import Router, evaluate_fixture_dir
from tests.support import assert_adds_up, catalog_of

OPS = catalog_of(
    image_build="Build a container image.",
    image_push="Push a container image to the registry.",
    image_scan="Scan a container image for vulnerabilities.",
    queue_stall="What to check when consumers never acknowledge messages.",
    queue_purge="Empty a queue.",
    cert_renewal="Renew a certificate before it expires.",
    meeting_notes="Record which manager attended a vendor meeting.",
    flushDnsCache="Forget resolved names.",
    dns_audit="Report on each DNS cache flush in the office.",
    db_backup="Back up a database.",
    db_restore="Restore a database from a snapshot.",
    fan_on="Start the fan.",
    fan_off="Stop the fan.",
)
FILES = catalog_of(
    pdf_tools="Merge and split documents. Not for scanned images or OCR.",
    slides="Edit presentations (don't use this for charts or tables; use sheets).",
    text_reader="Read text out of a scanned image.",
    sheets="Draw a chart from a table.",
    shrink="Compress a photo without losing quality.",
    degrade="Compress a photo, losing quality to save space.",
)
LANGUAGES = catalog_of(
    c="Lint C code.",
    cs="Lint C# code.",
    cxx="Lint C++ code.",
    java="Lint Java code.",
    js="Lint JavaScript code.",
    platform="Lint .NET projects.",
    network="Lint net configuration.",
)
WORLD = catalog_of(
    resume="Rédiger un résumé de réunion.",
    street="Größe der Straße ändern.",
    korean="데이터베이스를 백업합니다",
    japanese="証明書を更新する",
    thai="สำรองฐานข้อมูล",
    hindi="पासवर्ड बदलें",
    russian="Очистить кэш",
)
CHORES = catalog_of(
    create_invoice="Create an invoice for a customer.",
    list_users="List the users of a project.",
    find_file="Find a file by name.",
    send_alert="Send an alert to the pager.",
    assistant="Use when someone asks: could you please tell me what I should do about this?",
)

CASES = [
    (OPS, "renewing certificates", "cert_renewal"),
    (OPS, "flush the dns cache", "flushDnsCache"),
    (OPS, "run flushDnsCache for the office", "flushDnsCache"),
    (OPS, "use `queue_purge` when consumers never acknowledge messages", "queue_purge"),
    (OPS, "scanContainerImage", "image_scan"),
    (OPS, "build the image but don't push it to the registry", "image_build"),
    (OPS, "Scan the container image. Do not push it to the registry.", "image_scan"),
    (OPS, "build the container image, and never push it to the registry", "image_build"),
    (OPS, "instead of building the container image, scan it", "image_scan"),
    (OPS, "I don't want to restore the database snapshot, just back it up", "db_backup"),
    (OPS, "don't run image_push, only scan the image", "image_scan"),
    (OPS, "messages do not get acknowledged", "queue_stall"),
    (OPS, "the consumers don't acknowledge anything", "queue_stall"),
    (OPS, "don't know why the certificate expires", "cert_renewal"),
    (
        OPS,
        "Hi! The vendor meeting ran long and the manager attended late. Before the next vendor "
        "meeting, could you renew the certificate?",
        "cert_renewal",
    ),
    (OPS, "database backup", "db_backup"),
    (OPS, "renew the certficate", "cert_renewal"),
    (OPS, "regsitry", "image_push"),
    (OPS, "turn the fan off", "fan_off"),
    (OPS, "turn the fan on", "fan_on"),
    (FILES, "OCR these scanned images", "text_reader"),
    (FILES, "edit a chart and a table", "sheets"),
    (FILES, "merge documents", "pdf_tools"),
    (FILES, "compress this photo without losing quality", "shrink"),
    (LANGUAGES, "lint my c++", "cxx"),
    (LANGUAGES, "lint some C#, please", "cs"),
    (LANGUAGES, "lint plain C", "c"),
    (LANGUAGES, "lint ASP.NET", "platform"),
    (LANGUAGES, "lint javascript", "js"),
    (LANGUAGES, "lint Java", "java"),
    (WORLD, "rediger reunion", "resume"),
    (WORLD, "re\u0301union", "resume"),
    (WORLD, "STRASSE", "street"),
    (WORLD, "데이터베이스 백업", "korean"),
    (WORLD, "証明書の更新をお願いします", "japanese"),
    (WORLD, "ช่วยสำรองฐานข้อมูลหน่อย", "thai"),
    (WORLD, "मेरा पासवर्ड", "hindi"),
    (WORLD, "очистить КЭШ", "russian"),
    (CHORES, "could you please tell me what I should do about this invoice?", "create_invoice"),
    (CHORES, "thanks, that was great", None),
]


@pytest.mark.parametrize(("catalog", "problem", "first"), CASES, ids=[case[1] for case in CASES])
def test_the_first_row(catalog, problem, first):
    result = Router(catalog, "weighted").route(problem)
    assert (result.rows[0].slug if result.rows else None) == first
    assert len({row.score for row in result.rows[:2]}) == len(result.rows[:2]), "won on a tie"
    assert (result.reason is None) == bool(first)
    assert_adds_up(result.to_dict())


def test_a_short_word_does_not_match_inside_a_longer_one():
    router = Router(catalog_of(art="Draw a cartoon.", shop="Empty the cart."), "weighted")
    assert [row.slug for row in router.using(related_words=False).route("cart").rows] == ["shop"]


def test_a_word_in_every_entry_still_counts():
    router = Router(catalog_of(a="Redis", b="Redis and more"), "weighted")
    assert all(row.score > 0 for row in router.route("redis").rows)
    assert len(router.route("redis").rows) == 2


def test_an_intact_phrase_beats_its_scattered_words():
    catalog = catalog_of(e1="start a cold brew", e2="brew a cold start")
    assert Router(catalog, "weighted").route("a cold start").rows[0].slug == "e2"


def test_the_reported_hard_cases(outside_data):
    report = evaluate_fixture_dir(outside_data / "hard-cases")
    failed = {case["case_id"] for case in report["cases"] if not case["passed"]}
    assert failed <= {"product_homonym_a", "one_incidental_word_a"}
    assert report["case_count"] >= 25
