"""Which entries share a name or a link, worked out from the index as each is first asked for."""

import math
import posixpath
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from router.index import entities
from router.index.corpus import Corpus
from router.index.entities import DECLARED, OPENING, ROLES, TITLE, Entity, folded, key_of, text_of
from router.index.mask import Mask
from router.text.normalise import normalise
from router.text.stopwords import STOPWORDS
from router.text.words import terms_of

# A phrase is looked for only if one of its words is in at most this many entries.
_RARE_WORD = 50


class Edge(NamedTuple):
    """A way to `targets`: a `link` of type `via`, or the `title`, `name` or `phrase` `via`."""

    kind: str
    via: str
    targets: Sequence[int]

    @property
    def ways(self) -> int:
        """How many other entries it leads to."""
        return len(self.targets) - (self.kind in ("name", "phrase"))


def network_of(corpus: Corpus, visible: Mask, allowed: Mask) -> "Network":
    """Queries with the same scope and filters share what has been worked out."""
    return corpus.derived(_networks)[visible.flags, allowed.flags]


def _networks(corpus: Corpus) -> Mapping[tuple[bytes, bytes], "Network"]:
    return corpus.cache(lambda flags: Network(corpus, *flags), lambda _: 100 * corpus.size)


def _weigh(items: Collection[object]) -> int:
    return 100 + 70 * len(items)


class Network:
    """Only `visible` entries make names, and only `allowed` ones are counted or crossed."""

    def __init__(self, corpus: Corpus, visible: bytes, allowed: bytes) -> None:
        self.entries = corpus.entries
        self.size = allowed.count(1)
        self._is_visible, self._is_allowed = visible.__getitem__, allowed.__getitem__
        self._facts, self._terms = corpus.postings(entities.FACTS), corpus.postings(entities.TERMS)
        self._created = corpus.records(entities.CREATED).numbers("d")
        self.known = corpus.cache(self._as_written, lambda _: 300)
        self.having = corpus.cache(self._having, _weigh)
        self.holders = corpus.cache(self._holders, _weigh)
        self.edges = corpus.cache(self._edges, _weigh)
        self.phrases = corpus.cache(self._phrases, _weigh)
        self._links = corpus.cache(self._links_from, _weigh)
        self._names = corpus.cache(self._names_from, lambda names: 100 + 200 * len(names))
        self.text = corpus.cache(self._folded_text, len)

    def mentions(self, said: Sequence[str]) -> Iterator[tuple[int, int, str]]:
        """Each run of words that is a name, with its start and end. One word must be declared."""
        for start, word in enumerate(said):
            for length, roles in self._names[word].items():
                role = roles.get(key := " ".join(said[start : start + length]))
                if role and (length > 1 or role == DECLARED):
                    yield start, start + length, key

    def role(self, key: str) -> str:
        """The surest role of a name in a visible entry. If only hidden ones have it, it is none."""
        return self._names[key.partition(" ")[0]].get(key.count(" ") + 1, {}).get(key, "")

    def _as_written(self, key: str) -> Entity | None:
        """A name as a visible entry writes it."""
        role = self.role(key)
        for position in filter(self._is_visible, self._facts.positions(f"name {key} :{role}")):
            found = entities.entities_of(self.entries[position])
            return next(entity for entity in found if entity.role == role and key in entity.keys)
        return None

    def naming(self, entity: Entity) -> set[int]:
        return {position for key in entity.keys for position in self.holders[key]}

    def titled(self, key: str) -> list[int]:
        return self._with("name", f"{key} :{TITLE}")

    def causes(self, among: set[int]) -> set[int]:
        """Those of some entries that a link calls the cause of another of them."""
        return {
            position if normalise(kind) == "causes" else other
            for position in among
            if self.entries[position].links
            for other, kind in self._links[position].items()
            if other in among and normalise(kind) in ("causes", "caused by")
        }

    def during(self, *ends: datetime) -> list[int]:
        """The entries created from one moment up to but not including another, oldest first."""
        at = (bisect_left(self.dated, m.timestamp(), key=self._created.__getitem__) for m in ends)
        return self.dated[slice(*at)]

    @cached_property
    def dated(self) -> list[int]:
        found = (p for p, created in enumerate(self._created) if created < math.inf)
        return sorted(filter(self._is_allowed, found), key=self._created.__getitem__)

    def word_weights(self, said: Iterable[str]) -> list[tuple[frozenset[int], int]]:
        """For each term of some words: who has it, and how rare it is, in bits."""
        held = [self.having[term] for term in dict.fromkeys(terms_of(list(said)))]
        return [(holders, (self.size // (len(holders) or 1)).bit_length()) for holders in held]

    def _with(self, fact: str, key: str) -> list[int]:
        return list(filter(self._is_allowed, self._facts.positions(f"{fact} {key}")))

    def _folded_text(self, position: int) -> str:
        return f" {key_of(text_of(self.entries[position]))} "

    def _having(self, term: str) -> frozenset[int]:
        return frozenset(filter(self._is_allowed, self._terms.positions(term)))

    def _names_from(self, word: str) -> dict[int, dict[str, str]]:
        """The names that start with a word, by length, each with its surest role."""
        names: dict[int, dict[str, str]] = {}
        for fact in self._facts.starting_with(f"name {word} "):
            key, _, role = fact.removeprefix("name ").partition(" :")
            is_name = role != OPENING and not STOPWORDS.issuperset(key.split())
            if is_name and any(map(self._is_visible, self._facts.positions(fact))):
                roles = names.setdefault(key.count(" ") + 1, {})
                roles[key] = min(role, roles.get(key, role), key=ROLES.index)
        return names

    def _holders(self, key: str) -> list[int]:
        """The entries that have a name or phrase. One word needs its capital, unless declared."""
        facts = self._facts.starting_with(f"name {key} :")
        found = {p for fact in facts for p in self._facts.positions(fact) if self._is_allowed(p)}
        if (" " in key or self.role(key) == DECLARED) and (own := terms_of(key.split())):
            likely = frozenset.intersection(*sorted([self.having[term] for term in own], key=len))
            found.update([p for p in likely - found if f" {key} " in self.text[p]])
        return sorted(found)

    def _edges(self, position: int) -> list[Edge]:
        """An entry's links, in either direction, and the names that it shares."""
        entry = self.entries[position]
        sources = sorted({p for name in entities.aliases(entry) for p in self._with("link", name)})
        links = {p: self._links[p][position] for p in sources if position in self._links[p]}
        edges = [Edge("link", kind, (p,)) for p, kind in (links | self._links[position]).items()]
        keys = {key for entity in entities.entities_of(entry) for key in entity.keys}
        keys.update(key for _, _, key in self.mentions(self.text[position].split()))
        for key in sorted(filter(self.role, keys)):
            if len(holders := self.holders[key]) > 1 and position in holders:
                if (titled := self.titled(key)) and position not in titled:
                    edges.append(Edge(TITLE, key, titled))
                edges.append(Edge("name", key, holders))
        return edges

    def _phrases(self, position: int) -> list[Edge]:
        """The pairs of words in an entry's title and description that others have too."""
        entry = self.entries[position]
        pairs = {
            " ".join(pair): None
            for clause in f"{entry.name},{entry.description}".replace(". ", ",").split(",")
            for pair in pairwise(folded(clause))
            if STOPWORDS.isdisjoint(pair)
            and 1 < min([len(self.having[term]) for term in terms_of(list(pair))]) <= _RARE_WORD
        }
        return [Edge("phrase", key, held) for key in pairs if len(held := self.holders[key]) > 1]

    def _links_from(self, position: int) -> dict[int, str]:
        """Where an entry's links lead, with their types. A path decides between namesakes."""
        entry, found = self.entries[position], dict[int, str]()
        for alias, kind, path in entities.links_of(entry):
            targets = self._with("alias", alias)
            file = posixpath.normpath(posixpath.join(posixpath.dirname(entry.path), path))
            for other in [p for p in targets if self.entries[p].path == file] or targets:
                found.setdefault(other, kind)
        return {other: kind for other, kind in found.items() if other != position}
