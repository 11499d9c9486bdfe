"""A catalog's groups of words and phrases that mean the same."""

from collections.abc import Callable, Iterable, Iterator

from router.text.words import terms, terms_of, words

Phrase = tuple[str, ...]


class Synonyms:
    """Phrases are compared by their terms, so a plural or a capital makes no difference.

    A name such as "DuckDB" is also "duckdb" and "duck db".
    """

    def __init__(
        self, groups: Iterable[Iterable[str]], analyse: Callable[[str], list[str]] = terms
    ) -> None:
        self._analyse = analyse
        self._by_first_term: dict[str, list[tuple[Phrase, str]]] = {}
        for group in groups:
            texts = [text for text in dict.fromkeys(group) if analyse(text)]
            for text in texts:
                own = dict.fromkeys([*self._readings(text), tuple(terms_of(words(text)))])
                others = [other for other in texts if tuple(analyse(other)) not in own]
                for phrase in filter(None, own):
                    found = self._by_first_term.setdefault(phrase[0], [])
                    found += [(phrase, other) for other in others]

    def __contains__(self, term: str) -> bool:
        """Whether a phrase starts with a term."""
        return term in self._by_first_term

    def found_in(self, problem: str) -> Iterator[tuple[Phrase, str]]:
        """The terms of each phrase in a problem, with each text that means the same."""
        for said in self._readings(problem) if self._by_first_term else ():
            for start, term in enumerate(said):
                for phrase, other in self._by_first_term.get(term, ()):
                    if said[start : start + len(phrase)] == phrase:
                        yield phrase, other

    def widened(self, problem: str) -> str:
        """The problem, followed once by each synonym of its words."""
        return " , ".join([problem, *dict.fromkeys(other for _, other in self.found_in(problem))])

    def _readings(self, text: str) -> list[Phrase]:
        return [tuple(self._analyse(spelling)) for spelling in dict.fromkeys((text, text.lower()))]
