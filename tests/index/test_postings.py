"""The index's parts against plain counting, as built, as saved and through chains of edits."""

import random
from collections import Counter

import pytest

from router import Catalog
from router.index.cache import BoundedCache, CacheBudget
from router.index.corpus import Corpus
from router.index.parts import Field, Record
from router.index.postings import Postings

ODD_TERMS = ["", "\0", "a\nb", "\ud800", "\uffff", "\U00020000", "ÿ", "þ", "表空"]
TERMS = ODD_TERMS + [f"t{number}" for number in range(150)]
WORDS = Field("test_words", lambda entry: entry.payload)
SIZES = Record("test_sizes", lambda entries: (b"x" * len(entry.payload) for entry in entries))


def entry(chance, slug):
    return {"slug": slug, "payload": chance.choices(TERMS, k=chance.choice([0, 1, 3, 40]))}


def assert_counts(postings, entries):
    counted = [Counter(entry.payload) for entry in entries]
    assert list(postings) == sorted(set().union(*counted))
    for term in TERMS:
        expected = [(place, counts[term]) for place, counts in enumerate(counted) if term in counts]
        assert list(zip(*postings.of(term), strict=True)) == expected
        assert (term in postings) == bool(expected)
    assert list(postings.starting_with("t1")) == [t for t in postings if t.startswith("t1")]
    assert list(postings.lengths) == [counts.total() for counts in counted]
    assert list(postings.distinct) == list(map(len, counted))


@pytest.mark.parametrize("seed", range(12))
def test_parts_stay_true_through_edits(seed):
    chance = random.Random(seed)
    corpus = Corpus(Catalog(entry(chance, f"e{n}") for n in range(chance.choice([0, 3, 300]))))
    for _ in range(10):
        kept = {entry.slug: entry for entry in corpus.entries}
        for slug in chance.sample(sorted(kept), min(len(kept), chance.choice([0, 1, 2, 40]))):
            del kept[slug]
        for number in chance.sample(range(400), chance.choice([0, 1, 2, 40])):
            kept[f"e{number}"] = entry(chance, f"e{number}")
        corpus = Corpus(Catalog(kept.values()), earlier=corpus)
        if chance.random() < 0.7:
            postings, records = corpus.postings(WORDS), corpus.records(SIZES)
            assert_counts(postings, corpus.entries)
            assert_counts(Postings.from_sections(postings.to_sections()), corpus.entries)
            sizes = [len(records[position]) for position in range(corpus.size)]
            assert sizes == [len(entry.payload) for entry in corpus.entries]


def test_a_count_too_large_for_two_bytes_survives_an_edit():
    before = Corpus(Catalog([{"slug": "b", "payload": ["t1"]}]))
    before.postings(WORDS)
    after = Corpus(
        Catalog([*before.entries, {"slug": "a", "payload": ["t1"] * 70_000}]), None, before
    )
    assert_counts(after.postings(WORDS), after.entries)


def test_an_edit_analyses_only_its_entries():
    read = []
    field = Field("test_read", lambda entry: read.append(entry.slug) or ())
    before = Corpus(Catalog({"slug": slug} for slug in "bdf"))
    before.postings(field)
    read.clear()
    entries = [*before.entries[:2], {"slug": "a"}, {"slug": "f", "description": "new"}]
    Corpus(Catalog(entries), earlier=before).postings(field)
    assert read == ["a", "f"]


def test_caches_share_a_budget_that_counts_their_keys():
    budget = CacheBudget(100_000)
    caches = [BoundedCache(len, budget, lambda _: 0) for _ in range(3)]
    for number in range(300):
        assert caches[number % 3][f"{number:05}" * 1_000] == 5_000
    held = [key for cache in caches for key in (*cache, *cache._aside)]
    assert 50_000 <= sum(map(len, held)) <= 110_000
