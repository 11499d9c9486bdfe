"""Edits to an entry's words: the author's own, or a short problem quoted whole."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from router.catalog import Entry
from router.catalog.editing import reread
from router.diagnosis.report import Proposal
from router.diagnosis.trial import DELIVERED, Trial
from router.model import fate
from router.text.display import one_line
from router.text.words import terms

# Hosts refuse a skill whose description is longer (the Agent Skills specification).
LONGEST_SKILL_DESCRIPTION = 1024
# Short of first, an edit is worth making only if the entry lands where an agent still looks.
_LOWEST_USEFUL_RANK = 3
# Each trial indexes the description again, and one sentence is lost in a longer one.
_LONGEST_EXTENDED = 20_000
_SENTENCE_ENDS = ".!?。！？"
# Up to eight words and no punctuation, number or path. More is one person's own story.
_WORD = r"[^\W\d_](?:[\w'’+#-]){0,23}"
_PLAIN_REQUEST = re.compile(rf"{_WORD}(?: {_WORD}){{0,7}}")


def as_written(trial: Trial, text: str, replace: bool) -> Proposal:
    """The author's wording with its outcome, good or bad."""
    edit = (
        _described(trial.entry, text.strip(), f"replace the description with: {text.strip()}")
        if replace
        else _with_sentence(trial.entry, text.strip())
    )
    return trial.with_effects(trial.tried(edit))


def reworded(trial: Trial) -> Proposal | None:
    """A proven edit that puts the entry first; failing that, near the top if it was not."""
    entry, edits = trial.entry, []
    if quoted := _quotable(trial):
        edits = [
            _with_sentence(entry, f'Also use for "{quoted}".'),
            Proposal(
                f'add the problem space "{quoted}"', with_routing(entry, problem_spaces=[quoted])
            ),
            Proposal(f'add the tag "{quoted}"', {"tags": [*entry.tags, quoted]}),
        ]
    was_near = trial.unedited.outcome == fate.OUTRANKED and _is_near_the_top(trial.unedited)
    for edit in sorted(_outcomes(trial, edits), key=lambda edit: edit.outcome != fate.SELECTED):
        helps = edit.outcome == fate.SELECTED or (_is_near_the_top(edit) and not was_near)
        if helps and (weighed := trial.weighed(edit)):
            return weighed
    return None


def refused(trial: Trial) -> Proposal | None:
    """A proven "not for" clause that takes the entry out of the rows, or at least off the top."""
    quoted = _quotable(trial)
    # An entry must not be told to refuse what its description says that it does.
    if not quoted or set(terms(quoted)) <= set(terms(trial.entry.description)):
        return None
    for edit in _outcomes(trial, [_with_sentence(trial.entry, f'Not for "{quoted}".')]):
        has_fallen = trial.unedited.outcome == fate.SELECTED and edit.outcome == fate.OUTRANKED
        if edit.outcome not in DELIVERED or has_fallen:
            return trial.weighed(edit)
    return None


def is_too_long(entry: Entry, edit: Proposal) -> bool:
    """Whether an edit gives a skill a description that hosts would refuse."""
    length = len(edit.entry_changes.get("description", ""))
    return entry.kind == "skill" and length > LONGEST_SKILL_DESCRIPTION


def with_routing(entry: Entry, **additions: Sequence[str]) -> dict[str, Any]:
    """The change that adds values to some of an entry's routing lists."""
    written = entry.to_dict()
    key = "routing_summary" if written.get("routing_summary") else "routing"
    routing = dict(written.get(key) or {})
    for name, values in additions.items():
        present = routing.get(name) or []
        routing[name] = [*([present] if isinstance(present, str) else present), *values]
    return {key: routing}


def _quotable(trial: Trial) -> str:
    text = one_line(trial.routed_text).rstrip(_SENTENCE_ENDS)
    is_plain = _PLAIN_REQUEST.fullmatch(text) and terms(text)
    return text if is_plain and len(trial.entry.description) <= _LONGEST_EXTENDED else ""


def _outcomes(trial: Trial, edits: Sequence[Proposal]) -> Iterator[Proposal]:
    """Each edit tried, until one puts the entry first."""
    for edit in edits:
        if not is_too_long(trial.entry, edit):
            yield (tried := trial.tried(edit))
            if tried.outcome == fate.SELECTED:
                return


def _is_near_the_top(edit: Proposal) -> bool:
    return edit.outcome in DELIVERED and (edit.rank or 0) <= _LOWEST_USEFUL_RANK


def _with_sentence(entry: Entry, sentence: str) -> Proposal:
    start = entry.description.rstrip()
    # A new sentence, so that the words cannot join a closing "not for ..." clause.
    start += "." * bool(start and start[-1] not in _SENTENCE_ENDS) + " " * bool(start)
    return _described(entry, start + sentence, f"add to the description: {sentence}")


def _described(entry: Entry, description: str, what: str) -> Proposal:
    """Reading the file again would find triggers in the new text, and so must the trial."""
    before = entry.to_dict()
    after = reread(entry, before | {"description": description})[0].to_dict()
    return Proposal(what, {name: v for name, v in after.items() if v != before.get(name)})
