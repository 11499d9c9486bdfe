"""What a visitor can try when an answer disappoints."""

from functools import lru_cache

from router.api.result import Result
from router.model import fate
from router.strategies.tiered.scoring import tier_texts
from router.text.display import counted
from router.text.normalise import normalise, tokens_of
from view import State
from view.catalogs import Source
from view.controls import set_button
from view.markup import Html, el


def other_strategy(result: Result, state: State, source: Source) -> Html:
    """Tiered knows only exact words. When that shows, offer weighted."""
    doubt = result.strategy == "tiered" and _doubt(result, source)
    if not doubt:
        return Html()
    changes = dict.fromkeys(name for name in state if name.startswith("set."))
    switch = set_button("Try weighted", changes | {"strategy": "weighted"}, class_="link")
    return el("p", doubt, " ", switch)


def _doubt(result: Result, source: Source) -> str | None:
    asked, rows = set(tokens_of(normalise(result.problem))), result.rows
    if not rows:
        return "Tiered needs the very words." if asked and _is_unmatched(result, source) else None
    if 2 * len(asked & _words_of(source, rows[0].slug)) <= len(asked):
        return "Few words match."
    return "The best two tie." if rows[1:] and rows[0].score == rows[1].score else None


def _is_unmatched(result: Result, source: Source) -> bool:
    """Whether the words are the cause of no rows, and not a filter or the budget."""
    return not source.router("tiered").route(result.problem, limit=1).rows


@lru_cache(maxsize=64)
def _words_of(source: Source, slug: str) -> frozenset[str]:
    texts = (text for tier in tier_texts(source.catalog.get(slug)) for text in tier)
    return frozenset(normalise(" ".join(texts)).split())


def unscored(result: Result, source: Source) -> Html | None:
    """With no rows, how many entries the scope kept from being scored."""
    if result.rows or not source.scopes:
        return None
    count = sum(result.fate_of(e.slug).stage == fate.SCOPE for e in source.catalog if e.scope)
    said = f"Not scored: {counted(count, 'entry', 'entries')} outside this query's scope."
    return el("p", said, class_="quiet unscored") if count else None
