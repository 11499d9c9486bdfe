"""The problem as a strategy reads it."""

from functools import lru_cache

from router.text.normalise import ROUTE_MATCH_STOPWORDS, normalise
from view.markup import Html, el, join

_MOST_WORDS = 40
_ENOUGH_CHARACTERS = 2_000


def tokens(problem: str, strategy: str = "tiered") -> Html:
    """The problem's words, with stopwords struck out."""
    start = problem[:_ENOUGH_CHARACTERS]
    if strategy == "tiered":
        found, ignored = normalise(start).split(), ROUTE_MATCH_STOPWORDS
    elif strategy == "scoped":
        from router.strategies.scoped.codes import problem_terms

        # An error code is one term here, and stopwords are already gone.
        found, ignored = list(problem_terms(start).values()), frozenset()
    else:
        from router.text.stopwords import STOPWORDS
        from router.text.words import words

        found, ignored = words(start), STOPWORDS
    drawn = [_token(word, word in ignored) for word in found[:_MOST_WORDS]]
    is_cut = len(found) > _MOST_WORDS or start != problem
    label = el("small", "Read as" if found else "No words yet")
    return el("p", label, " ", drawn, is_cut and "…", class_="tokens")


@lru_cache(maxsize=2 * _MOST_WORDS)
def _token(word: str, is_ignored: bool) -> Html:
    return join(el("s", word, title="stopword") if is_ignored else el("span", word), " ")
