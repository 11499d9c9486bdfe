"""A catalog's groups of words and phrases that mean the same."""

from collections.abc import Callable, Iterable, Iterator

from router.text.words import terms

Phrase = tuple[str, ...]


class Synonyms:
    """Phrases are compared by their terms, so a plural or a capital makes no difference."""

    def __init__(
        self, groups: Iterable[Iterable[str]], analyse: Callable[[str], list[str]] = terms
    ) -> None:
        self._analyse = analyse
        self._by_first_term: dict[str, list[tuple[Phrase, str]]] = {}
        for group in groups:
            phrases = {tuple(analyse(text)): text for text in group}
            for own in filter(None, phrases):
                others = [(own, text) for other, text in phrases.items() if other and other != own]
                self._by_first_term.setdefault(own[0], []).extend(others)

    def found_in(self, problem: str) -> Iterator[tuple[Phrase, str]]:
        """The terms of each phrase in a problem, with each text that means the same."""
        said = tuple(self._analyse(problem)) if self._by_first_term else ()
        for start, term in enumerate(said):
            for phrase, other in self._by_first_term.get(term, ()):
                if said[start : start + len(phrase)] == phrase:
                    yield phrase, other

    def widened(self, problem: str) -> str:
        """The problem, followed once by each synonym of its words."""
        return " , ".join([problem, *dict.fromkeys(other for _, other in self.found_in(problem))])
