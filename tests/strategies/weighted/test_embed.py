import math
import sys

import pytest

from router import Entry, Router, RouterError
from tests.minilm import run_recipe
from tests.support import assert_adds_up, catalog_of, slugs

TOPICS = [("dog", "hund"), ("cat", "katze"), ("bird", "vogel"), ("fish", "fisch"), ("cow", "kuh")]
PETS = catalog_of(**{f"e{n}": f"Feed the {names[0]}." for n, names in enumerate(TOPICS)})


def bilingual(texts, offset=0):
    return [[offset + any(n in text.lower() for n in names) for names in TOPICS] for text in texts]


def test_the_model_finds_what_shares_no_word_and_its_points_are_one_node():
    result = Router(PETS, "weighted", embed=bilingual).route("Meine Katze hat Hunger")
    assert slugs(result) == ["e1"]
    (node,) = result.rows[0].explanation.children
    leaves = {part.name: part.value for part in node.walk()}
    assert (node.detail["how"], leaves["likeness"]) == ("meaning", pytest.approx(1, abs=0.015))
    assert_adds_up(result.to_dict())


def test_a_model_that_finds_everything_alike_still_tells_them_apart():
    router = Router(PETS, "weighted", embed=lambda texts: bilingual(texts, offset=0.7))
    assert slugs(router.route("Meine Katze hat Hunger")) == ["e1"]


def test_each_entry_is_embedded_once_even_through_an_edit():
    calls = []
    router = Router(PETS, "weighted", embed=lambda texts: calls.append(texts) or bilingual(texts))
    router.route("Hund")
    router.using(min_confidence=0.2).route("Kuh")
    router.edited([Entry(slug="e9", description="Wash the cow.")]).route("Kuh")
    assert [len(texts) for texts in calls] == [2 * 5, 1, 1, 2, 1]


def test_related_words_off_never_calls_the_model():
    router = Router(PETS, "weighted", embed=lambda texts: 1 / 0, related_words=False)
    assert slugs(router.route("a cat")) == ["e1"]


@pytest.mark.parametrize(
    ("embed", "says"),
    [
        (lambda texts: None, "a list of numbers for each text"),
        (lambda texts: [[1.0]], "1 vectors for 10 texts"),
        (lambda texts: [[1.0] * n for n in range(len(texts))], "one length"),
        (lambda texts: [[math.nan, 1] for _ in texts], "not finite"),
        (lambda texts: [[1.0] * len(texts) for _ in texts], "one model for both"),
    ],
)
def test_a_bad_answer_from_the_model_is_named(embed, says):
    with pytest.raises(RouterError, match=says):
        Router(PETS, "weighted", embed=embed).route("a cat")


@pytest.mark.skipif(sys.version_info < (3, 11), reason="tokenizers 1 needs Python 3.11")
def test_the_manuals_recipe_runs():
    try:
        names, printed = run_recipe()
    except FileNotFoundError as error:
        pytest.skip(f"the model cannot be downloaded: {error}")
    assert "the caller's model finds them alike" in printed
    router, paraphrase = names["router"], "the chatbot has amnesia"
    assert slugs(router.route(paraphrase))[0] == "context-window-compaction"
    assert not router.using(related_words=False).route(paraphrase).rows
