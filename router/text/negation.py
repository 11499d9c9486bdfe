"""What a request rules out, and what an entry says that it is not for."""

import re
from collections.abc import Callable, Iterator

from router.text.patterns import lazy_pattern
from router.text.stopwords import STOPWORDS
from router.text.words import words

CLAUSE_END = lazy_pattern(r"[,;:.!?](?:\s|$)|[()\n—–，。；！？]|\s-\s")
# Without one of these words a text has no negation, and most texts are spared the search.
NEGATION_WORDS = frozenset(
    "not dont never no without instead rather except excluding than skip avoid nothing".split()
)

# A cue with the number of words, function words aside, that it reaches over.
Cues = dict[tuple[str, ...], int]
_ANYWHERE: Cues = {
    ("without",): 3,
    ("instead", "of"): 3,
    ("rather", "than"): 3,
    ("other", "than"): 3,
    ("except",): 3,
    ("excluding",): 3,
    ("anything", "but"): 3,
    ("no", "need"): 6,
    ("not", "looking"): 6,
    ("not", "asking"): 6,
    ("not", "interested"): 6,
    ("dont", "want"): 6,
    ("dont", "need"): 6,
    ("not", "want"): 6,
    ("not", "need"): 6,
    ("not", "to"): 6,
}
# With a subject before them ("backups do not finish") these describe a symptom instead.
_IMPERATIVE: Cues = {("do", "not"): 8, ("dont",): 8, ("never",): 8}
# These contrast with something already asked for: "lint it, not deploy it".
_AFTER_A_WISH: Cues = {("not",): 3, ("no",): 2, ("skip",): 3, ("avoid",): 3}
_LEADS_IN = frozenset("but and please just so also though however then yet definitely".split())
_TURNS = frozenset("but just only then so because instead".split())
_PREPOSITIONS = frozenset("to in on at for from when while after before with and".split())
_STATES = frozenset(
    """know understand see remember recall have get got think seem find work able sure enough
    found running working responding loading starting showing ready available healthy reachable
    response longer matter mind worry forget hesitate even""".split()
)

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


def split_request(
    text: str, words: Callable[[str], list[str]] = words
) -> tuple[list[list[str]], list[str]]:
    """A request's wanted words, clause by clause, and the words that it rules out."""
    wanted: list[list[str]] = []
    unwanted: list[str] = []
    has_wish = False
    for clause in map(words, CLAUSE_END.split(text)):
        place = start = 0
        while place < len(clause):
            length, reach = _cue_at(clause, place, has_wish)
            if not length:
                has_wish = has_wish or clause[place] not in STOPWORDS
                place += 1
                continue
            wanted.append(clause[start:place])
            start = _scope_end(clause, place + length, reach)
            unwanted += clause[place + length : start]
            place = start
        wanted.append(clause[start:])
    return wanted, unwanted


def _cue_at(clause: list[str], place: int, has_wish: bool) -> tuple[int, int]:
    """The length and reach of the cue that starts here, or zeros."""
    opens = place == 0 or clause[place - 1] in _LEADS_IN
    for cue in (tuple(clause[place : place + 2]), (clause[place],)):
        if cue in _ANYWHERE:
            return len(cue), _ANYWHERE[cue]
        reach = _IMPERATIVE.get(cue) or (has_wish and _AFTER_A_WISH.get(cue))
        if opens and reach:
            following = "".join(clause[place + len(cue) : place + len(cue) + 1])
            is_symptom = following in _STATES or following.endswith("ed")
            if not is_symptom and not (cue == ("not",) and following.endswith("ing")):
                return len(cue), reach
    return 0, 0


def _scope_end(clause: list[str], start: int, reach: int) -> int:
    taken = 0
    for place in range(start, len(clause)):
        word = clause[place]
        if taken and (taken == reach or word in _TURNS or (reach <= 3 and word in _PREPOSITIONS)):
            return place
        taken += word not in STOPWORDS
    return len(clause)


def split_description(text: str) -> tuple[str, str]:
    """A description without its "not for ..." and "it does not ..." clauses, and those clauses."""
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


def negated_words(text: str) -> Iterator[str]:
    """Words that a description itself negates, as in "resize without losing quality"."""
    for clause in map(words, CLAUSE_END.split(text)):
        for place, word in enumerate(clause):
            if word in ("without", "not", "no", "never", "dont", "doesnt", "instead", "avoid"):
                ahead = clause[place + 1 : place + 12]
                yield from ahead[: _scope_end(ahead, 0, 3)]
