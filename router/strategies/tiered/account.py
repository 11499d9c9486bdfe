"""The explanation of a tiered score."""

from router.catalog.entry import Entry
from router.model.explanation import Explanation
from router.model.row import TIERS, Account
from router.strategies.tiered.scoring import (
    TIER_FIELDS,
    NamedText,
    NormalisedProblem,
    Weights,
    field_match,
)
from router.text.display import counted, excerpt, one_line
from router.text.normalise import normalise, phrase_span, token_spans

MAX_MATCHED_NOTES = 8


def account(entry: Entry, problem: NormalisedProblem, weights: list[Weights]) -> Account:
    """Each tier as the best of its matching fields. A tier left out of `weights` scores 0."""
    tiers: list[Explanation] = []
    note_ids: dict[str, None] = {}
    for number, (tier, fields) in enumerate(zip(TIERS, TIER_FIELDS, strict=True)):
        scoring = []
        for field in fields(entry) if number < len(weights) else ():
            node = _field_node(field, problem, weights[number])
            if node:
                scoring.append(node)
                if field.note_id is not None:
                    note_ids[field.note_id] = None
        tiers.append(Explanation.max(tier, sorted(scoring, key=lambda node: -node.value)))
    return Account(
        Explanation.sum("score", tiers),
        {tier.name: tier.value for tier in tiers},
        list(note_ids)[:MAX_MATCHED_NOTES],
    )


def _field_node(
    field: NamedText, problem: NormalisedProblem, weights: Weights
) -> Explanation | None:
    text = normalise(field.text)
    how, times = field_match(text, problem)
    weight: int = getattr(weights, how)
    if not times * weight:
        return None
    if how == "token":
        present = set(text.split())
        words = [token for token in problem.tokens if token in present]
        spans = token_spans(field.text, set(words))
    else:
        words, spans = problem.phrase.split(), [phrase_span(field.text, problem.phrase)]
    shown, marks = excerpt(field.text, spans)
    evidence = {"field": field.name, "text": shown, "marks": marks, "words": words, "how": how}
    flags = _quirks(how, text, problem, times - len(words), times * weight > weights.exact)
    if flags:
        evidence["flags"] = flags
    name = f'{field.name} "{one_line(field.text, 60)}"'
    if how != "token":
        verb = "equals" if how == "exact" else "contains"
        return Explanation.leaf(f"{name} {verb} the problem", weight, **evidence)
    found = {key: value for key, value in evidence.items() if key in ("field", "words", "how")}
    factors = (
        Explanation.leaf(f"{counted(times, 'token')} found: {', '.join(words)}", times, **found),
        Explanation.leaf("points a token", weight),
    )
    return Explanation.product(name, factors, **evidence)


def _quirks(
    how: str, text: str, problem: NormalisedProblem, repeats: int, beats_exact: bool
) -> list[str]:
    """The published behaviours that surprise people, named when they happen."""
    if how != "token":
        is_inside = f" {problem.phrase} " not in f" {text} "
        return ["the phrase matched inside a word"] if is_inside else []
    flags = ["a repeated word counted again"] if repeats else []
    return [*flags, "token hits outscore an exact match"] if beats_exact else flags
