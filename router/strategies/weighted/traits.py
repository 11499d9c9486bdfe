"""What an entry says of itself: its names, what it is not for, and if it writes or is retired."""

from router.catalog.entry import Entry
from router.index.parts import Field
from router.lexicon import english
from router.lexicon.table import CHANGES, READS
from router.strategies.weighted.fields import names, short_texts
from router.text.deprecation import replacements, says_deprecated
from router.text.negation import split_description
from router.text.words import terms, words

# The keys of `TRAITS`. The last three are followed by a name or a term.
DEPRECATED, ONLY_READS, WRITES = "deprecated", "only reads", "writes"
NAMED, NOT_FOR, REPLACED_BY = "=", "!", ">"


def name_key(name: str) -> str:
    """The same for every way to write a name: flushDns, flush_dns, "Flush DNS"."""
    return "".join(words(name)) or name


def _effect(entry: Entry) -> int:
    """`READS`, `CHANGES` or 0: by a tool's annotations, else by its name's or opening verb."""
    hints = entry.payload.get("annotations") if isinstance(entry.payload, dict) else None
    if isinstance(hints, dict) and isinstance(hints.get("readOnlyHint"), bool):
        return READS if hints["readOnlyHint"] else CHANGES
    named = list(map(english().verb, words(entry.name.rpartition("/")[2])))
    opening = list(map(english().verb, words(entry.description[:60])[:2]))
    first = next(filter(None, opening + named[:1] + named[-1:]), 0)
    # A name that says the opposite leaves it in doubt.
    return first if first in named or not any(named) else 0


def _traits(entry: Entry) -> list[str]:
    found = [NAMED + name_key(name) for name in names(entry)]
    found += {READS: [ONLY_READS], CHANGES: [WRITES]}.get(_effect(entry), [])
    if refused := split_description(entry.description)[1]:
        # "Edit letters. Not for editing spreadsheets" does not disown editing.
        own = set(terms(" ".join(short_texts(entry))))
        found += [NOT_FOR + term for term in terms(refused) if term not in own]
    if says_deprecated(entry.description, entry.display_name, *entry.tags, *entry.routing.status):
        found += [DEPRECATED, *(REPLACED_BY + name_key(n) for n in replacements(entry.description))]
    return found


TRAITS = Field("weighted-traits", _traits)
