"""Everything in one problem that can move an entry's score."""

from collections.abc import Sequence
from itertools import chain

from router.index.lanes import Column
from router.lexicon.table import CHANGES, Facts
from router.strategies.weighted.fields import NAMED, PARTICLES, phrasal_compounds
from router.strategies.weighted.pasted import split_pasted
from router.strategies.weighted.request import COURTESY_WORDS, asks_what_is, names_in, read_request
from router.strategies.weighted.settings import SCALE
from router.strategies.weighted.spelling import one_word
from router.strategies.weighted.terms import MOST_HALVINGS, Adjustment, Pair, QueryTerm, QueryTerms
from router.text.stopwords import STOPWORDS
from router.text.synonyms import Synonyms
from router.text.words import chunks, joined_names, term_of, words

# A request has a subject of its own if some entry earns this share of a rare word from one word.
_OWN_SUBJECT = 0.3
# "Deleted" and "updates" ask for nothing.
_NO_ORDER = ("ed", "s")


class Problem:
    """`said` has each distinct word, and `terms` the first for each stem that is no stopword.

    `named` maps an entry's position to the text that named it. `change` is the verb with which
    the request opens, if that asks for a change.
    """

    __slots__ = (
        "_pasted_halvings",
        "_request",
        "adjustments",
        "change",
        "is_question",
        "lookup",
        "named",
        "pairs",
        "ruled_out",
        "said",
        "terms",
        "text",
        "weight",
    )

    def __init__(self, text: str, lookup: QueryTerms) -> None:
        self.text = text
        self.lookup = lookup
        self.said: dict[str, QueryTerm] = {}
        self.terms: dict[str, QueryTerm] = {}
        self.pairs: dict[str, Pair] = {}
        self.adjustments: list[Adjustment] = []
        self.named: dict[int, str] = {}
        self.ruled_out: dict[str, str] = {}
        self.weight = 0

        pieces = list(map(lookup.english.chunk_words, chunks(text)))
        written = list(chain.from_iterable(pieces))
        has_identifier = len(written) + pieces.count(()) > len(pieces)
        self._request = request = read_request(text, written, lookup.english.words)
        for run in request.asked:
            self._add_run(run, 0)
        self.is_question = asks_what_is(request.asked) and not self._asks_for_a_change()
        self.change = "" if self.is_question else self._opening_change()
        for run in request.background:
            self._add_run(run, 1)
        if request.pasted:
            self._pasted_halvings = self._halvings_of(request.pasted)
            self._add_run(request.pasted, self._pasted_halvings)
        if has_identifier:
            for name in joined_names(text):
                self._add_other_spelling(name, "compound", self._halvings_of_name(name))
        if lookup.spelling.synonyms:
            self._add_synonyms(lookup.spelling.synonyms)
        for word in request.ruled_out:
            self._rule_out(word)
        self._add_names(text, written, has_identifier, request.ruled_out)

    def columns(self) -> list[Column]:
        """The points that words earn, a column for each term and pair."""
        by_word = [found.column for found in self.terms.values()]
        return by_word + [pair.column for pair in self.pairs.values()]

    def all_facts(self) -> list[Facts]:
        """What the table knows of each word. One that is ruled out still names a subject."""
        facts = [found.facts for found in self.said.values()]
        return facts + list(map(self.lookup.english.facts, self.ruled_out.values()))

    def wanted_text(self) -> str:
        """The problem for a model to read: as written, but for what it rules out or only pastes."""
        request = self._request
        own, pasted = split_pasted(self.text) if request.pasted else (self.text, "")
        if request.ruled_out:
            own = ". ".join(" ".join(run) for run in (*request.asked, *request.background) if run)
        return f"{own}\n{pasted}" if pasted and self._pasted_halvings == 1 else own

    def _add_run(self, run: Sequence[str], halvings: int) -> None:
        lookup, said, terms = self.lookup, self.said, self.terms
        term_of_word = lookup.by_halvings[halvings]
        before: QueryTerm | None = None
        for word in run:
            found = term_of_word[word]
            is_new = word not in said
            if is_new:
                said[word] = found
            if term := found.term:
                is_new = term not in terms
                if is_new:
                    terms[term] = found
                    self.weight += found.weight
                if before:
                    self._add_neighbours(before, found)
                before = found
            if is_new and found.adjustment:
                self.adjustments.append(found.adjustment)
        if not PARTICLES.isdisjoint(run):
            for compound in phrasal_compounds(list(run)):
                self._add_other_spelling(compound, "compound", halvings)

    def _add_synonyms(self, synonyms: Synonyms) -> None:
        """One word for another is a stand-in. Any other synonym adds words to the problem."""
        for phrase, other in list(synonyms.found_in(self.text)):
            first = self.terms.get(phrase[0])
            if first and (len(phrase) > 1 or not one_word(other)):
                for word in words(other.lower()):
                    self._add_other_spelling(word, "synonym", first.halvings)

    def _add_neighbours(self, first: QueryTerm, second: QueryTerm) -> None:
        lookup = self.lookup
        bigram = f"{first.term} {second.term}"
        if first.holders and second.holders and bigram in lookup.spelling.bigrams:
            self.pairs.setdefault(
                bigram, lookup.neighbours[first.word, second.word, first.halvings]
            )
        elif second.word in first.endings:
            self._add_other_spelling(first.word + second.word, "compound", first.halvings)

    def _add_other_spelling(self, word: str, kind: str, halvings: int | None) -> None:
        if halvings is not None and word not in STOPWORDS:
            found = self.lookup.by_halvings[halvings][word]
            if _is_offered(found) and found.term not in self.terms:
                self.terms[found.term] = found._replace(kind=kind)

    def _halvings_of_name(self, name: str) -> int | None:
        """A name such as "DuckDB" counts as its parts do; not at all, if they were ruled out."""
        starts = (self.said.get(name[:length]) for length in range(min(len(name), 40), 0, -1))
        return next((first.halvings for first in starts if first), None)

    def _halvings_of(self, pasted: Sequence[str]) -> int:
        """Enough that pasted words cannot outvote the request, unless it is only "fix this"."""
        asked = [found.column.peak for found in self.terms.values()]
        if max(asked, default=0) < _OWN_SUBJECT * SCALE * self.lookup.statistics.rarest:
            return 1
        votes = sum([self.lookup.asked[word].column.peak for word in set(pasted)])
        return min(max((votes // sum(asked)).bit_length() + 1, 1), MOST_HALVINGS)

    def _asks_for_a_change(self) -> bool:
        said = self.said.values()
        return any(
            found.facts.verb == CHANGES and not found.word.endswith(_NO_ORDER) for found in said
        )

    def _opening_change(self) -> str:
        for found in self.terms.values():
            if found.word not in COURTESY_WORDS:
                is_order = found.facts.verb == CHANGES and not found.word.endswith(_NO_ORDER)
                return found.word if is_order else ""
        return ""

    def _rule_out(self, word: str) -> None:
        term = term_of(word)
        if word not in STOPWORDS and term not in self.terms and term not in self.ruled_out:
            self.ruled_out[term] = word
            self.adjustments += self.lookup.ruled_out(word)

    def _add_names(
        self, text: str, written: list[str], has_identifier: bool, ruled_out: Sequence[str]
    ) -> None:
        marks, unwanted = self.lookup.statistics.marks, "".join(ruled_out)
        for typed, spelled in names_in(text, written, has_identifier):
            key = "".join(spelled)
            holders = marks.positions(NAMED + key) or marks.positions(NAMED + typed)
            if holders and not (key and key in unwanted):
                for position in holders:
                    self.named.setdefault(position, typed)


def _is_offered(found: QueryTerm) -> bool:
    """Whether some entry has a word itself, or a synonym that the catalog declares."""
    return any(match.how in ("exact", "synonym") for match in found.matches)
