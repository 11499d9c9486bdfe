import pytest

from router import STRICT_CONFIDENCE, Router
from router.samples import sample_catalog
from tests.support import catalog_of, outcomes, slugs

TECHNIQUES = Router(sample_catalog(), "weighted")
STRICT = TECHNIQUES.using(min_confidence=STRICT_CONFIDENCE)
PARTS = {f"part{n}": f"Order spare part {n} from the warehouse." for n in range(20)}
GREETINGS = catalog_of(
    greeting="Respond to a greeting such as hello, hi or good morning.",
    farewell="Say goodbye when the user leaves.",
    gratitude="Reply when someone says thanks or thank you.",
    **PARTS,
)


@pytest.mark.parametrize(
    "turn",
    [
        "yes, go ahead and do the first one",
        "the second option please",
        "hmm, no, roll that back and try it again",
        "thanks, looks like it works now",
        "why did you change that test?",
    ],
)
def test_a_turn_of_conversation_stops_at_its_own_stage(turn):
    result = TECHNIQUES.route(turn)
    assert list(outcomes(result))[-2:] == ["conversation", "small_talk"]
    assert "reads as conversation" in result.reason
    assert TECHNIQUES.using(min_confidence=0).route(turn).rows


@pytest.mark.parametrize(
    ("problem", "slug"),
    [
        ("ok thanks! now the tls certificate needs renewing", "certificate-renewal"),
        ("yes go ahead, and put failed messages on a dead letter queue", "dead-letter-queues"),
        ("怎么做中文分词", "cjk-tokenisation"),
    ],
)
def test_a_chatty_request_is_still_a_request(problem, slug):
    assert slugs(STRICT.route(problem))[0] == slug


@pytest.mark.parametrize("keyword", ["retry", "rollback", "lock", "test"])
def test_a_keyword_is_a_search_even_if_it_could_be_a_turn(keyword):
    assert TECHNIQUES.route(keyword).rows


@pytest.mark.parametrize(
    ("turn", "slug"),
    [
        ("hello there!", "greeting"),
        ("ok, bye for now", "farewell"),
        ("thank you so much", "gratitude"),
    ],
)
def test_a_catalog_about_greetings_gets_them(turn, slug):
    assert slugs(Router(GREETINGS, "weighted").route(turn))[0] == slug


@pytest.mark.parametrize("problem", ["will you tell me a joke", "can you tell me another joke"])
def test_an_entry_that_means_the_same_is_not_taken_for_conversation(problem):
    catalog = catalog_of(jokes="Tell a joke, pun or limerick from the humour database.", **PARTS)
    assert slugs(Router(catalog, "weighted").route(problem))[:1] == ["jokes"]


def test_each_entry_in_everyday_speech_makes_the_catalog_more_lenient():
    everyday = [
        ("hobbies", "What do you like to do? Do you have fun?"),
        ("origin", "Where are you from? Who made you?"),
        ("repeat", "Can you say that again? What did you say?"),
    ]
    holiday = "Company holiday calendar, with the next days off work."
    log_odds = []
    for count in range(len(everyday) + 1):
        catalog = catalog_of(holiday=holiday, **PARTS, **dict(everyday[:count]))
        trace = Router(catalog, "weighted").route("when are we off work next").to_dict()["trace"]
        log_odds += [s["detail"]["log_odds"] for s in trace if s["stage"] == "conversation"]
    assert len(log_odds) == len(everyday) + 1
    assert log_odds == sorted(set(log_odds), reverse=True)


def test_a_request_that_nothing_covers_is_silent_only_when_strict():
    problem = "write a terraform module for our storage buckets"
    assert TECHNIQUES.route(problem).rows
    assert outcomes(STRICT.route(problem))["conversation"] == "request"
    assert STRICT.route(problem).status == "no_match"
