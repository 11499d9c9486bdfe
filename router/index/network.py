"""Which entries share a name or a link, read from the index as each is first asked for."""

import json
import math
import posixpath
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from router.index import entities
from router.index.corpus import Corpus
from router.index.entities import DECLARED, OPENING, ROLES, TITLE, Entity, key_of, text_of
from router.index.mask import Mask
from router.index.mentions import Mentions, phrases_of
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


class Holders(NamedTuple):
    """The entries that have a name or phrase, and those of them that have it as their title."""

    role: str
    all: list[int]
    titled: list[int]


class Network:
    """Only `visible` entries make names, and only `allowed` ones are counted or crossed."""

    def __init__(self, corpus: Corpus, visible: bytes, allowed: bytes) -> None:
        self._corpus = corpus
        self.entries = corpus.entries
        self.size = allowed.count(1)
        self._is_visible, self._is_allowed = visible.__getitem__, allowed.__getitem__
        self._names, self._terms = corpus.postings(entities.NAMES), corpus.postings(entities.TERMS)
        self._created = corpus.records(entities.CREATED).numbers("d")
        self.having = corpus.cache(self._having, _weigh)
        self.known = corpus.cache(self._as_written, lambda _: 300)
        self.edges = corpus.cache(self._edges, _weigh)
        self.phrases = corpus.cache(self._phrases, _weigh)
        self._holders = corpus.cache(self._holders_of, lambda found: 300 + 8 * len(found.all))
        self._in_text = corpus.cache(self._reading_for, _weigh)
        self._links = corpus.cache(self._links_from, _weigh)
        self._lengths = corpus.cache(self._name_lengths, _weigh)

    def mentions(self, said: Sequence[str]) -> Iterator[tuple[int, int, Entity]]:
        """Each run of words that is a name, with its start and end. One word must be declared."""
        for start, word in enumerate(said):
            for length in self._lengths[word]:
                entity = self.known[" ".join(said[start : start + length])]
                if (
                    entity
                    and start + length <= len(said)
                    and (length > 1 or entity.role == DECLARED)
                ):
                    yield start, start + length, entity

    def naming(self, entity: Entity) -> set[int]:
        if " " in entity.key and not self._holders[entity.key].role:
            return self._in_text[entity.key]
        return {position for key in entity.keys for position in self._holders[key].all}

    def titled(self, key: str) -> list[int]:
        return self._holders[key].titled

    def causes_of(self, position: int) -> list[int]:
        """The entries that a link, theirs or its own, calls its cause."""
        own = [p for p, kind in self._links[position].items() if normalise(kind) == "caused by"]
        others = [p for p, kind in self._links_to(position).items() if normalise(kind) == "causes"]
        return sorted({*own, *others})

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

    def _having(self, term: str) -> frozenset[int]:
        return frozenset(filter(self._is_allowed, self._terms.positions(term)))

    def _name_lengths(self, word: str) -> list[int]:
        """How many words the names that start with this one have, hidden ones included."""
        longer = self._names.starting_with(f"{word} ")
        return sorted({1, *(fact.partition("\t")[0].count(" ") + 1 for fact in longer)})

    def _givers(self, key: str) -> list[tuple[int, int, str]]:
        """Each visible entry that gives a name: the rank of its role, its position, its fact."""
        return [
            (ROLES.index(fact.split("\t")[1]), position, fact)
            for fact in self._names.starting_with(f"{key}\t")
            for position in filter(self._is_visible, self._names.positions(fact))
        ]

    def _as_written(self, key: str) -> Entity | None:
        """A name in its surest role, as the first visible entry writes it."""
        givers = self._givers(key)
        if not _role(key, givers):
            return None
        _, role, spelling = min(givers)[2].split("\t")
        name, kind = json.loads(spelling)
        return Entity(key_of(name), name, kind, role)

    def _holders_of(self, key: str) -> Holders:
        """One word needs its capital, unless it is declared."""
        givers = self._givers(key)
        role, found = _role(key, givers), {position for _, position, _ in givers}
        if role == DECLARED or (role and " " in key):
            found.update(self._mentions.holders.positions(key))
        titled = [position for rank, position, _ in givers if ROLES[rank] == TITLE]
        return Holders(role, self._allowed(found), self._allowed(titled))

    def _reading_for(self, key: str) -> set[int]:
        """For an identifier that only the question writes as one, so that no index has it."""
        having = [self.having[term] for term in terms_of(key.split())]
        likely = frozenset.intersection(*having) if having else ()
        return {p for p in likely if f" {key} " in f" {key_of(text_of(self.entries[p]))} "}

    def _edges(self, position: int) -> list[Edge]:
        """An entry's links, in either direction, and the names that it shares."""
        links = self._links_to(position) | self._links[position]
        edges = [Edge("link", kind, (other,)) for other, kind in links.items()]
        for key in self._mentions.shared_names(position):
            role, holders, titled = self._holders[key]
            if role and len(holders) > 1 and position in holders:
                if titled and position not in titled:
                    edges.append(Edge(TITLE, key, titled))
                edges.append(Edge("name", key, holders))
        return edges

    def _phrases(self, position: int) -> list[Edge]:
        """The pairs of words in an entry's title and description that others have too."""
        edges = []
        for key in phrases_of(self.entries[position]):
            if 1 < min([len(self.having[term]) for term in terms_of(key.split())]) <= _RARE_WORD:
                givers = [giver for _, giver, _ in self._givers(key)]
                holders = self._allowed({*givers, *self._mentions.holders.positions(key)})
                edges += [Edge("phrase", key, holders)] * (len(holders) > 1)
        return edges

    def _links_from(self, position: int) -> dict[int, str]:
        """Where an entry's links lead, with their types. A path decides between namesakes."""
        folder, found = posixpath.dirname(self.entries[position].path), dict[int, str]()
        for alias, kind, path in json.loads(self._corpus.records(entities.LINKS)[position]):
            targets = self._link_ends(f"alias {alias}")
            file = posixpath.normpath(posixpath.join(folder, path))
            for other in [p for p in targets if self.entries[p].path == file] or targets:
                found.setdefault(other, kind)
        return {other: kind for other, kind in found.items() if other != position}

    def _links_to(self, position: int) -> dict[int, str]:
        aliases = entities.aliases(self.entries[position])
        sources = sorted({p for alias in aliases for p in self._link_ends(f"link {alias}")})
        return {p: self._links[p][position] for p in sources if position in self._links[p]}

    def _link_ends(self, term: str) -> list[int]:
        return self._allowed(self._corpus.postings(entities.LINK_ENDS).positions(term))

    def _allowed(self, positions: Iterable[int]) -> list[int]:
        return sorted(filter(self._is_allowed, positions))

    @cached_property
    def _mentions(self) -> Mentions:
        return self._corpus.derived(Mentions)


def _role(key: str, givers: Sequence[tuple[int, int, str]]) -> str:
    """The surest role of a name, or "" if it is none."""
    role = ROLES[min(givers)[0]] if givers else OPENING
    return "" if role == OPENING or STOPWORDS.issuperset(key.split()) else role
