"""What an entry says of itself: its names, what it is not for, and if it writes or is retired."""

from router.catalog.entry import Entry
from router.index.parts import Field
from router.lexicon.table import CHANGES, READS
from router.lexicon.verbs import effect_of
from router.strategies.weighted.fields import names, short_texts
from router.text.deprecation import replacements, says_deprecated
from router.text.names import name_key
from router.text.negation import split_description
from router.text.words import terms

# The keys of `TRAITS`. The last three are followed by a name or a term.
DEPRECATED, ONLY_READS, WRITES = "deprecated", "only reads", "writes"
NAMED, NOT_FOR, REPLACED_BY = "=", "!", ">"


def _traits(entry: Entry) -> list[str]:
    found = [NAMED + name_key(name) for name in names(entry)]
    found += {READS: [ONLY_READS], CHANGES: [WRITES]}.get(effect_of(entry), [])
    if refused := split_description(entry.description)[1]:
        # "Edit letters. Not for editing spreadsheets" does not disown editing.
        own = set(terms(" ".join(short_texts(entry))))
        found += [NOT_FOR + term for term in terms(refused) if term not in own]
    if says_deprecated(entry.description, entry.display_name, *entry.tags, *entry.routing.status):
        found += [DEPRECATED, *(REPLACED_BY + name_key(n) for n in replacements(entry.description))]
    return found


TRAITS = Field("weighted-traits", _traits)
