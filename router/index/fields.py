"""The texts of an entry that are scored. A strategy chooses among them and gives the weights."""

from collections.abc import Sequence
from itertools import pairwise

from router.catalog.entry import Entry
from router.index.mask import Mask
from router.index.parts import Field
from router.index.postings import Postings
from router.text.words import joined_names, terms, terms_of, with_names_joined, words


def routing_phrases(entry: Entry) -> tuple[str, ...]:
    routing = entry.routing
    return (*routing.problem_spaces, *routing.capabilities, *routing.domains, *routing.clusters)


def bigrams(text: str) -> list[str]:
    """Each two adjacent terms, joined by a space."""
    return list(map(" ".join, pairwise(terms(text))))


def read_problem(problem: str, fields: Sequence[Postings], visible: Mask) -> tuple[str, list[str]]:
    """A problem as it is read, and its terms. "MySQL" is one word if a visible entry has it so."""
    if not joined_names(problem):
        return problem, terms(problem)

    def is_known(term: str) -> bool:
        return any(position in visible for field in fields for position in field.positions(term))

    problem = with_names_joined(problem, is_known)
    return problem, terms_of(words(problem))


NAME = Field("name", lambda entry: (entry.name,), terms)
ROUTING = Field("routing", routing_phrases, terms)
TAGS = Field("tags", lambda entry: entry.tags, terms)
DESCRIPTION = Field("description", lambda entry: (entry.description,), terms)
OPEN_FIRST = Field("open_first", lambda entry: [first.summary for first in entry.open_first], terms)
NOTES = Field("notes", lambda entry: [note.note for note in entry.notes], terms)
BODY = Field("body", lambda entry: (entry.body,), terms)
