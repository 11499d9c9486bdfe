"""Two skills for one job, however differently their descriptions are worded."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from router.basics.errors import describe
from router.catalog import Entry
from router.lexicon import likeness
from router.lint.finding import Finding
from router.text.words import terms, words

# Words of a name that say what sort of skill it is, and not what it is for.
_ROLES = frozenset(
    terms(
        """assistant best builder creator expert generator guide helper maker master practices pro
        skill specialist tool writer writing"""
    )
)
_ALIKE = 0.7
# Skills this alike may differ in one word of a name, if the other skill is this near to it.
_VERY_ALIKE, _RELATED = 0.85, 0.25
# A word that a whole family of skills has leads to only so many of them.
_MOST_COMPARED = 30


class _Skill(NamedTuple):
    entry: Entry
    name: dict[str, str]
    text: str
    terms: frozenset[str]


def same_job_faults(entries: list[Entry]) -> Iterator[Finding]:
    """Each skill's description has the other's name in it, word for word, and they mean alike.

    Siblings differ in a word of the name: "rust-server" and "python-server".
    """
    skills = [_skill(entry) for entry in entries if entry.kind == "skill" and not entry.pinned]
    earlier: dict[str, list[_Skill]] = defaultdict(list)
    for skill in skills:
        met = {o.entry.slug: o for term in skill.name for o in earlier[term][-_MOST_COMPARED:]}
        if twin := next((other for other in met.values() if _do_one_job(skill, other)), None):
            message = f"seems to do the same job as {describe(twin.entry.slug)}"
            remedy = "Merge them, or name the other in each description and say when to use which."
            yield Finding("warning", "same-job", skill.entry, message, remedy)
        for term in skill.terms:
            earlier[term].append(skill)


def _skill(entry: Entry) -> _Skill:
    name = {term: word for word in words(entry.name) for term in terms(word) if term not in _ROLES}
    text = f"{entry.name} {entry.description}"
    # "Post-mortem" is "postmortem" too.
    return _Skill(entry, name, text, frozenset(terms(f"{text} {text.replace('-', '')}")))


def _do_one_job(one: _Skill, other: _Skill) -> bool:
    pairs = ((one, other), (other, one))
    unshared = [(word, b) for a, b in pairs for term, word in a.name.items() if term not in b.terms]
    if len(unshared) > 1 or not other.name or one.entry.scope != other.entry.scope:
        return False
    if any(_points_to(a.entry, b.entry) for a, b in pairs):
        return False
    is_related = all(likeness(word, skill.text) >= _RELATED for word, skill in unshared)
    return is_related and likeness(one.text, other.text) >= (_VERY_ALIKE if unshared else _ALIKE)


def _points_to(entry: Entry, other: Entry) -> bool:
    """As "For pages, see seo-audit". A name that is a plain word needs the "see" or quotes."""
    before = r"(?:[Ss]ee |[Uu]se |[`'\"])" if other.name.isalpha() else r"(?<![\w-])"
    return bool(re.search(rf"{before}{re.escape(other.name)}(?![\w-])", entry.description))
