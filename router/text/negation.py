"""What an entry says that it is not for."""

import re
from collections.abc import Iterator
from functools import lru_cache

from router.text.patterns import lazy_pattern

CLAUSE_END = lazy_pattern(r"[,;:.!?](?:\s|$)|[()\n—–，。；！？]|\s-\s")

# Without one of these, a text is spared the search.
_HINTS = ("not", "n't", "n’t", "never", "unsuitable", "avoid", "out of scope")
_NOT_FOR = lazy_pattern(
    r"\b(?:(?:do not|don['’]t|never|should not|must not|not to) (?:be )?"
    r"(?:use|used|invoke|trigger|call|apply|activate|load)\b"
    r"(?: (?:this|it)(?: skill| tool| rule)?)?"
    r"(?= ?:| (?:for|when|if|on|to|with|in|as)\b)"
    r"|not (?:(?:intended|meant|designed|suitable|suited) )?for\b|not (?:intended|meant) to\b"
    r"|(?:does not|doesn['’]t|cannot) (?:handle|cover|support|apply to)\b"
    r"|(?:unsuitable|avoid using(?: this| it)?) for\b|when not to use\b|out of scope:)"
    # A line may be broken at any space.
    .replace(" ?", r"\s*").replace(" ", r"\s+"),
    re.IGNORECASE,
)
# The entry speaks of itself: "It does not send mail". With any other subject ("when a pod does
# not start") the words are a symptom, and count in its favour.
_DOES_NOT = lazy_pattern(
    r"(?:(?:^|[.;:!(—–]\s*|\s-\s|\b(?:but|and|note that)\s+)(?:(?:it|this(?: \w+)?)\s+)?"
    r"|,\s+(?:it|this(?: \w+)?)\s+)"
    r"(?:does\s+not|doesn['’]t|will\s+not|won['’]t|cannot|can['’]t|can\s+not|never)\b",
    re.IGNORECASE,
)
_SYMPTOM = lazy_pattern(r"\b(?:when|whenever|if|why|that|which|where|whose)\b", re.IGNORECASE)
# "Drafts mail but does not send it" has no subject but the entry; "The job starts but..." has.
_STARTS_WITH_VERB = lazy_pattern(r"\s*(?:(?:it|this(?: \w+)?)\s|\w+s\s)", re.IGNORECASE)
_NOT_FOR_END = lazy_pattern(r"[.;!?](?:\s|$)|\n\s*(?:\n|[-*+] |(?=Use ))|\bbut\b")
# After "Do not use for:", the clause runs on through a list.
_LIST = lazy_pattern(r"[^.\n]{0,40}\s*(?:\n\s*[-*+] [^\n]*)+")
_INSTEAD = lazy_pattern(r"\((?:use|see|try)\b|[,—–-] ?(?:use|see|try) ", re.IGNORECASE)


@lru_cache(maxsize=4096)
def split_description(text: str) -> tuple[str, str]:
    """A description without its "not for ..." and "it does not ..." clauses, and those clauses."""
    if not any(map(text.lower().__contains__, _HINTS)):
        return text, ""
    kept, refused, start = [], [], 0
    for begins, cue_ends in sorted([*map(re.Match.span, _NOT_FOR.finditer(text)), *_denials(text)]):
        if cue_ends > start:
            line = text[cue_ends - 1 : cue_ends + 40].partition("\n")[0]
            listed = line.rstrip(" *\r").endswith(":") and _LIST.match(text, cue_ends)
            ending = listed or _NOT_FOR_END.search(text, cue_ends)
            end = ending.end() if ending else len(text)
            kept.append(text[start:begins])
            refused.append(_INSTEAD.split(text[cue_ends:end], maxsplit=1)[0])
            start = end
    return " ".join([*kept, text[start:]]), " ".join(refused)


def _denials(text: str) -> Iterator[tuple[int, int]]:
    """Where an entry says what it does not do. To open with "Cannot connect" names a symptom."""
    for cue in _DOES_NOT.finditer(text):
        opening = cue[0].split()[0].lower()
        sentence = CLAUSE_END.split(text[max(cue.start() - 200, 0) : cue.start()])[-1]
        if opening in ("but", "and"):
            has_own_subject = cue[0].split()[1].lower() in ("it", "this")
            is_own = not _SYMPTOM.search(sentence) and (
                has_own_subject or _STARTS_WITH_VERB.match(sentence)
            )
        else:
            is_own = cue.start() > 0 or opening in ("it", "this", "does")
        if is_own:
            yield cue.span()
