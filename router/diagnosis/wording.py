"""Which phrases of the problem an entry should take up or disown, and where to write them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations, islice
from typing import Any

from router.catalog import Entry
from router.catalog.editing import reread
from router.diagnosis.choosing import phrases_to_add, phrases_to_refuse
from router.diagnosis.phrases import Phrase
from router.diagnosis.report import Proposal
from router.diagnosis.trial import DELIVERED, Trial
from router.model import fate

# Hosts refuse a skill whose description is longer (the Agent Skills specification).
_LONGEST_SKILL_DESCRIPTION = 1024
# Short of first, an edit is worth making only if the entry lands where an agent still looks.
_LOWEST_USEFUL_RANK = 3
_MOST_TOGETHER = 3
_SENTENCE_ENDS = ".!?。！？"

Edit = Callable[[Entry, Sequence[str]], Proposal | None]
Goal = Callable[[Proposal], bool]


def reworded(trial: Trial) -> Proposal | None:
    """A proven edit that puts the entry first; failing that, near the top if it was not."""
    goals = [_is_first] if _is_near_the_top(trial.unedited) else [_is_first, _is_near_the_top]
    return _search(trial, phrases_to_add(trial), (_as_trigger, _as_problem_space, _as_tag), goals)


def refused(trial: Trial, drawn_by: Mapping[str, float]) -> Proposal | None:
    """A proven "not for" clause that takes the entry out of the rows; failing that, off the top."""
    entry = trial.entry

    def finds_itself(edit: Proposal) -> bool:
        options = {"scope": trial.options.get("scope"), "limit": 1}
        rows = trial.router_with(edit).route(entry.description[:1000], **options).rows
        return any(row.slug == entry.slug for row in rows)

    must_find_itself = finds_itself(trial.unedited)

    def reaching(*stages_to_leave: str) -> Goal:
        return lambda edit: (
            edit.outcome not in stages_to_leave and (not must_find_itself or finds_itself(edit))
        )

    goals = [reaching(*DELIVERED)]
    if trial.unedited.outcome == fate.SELECTED:
        goals.append(reaching(fate.SELECTED, fate.ALWAYS))
    return _search(trial, phrases_to_refuse(trial, drawn_by), (_as_refusal,), goals)


def _is_first(edit: Proposal) -> bool:
    return edit.outcome == fate.SELECTED


def _is_near_the_top(edit: Proposal) -> bool:
    return edit.outcome in DELIVERED and (edit.rank or 0) <= _LOWEST_USEFUL_RANK


def _search(
    trial: Trial, phrases: Sequence[Phrase], places: Sequence[Edit], goals: Sequence[Goal]
) -> Proposal | None:
    """The fewest phrases that reach the best goal, preferring an edit that breaks no query."""
    choices = list(_choices(phrases))
    if trial.most_tries < len(choices):
        choices = [max(choices, key=len)]
    written = (place(trial.entry, chosen) for place in places for chosen in choices)
    untried = map(trial.tried, islice(filter(None, written), trial.most_tries))
    tried: list[Proposal] = []

    def attempts() -> Iterator[Proposal]:
        yield from list(tried)
        for edit in untried:
            tried.append(edit)
            yield edit

    for goal in goals:
        costly = []
        for edit in filter(None, map(trial.weighed, filter(goal, attempts()))):
            if not edit.broken:
                return edit
            costly.append(edit)
        if costly:
            return min(costly, key=lambda edit: len(edit.broken or ()) - len(edit.fixed or ()))
    return None


def _choices(phrases: Sequence[Phrase]) -> Iterator[list[str]]:
    """Each phrase alone, then those that share no word, together."""
    for size in range(1, _MOST_TOGETHER + 1):
        for chosen in combinations(phrases, size):
            stems = [set(phrase.terms) for phrase in chosen]
            if sum(map(len, stems)) == len(set().union(*stems)):
                yield [phrase.text for phrase in chosen]


def _as_trigger(entry: Entry, phrases: Sequence[str]) -> Proposal | None:
    return _with_sentence(entry, f"Also use for {_listed(phrases, 'and')}.")


def _as_refusal(entry: Entry, phrases: Sequence[str]) -> Proposal | None:
    return _with_sentence(entry, f"Not for {_listed(phrases, 'or')}.")


def _with_sentence(entry: Entry, sentence: str) -> Proposal | None:
    lead = entry.description.rstrip()
    # A new sentence, so that the words cannot join a closing "not for ..." clause.
    lead += "." * bool(lead and lead[-1] not in _SENTENCE_ENDS) + " " * bool(lead)
    is_too_long = len(entry.description) <= _LONGEST_SKILL_DESCRIPTION < len(lead + sentence)
    if entry.kind == "skill" and is_too_long:
        return None
    # Reading the file again would make a trigger of the sentence too, and so must the proof.
    before = entry.to_dict()
    after = reread(entry, before | {"description": lead + sentence})[0].to_dict()
    changes = {name: value for name, value in after.items() if value != before.get(name)}
    return Proposal(f"add to the description: {sentence}", changes)


def _as_problem_space(entry: Entry, phrases: Sequence[str]) -> Proposal:
    what = f"add the problem space{'s' * (len(phrases) > 1)} {_listed(phrases, 'and')}"
    return Proposal(what, with_routing(entry, problem_spaces=phrases))


def _as_tag(entry: Entry, phrases: Sequence[str]) -> Proposal:
    what = f"add the tag{'s' * (len(phrases) > 1)} {_listed(phrases, 'and')}"
    return Proposal(what, {"tags": [*entry.tags, *phrases]})


def _listed(phrases: Sequence[str], conjunction: str) -> str:
    """In quotes, as the user's words: then any stretch of a sentence reads well."""
    *others, last = (f'"{phrase}"' for phrase in phrases)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def with_routing(entry: Entry, **additions: Sequence[str]) -> dict[str, Any]:
    """The change that adds values to some of an entry's routing lists."""
    written = entry.to_dict()
    key = "routing_summary" if written.get("routing_summary") else "routing"
    routing = dict(written.get(key) or {})
    for name, values in additions.items():
        present = routing.get(name) or []
        routing[name] = [*([present] if isinstance(present, str) else present), *values]
    return {key: routing}
