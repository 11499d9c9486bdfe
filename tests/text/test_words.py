import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from snowballstemmer.english_stemmer import EnglishStemmer

from router.text.normalise import normalise
from router.text.passage import Passage
from router.text.stem import stem
from router.text.tokens import estimate_tokens
from router.text.words import terms, words
from tests.support import ROOT


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("getGitHubRepoIDs", "get git hub repo ids"),
        ("parseHTTPResponse S3Bucket k8s", "parse http response s3 bucket k8s"),
        ("billing.refund_payment", "billing refund payment"),
        ("C++, C#, ASP.NET, example.net", "cpp csharp asp dotnet example net"),
        ("don’t touch Ana's", "dont touch ana"),
        ("İstanbul Größe ｆｕｌｌ", "istanbul grosse full"),
        ("把MySQL数据库", "把 my sql 数据 据库"),
        ("мой हिन्दी", "мой हिन्दी"),
    ],
)
def test_words(text, expected):
    assert words(text) == expected.split()


@pytest.mark.parametrize("name", ["GitHub", "DuckDB", "JavaScript", "iPhone", "ZorbleFax"])
def test_any_name_is_indexed_both_split_and_joined(name):
    assert terms(f"about {name}.") == [*terms(" ".join(words(name))), *terms(name.lower())]
    assert len(words(name)) == 2


def test_stems_agree_with_snowball():
    prose = " ".join(file.read_text("utf-8") for file in ROOT.glob("router/samples/*.json"))
    bases = set(re.findall("[a-z]+", prose.lower()))
    bases |= {"add", "ebb", "dy", "even", "paste", "organ", "intern", "biologist", "univers"}
    endings = ("", "s", "ed", "ing", "ly", "ational", "iveness", "ement", "ies")
    vocabulary = sorted(base + ending for base in bases for ending in endings)
    assert len(vocabulary) > 10_000
    assert [*map(stem, vocabulary)] == EnglishStemmer().stemWords(vocabulary)


@given(st.text())
def test_spans_are_ordered_and_inside_the_text(text):
    edges = [edge for span in Passage(text).spans(terms(text)) for edge in span]
    assert edges == sorted(set(edges))
    assert all(0 <= edge <= len(text) for edge in edges)
    assert bool(edges) >= bool(terms(text))


@given(st.text() | st.text(st.characters(max_codepoint=127)))
def test_normalise_follows_the_published_rule(text):
    assert normalise(text) == " ".join(re.sub(r"[_/-]|[^\w\s]", " ", text.lower()).split())


def test_token_estimate():
    assert [estimate_tokens(text) for text in ("", "abcd", "abcde", "数据库ab")] == [0, 1, 2, 4]
