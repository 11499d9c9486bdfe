"""Whose text has each name or phrase that any entry gives: one pass over all the text."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from itertools import chain, compress, count, pairwise

from router.catalog.entry import Entry
from router.index import entities
from router.index.corpus import Corpus
from router.index.entities import DECLARED, folded, text_of
from router.index.postings import Postings
from router.index.records import Records
from router.index.vocabulary import encoded
from router.text.stopwords import STOPWORDS


class Mentions:
    """It covers hidden entries too, so ask it only about names that a visible entry gives."""

    def __init__(self, corpus: Corpus) -> None:
        sections = corpus.summary("entity_mentions", lambda: _sections(corpus))
        self._shared = Records.from_sections(sections[:2])
        self.holders = Postings.from_sections(sections[2:])

    def shared_names(self, position: int) -> list[str]:
        """The names that an entry gives or mentions, and that another entry has too. Sorted."""
        return self._shared[position].decode("utf-8", "surrogatepass").split("\n")[:-1]


def phrases_of(entry: Entry) -> list[str]:
    """The pairs of words in an entry's title and description, but for stopwords."""
    clauses = f"{entry.name},{entry.description}".replace(". ", ",").split(",")
    pairs = (pair for clause in clauses for pair in pairwise(folded(clause)))
    return list(dict.fromkeys(" ".join(pair) for pair in pairs if STOPWORDS.isdisjoint(pair)))


def _sections(corpus: Corpus) -> list[bytes]:
    given: list[set[str]] = [set() for _ in corpus.entries]
    # One word is looked for only if it is declared: otherwise it needs its capital.
    sought: set[str] = set()
    for fact, (positions, _) in corpus.postings(entities.NAMES).items():
        key, role, _ = fact.split("\t", 2)
        for position in positions:
            given[position].add(key)
        if " " in key or role == DECLARED:
            sought.add(key)
    keys = sought.union(*map(phrases_of, corpus.entries))
    starts = {key[:end] for key in keys for end, letter in enumerate(key) if letter == " "}

    mentioned = [set(_found(folded(text_of(entry)), keys, starts)) for entry in corpus.entries]
    held = list(map(set.union, given, mentioned))
    shared = {key for key, times in Counter(chain.from_iterable(held)).items() if times > 1}
    names, kept = shared & set().union(*given), shared | sought
    by_entry = Records.build(encoded("\n".join([*sorted(own & names), ""])) for own in held)
    by_key = Postings.build(list(own & kept) for own in mentioned)
    return [*by_entry.to_sections(), *by_key.to_sections()]


def _found(words: Sequence[str], keys: Set[str], starts: Set[str]) -> Iterator[str]:
    """The keys that stand in some words. `starts` has every key less one or more last words."""
    pairs = list(map(" ".join, pairwise(words)))
    yield from filter(keys.__contains__, chain(words, pairs))
    for place in compress(count(), map(starts.__contains__, pairs)):
        run, end = pairs[place], place + 2
        while run in starts and end < len(words):
            run, end = f"{run} {words[end]}", end + 1
            if run in keys:
                yield run
