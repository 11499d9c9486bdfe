"""The explanation of a scoped row."""

import math
from collections import Counter
from typing import Literal, NamedTuple

from router.catalog.entry import Entry
from router.model.explanation import DECIMALS, Explanation
from router.model.row import Account
from router.strategies.scoped.codes import card_body, card_terms, spans_of
from router.strategies.scoped.scoring import SATURATION, UNIT, ScopedSettings, term_points
from router.strategies.scoped.search import TextSearch
from router.strategies.scoped.typos import Typo
from router.text.display import counted, excerpt
from router.text.passage import Passage

# Marking a word means reading the whole field again, so a pasted log gets marks for only some.
_MOST_WORDS_MARKED = 24
_KEY_WORDING = {
    "human_correction": ("it is a human correction", "it is not a human correction"),
    "exact_code": ("it has the exact code", "no exact code selects it"),
    "asset_bound": ("it is bound to this asset", "it is not bound to this asset"),
    "phase_one": ("it has every term", "it lacks a term"),
    "score": ("its score is higher", "its score is lower"),
    "occurrence_count": ("it has occurred more often", "it has occurred less often"),
    "recall_hit_count": ("it was recalled more often", "it was recalled less often"),
    "slug": ("its slug sorts first", "its slug sorts later"),
}


class Placing(NamedTuple):
    """The order key that put a card ahead of the next match, or behind the one before."""

    key: str
    side: Literal["ahead", "behind", "alone"]


class Standing(NamedTuple):
    """How a card was found, and where it stands."""

    codes: list[str]
    phase: int | None
    rank: float
    scope_weight: float
    scope_match: str
    placing: Placing | None


def account(
    entry: Entry, position: int, search: TextSearch, standing: Standing, settings: ScopedSettings
) -> Account:
    """Occurrences x 6/pi^2 x 1/terms, which is the rank, x the scope weight."""
    words = _word_nodes(entry, position, search, settings)
    occurrences = Explanation.sum("weighted occurrences", words.values())
    term_count = len(search.terms) or 1
    factors = (
        occurrences,
        Explanation.leaf("1 / (π²/6), the most that one term can add", SATURATION),
        Explanation.leaf(f"1 / {counted(term_count, 'distinct term')}", 1 / term_count),
        Explanation.leaf(f"scope weight: {standing.scope_match}", standing.scope_weight),
    )
    flags = [f"selected by the exact code {code}" for code in standing.codes]
    tree = Explanation.product("score", factors, **({"flags": flags} if flags else {}))
    typos = [search.typos[term] for term in words if term in search.typos]
    remarks = [f"Exact code {', '.join(standing.codes)}."] if standing.codes else []
    remarks += [*map(_typo_sentence, typos), *_placing_sentence(standing.placing)]
    details = {
        "rank": standing.rank,
        "scope_weight": standing.scope_weight,
        "phase": standing.phase,
        "matched_codes": list(standing.codes),
        "typos": [typo._asdict() for typo in typos],
        "placed_by": standing.placing.key if standing.placing else None,
        "occurrence_count": entry.occurrence_count,
        "recall_hit_count": entry.recall_hit_count,
        "last_seen": entry.last_seen.date().isoformat() if entry.last_seen else None,
        "remark": " ".join(remarks),
    }
    return Account(tree, _by_field(tree.value, occurrences), details=details)


def _word_nodes(
    entry: Entry, position: int, search: TextSearch, settings: ScopedSettings
) -> dict[str, Explanation]:
    texts = {"title": entry.name, "body": card_body(entry)}
    counts = [Counter(card_terms(text)) for text in texts.values()]
    passages = {field: Passage(text) for field, text in texts.items()}
    nodes: dict[str, Explanation] = {}
    for term, word in search.terms.items():
        scored, synonym = search.stand_ins.get((term, position), (term, ""))
        times = [count[scored] for count in counts]
        if not any(times):
            continue
        typo = search.typos.get(term)
        leaves = []
        for field, count, points in zip(texts, times, term_points(settings, *times), strict=True):
            if count:
                spans = spans_of(passages[field], scored) if len(nodes) < _MOST_WORDS_MARKED else []
                text, marks = excerpt(texts[field], spans)
                evidence = {"field": field, "text": text, "marks": marks, "words": [word]}
                name = f"{synonym or word}, {counted(count, 'time')} in the {field}"
                how = "trigram" if typo else "synonym" if synonym else "term"
                leaves.append(Explanation.leaf(name, points / UNIT, **evidence, how=how))
        meant = typo.stands_for if typo else synonym
        name = f'"{word}", read as "{meant}"' if meant else f'"{word}"'
        nodes[term] = Explanation.sum(name, leaves, word=word)
    return nodes


def _by_field(score: float, occurrences: Explanation) -> dict[str, float]:
    titles = (node.value for node in occurrences.walk() if node.detail.get("field") == "title")
    title = round(score * math.fsum(titles) / (occurrences.value or 1), DECIMALS)
    return {"title": title, "body": max(round(score - title, DECIMALS), 0.0)}


def _typo_sentence(typo: Typo) -> str:
    return f'Read "{typo.word}" as "{typo.stands_for}" (trigram similarity {typo.similarity:.2f}).'


def why_behind(key: str) -> str:
    """How a card loses to another by one of the order keys."""
    return _KEY_WORDING[key][1]


def _placing_sentence(placing: Placing | None) -> list[str]:
    if placing is None:
        return []
    if placing.side == "alone":
        return ["The only match."]
    ahead, behind = _KEY_WORDING[placing.key]
    return [f"Above the next match: {ahead}." if placing.side == "ahead" else f"Last: {behind}."]
