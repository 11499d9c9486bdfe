"""What one entry names and links to, found with no model and no look at any other entry."""

import json
import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from router.catalog.entry import Entry
from router.index.parts import Field, Record
from router.text.codes import IDENTIFIER
from router.text.stopwords import STOPWORDS
from router.text.words import terms, words

# How an entry has a name, surest first. Any word that opens a sentence has a capital, so that
# counts only if another entry has the word as a name.
DECLARED, TITLE, CAPITALISED, OPENING = ROLES = ("declared", "title", "name", "opening")
_LONGEST_NAME = 12
_CAPITAL = "[A-ZÀ-ÖØ-ÞĀ-ſΑ-ΩЁА-Я]"
_CAPITALS = rf"(?m)^#.*|(?<![\w-])({_CAPITAL}\w*(?:[-'’ ]{_CAPITAL}\w*)*)(?!\w|-[0-9])"
_PROSE_LINK = r"\[\[([^\[\]|#\n]{1,200})|\](?:\(|: )<?([^\s()<>#:]{1,300})(?=[\s)>#]|$)"
_FILE_ENDING = r"(?i)(?:/(?:skill|readme|_?index))?\.(?:md[cx]?|markdown|html)$|/$"


class Entity(NamedTuple):
    """`key` is the name's folded words, which is the same however it is spelt."""

    key: str
    name: str
    type: str
    role: str = DECLARED

    @property
    def keys(self) -> set[str]:
        """People also write a declared "PaymentService" as "payment service"."""
        return {self.key, " ".join(words(self.name))} if self.role == DECLARED else {self.key}


def folded(text: str) -> list[str]:
    """Words that are not split at capitals, since "LockBit" and "lockbit" are one name."""
    return words(text.lower())


def key_of(name: str) -> str:
    return " ".join(folded(name))


def text_of(entry: Entry) -> str:
    return "\n".join((entry.name, entry.description, *entry.tags, entry.body))


def identifiers(text: str) -> Iterator[Entity]:
    for found in re.finditer(IDENTIFIER, text):
        yield Entity(key_of(found[0]), found[0], found.lastgroup or "")


def capitalised(text: str) -> Iterator[Entity]:
    """Each run of capitalised words outside headings. The INC of INC-2041 is none."""
    for found in re.finditer(_CAPITALS, text):
        if found[1]:
            before = text[max(found.start() - 8, 0) : found.start()].rstrip(' "“`*_(')
            opens = " " not in found[1] and before[-1:] in ".!?:\n->|"
            yield _found(found[1], OPENING if opens else CAPITALISED)


def entities_of(entry: Entry) -> list[Entity]:
    """Declarations come first, so that an author's type wins over a shape's."""
    text, declared = text_of(entry), (*entry.entities.items(), ("code", entry.codes))
    found = [Entity(key_of(name), name, kind) for kind, names in declared for name in names]
    # Slugs are lower case by habit: "inc-2041" is INC-2041.
    slug = entry.slug.upper()
    found += identifiers(f"{text}\n{slug}" if re.fullmatch(IDENTIFIER, slug) else text)
    found += [_found(entry.name.partition(" (")[0], TITLE), *capitalised(text)]
    return [e for e in found if e.key and e.key.count(" ") < _LONGEST_NAME]


def links_of(entry: Entry) -> Iterator[tuple[str, str, str]]:
    """Each link's target as one of `aliases`, its type, and the path that it gave."""
    yield from ((f"slug {link.to}", link.type, "") for link in entry.links)
    for page, path in re.findall(_PROSE_LINK, f"{entry.description}\n{entry.body}"):
        yield _page(page or path.replace("%20", " ")), "wiki" if page else "Markdown", path


def aliases(entry: Entry) -> set[str]:
    """What a link may call an entry."""
    return {f"slug {entry.slug}", *map(_page, filter(None, (entry.slug, entry.name, entry.path)))}


def _page(path: str) -> str:
    return "page " + key_of(re.sub(_FILE_ENDING, "", path).rpartition("/")[2])


def _found(name: str, role: str) -> Entity:
    """Without the "The" or "In" that may lead it."""
    first, _, rest = name.partition(" ")
    if first.lower() in STOPWORDS:
        return _found(rest, role) if len(rest) < 200 else Entity("", "", "")
    return Entity(key_of(name), name, "title" if role == TITLE else "name", role)


def _names(entry: Entry) -> list[str]:
    """For each key and role, the first spelling."""
    found = {(key, e.role): e for e in reversed(entities_of(entry)) for key in e.keys}
    return [f"{key}\t{role}\t{json.dumps([e.name, e.type])}" for (key, role), e in found.items()]


def _link_ends(entry: Entry) -> list[str]:
    targets = {f"link {target}" for target, _, _ in links_of(entry)}
    return [*targets, *(f"alias {alias}" for alias in aliases(entry))]


# Terms with tabs between their parts: copper heron, title, ["Copper Heron", "title"].
NAMES = Field("entity_names", _names)
# Terms such as "alias page pool size" and "link slug lock-queue".
LINK_ENDS = Field("link_ends", _link_ends)
LINKS = Record("links", lambda entries: (json.dumps([*links_of(e)]).encode() for e in entries))
TERMS = Field("entity_terms", lambda entry: list(set(terms(text_of(entry).lower()))))
CREATED = Record.of_numbers(
    "created", "d", lambda entry: (entry.created.timestamp() if entry.created else math.inf,)
)
