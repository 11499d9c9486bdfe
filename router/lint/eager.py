"""Entries that the words of ordinary prompts would draw, such as "commit" and "branch"."""

import math
from collections.abc import Iterator
from itertools import combinations

from router.api.router import Router
from router.basics.errors import describe
from router.catalog import Entry
from router.lexicon import background
from router.lint.finding import Finding
from router.text.negation import split_description
from router.text.words import term_of, terms, words

_ADVICE = "Name and describe it by what is particular to its job."
_WORDS_TRIED = 6
_LONGEST_READ = 2_000
# Words are tried in a sentence, since nobody types them alone.
_SENTENCE = "now let me see {}"
# Shares of ordinary prompts, were words independent. Those of one topic meet far more often.
_MANY, _NEGLIGIBLE = 0.0025, 0.0002
# Two words that make a name go together: "code review" is in this share of prompts with "review".
_TOGETHER = 0.3
# A description is all everyday words if it has this many, and their mean share is this high.
_SEVERAL, _EVERYDAY = 6, 0.025


def eager_faults(entry: Entry, hook: Router) -> Iterator[Finding]:
    """`hook` routes at the hook's threshold."""
    text = f"{entry.name} {split_description(entry.description[:_LONGEST_READ])[0]}"
    spelt = {term: word for word in reversed(words(text)) if (term := term_of(word))}
    shares = {word: background().share(term) for term, word in spelt.items() if word.isalpha()}
    named = {spelt.get(term) for term in terms(entry.name)}
    # A word of the name draws an entry far more than one of its description.
    common = sorted(shares, key=lambda w: (-shares[w] * (3 if w in named else 1), w))[:_WORDS_TRIED]
    chances: dict[tuple[str, ...], float] = {
        pair: shares[pair[0]] * shares[pair[1]] for pair in combinations(common, 2)
    }
    name = tuple(word for word in common if word in named and len(word) > 1)
    if 0 < len(name) == len(named) <= 2:
        chances[name] = min(map(shares.__getitem__, name)) * _TOGETHER ** (len(name) - 1)
    if drawing := _drawing(entry, hook, chances):
        said = ", or ".join(" and ".join(map(describe, probe)) for probe in drawing[:3])
        message = f"would get a card on many ordinary prompts: short ones with {said}"
        yield Finding("warning", "eager", entry, message, _ADVICE)
    elif len(shares) >= _SEVERAL and math.fsum(shares.values()) >= _EVERYDAY * len(shares):
        said = ", ".join(map(describe, common))
        message = f"claims many ordinary prompts, since it is described in their words: {said}"
        yield Finding("warning", "eager", entry, message, _ADVICE)


def _drawing(
    entry: Entry, hook: Router, chances: dict[tuple[str, ...], float]
) -> list[tuple[str, ...]]:
    """The likeliest probes that get the entry a card, if together they are likely enough."""
    untried = sorted((p for p in chances if chances[p] >= _NEGLIGIBLE), key=chances.__getitem__)
    drawing: list[tuple[str, ...]] = []
    while math.fsum(chances[probe] for probe in drawing) < _MANY:
        if math.fsum(chances[probe] for probe in (*drawing, *untried)) < _MANY:
            return []
        probe = untried.pop()
        problem = _SENTENCE.format(" ".join(probe))
        rows = hook.route(problem, limit=3, scope=entry.scope or None).rows
        drawing += [probe] * any(row.slug == entry.slug for row in rows)
    return drawing
