import os
import subprocess
import sys
from pathlib import Path

import pytest

from router import Router, RouterError, lexicon
from router.lexicon import TABLE_PATH, WORDS_PATH, english, likeness
from router.lexicon.table import CHANGES, READS, encode
from tests.support import ROOT, catalog_of, forget_table


def test_it_fits_its_size_limit():
    assert os.path.getsize(TABLE_PATH) + os.path.getsize(WORDS_PATH) <= 2_500_000


@pytest.mark.parametrize(
    ("text", "near", "far"),
    [
        ("k8s", "kubernetes", "spreadsheet"),
        ("cheap", "budget", "tracing"),
        ("postgres", "database", "weather"),
        ("will it rain tomorrow", "weather forecast", "currency exchange"),
        ("flightbooker", "airline tickets", "compile a kernel"),
    ],
)
def test_it_knows_software_and_everyday_words(text, near, far):
    assert likeness(text, near) > max(likeness(text, far) + 0.15, 0.25)


def test_a_number_or_a_hash_has_no_vector():
    assert [likeness(text, text) for text in ("20261226", "9f86d081884c7d65", "数据", "")] == [
        0
    ] * 4
    assert likeness("invoice", "invoice") == 1


def test_common_words_weigh_less():
    weights = [english().weight(word) for word in ("make", "market", "kubernetes")]
    assert weights == sorted(set(weights))


def test_it_knows_verbs_that_read_from_verbs_that_change():
    verbs = [english().verb(word) for word in ("lists", "fetching", "deleted", "invoice")]
    assert verbs == [READS, READS, CHANGES, 0]


DAMAGE = {
    "missing": lambda data: None,
    "empty": lambda data: b"",
    "cut short": lambda data: data[:-1],
    "one bit": lambda data: data[:9999] + bytes([data[9999] ^ 1]) + data[10000:],
    "another release": lambda data: encode([bytes(64)]),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("name", ["WORDS_PATH", "TABLE_PATH", "BACKGROUND_PATH"])
def test_a_missing_or_damaged_file_gives_a_clear_error(name, damage, tmp_path, monkeypatch):
    whole = Path(getattr(lexicon, name))
    if (data := DAMAGE[damage](whole.read_bytes())) is not None:
        (tmp_path / whole.name).write_bytes(data)
    monkeypatch.setattr(lexicon, name, str(tmp_path / whole.name))
    forget_table()
    with pytest.raises(RouterError, match=rf"table \({whole.name}\) cannot be read.*reinstall"):
        Router(catalog_of(a="Pay an invoice."), "weighted").route("a bill")
    forget_table()


@pytest.mark.parametrize(
    ("arguments", "opened"),
    [
        ("'tiered'", ""),
        ("'weighted', related_words=False", "background.bin words.bin"),
        (
            "'weighted', embed=lambda texts: [[1, len(t)] for t in texts]",
            "background.bin words.bin",
        ),
        ("'weighted'", "background.bin vectors.bin words.bin"),
    ],
)
def test_each_file_is_read_only_when_it_is_needed(arguments, opened):
    code = f"""import os, sys, router
seen = set()
sys.addaudithook(lambda event, given: event == "open" and seen.add(str(given[0])))
router.Router({{"entries": [{{"slug": "pay"}}]}}, {arguments}).route("pay bills").to_dict()
print(*sorted(os.path.basename(path) for path in seen if path.endswith(".bin")))"""
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    assert printed.strip() == opened
