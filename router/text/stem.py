"""Martin Porter's Porter2 stemmer, as the English algorithm of Snowball 3 defines it."""

from router.text.patterns import lazy_pattern

_VOWELS = frozenset("aeiouy")
_DOUBLES = ("bb", "dd", "ff", "gg", "mm", "nn", "pp", "rr", "tt")
_SYLLABLE_END = lazy_pattern("[aeiouy][^aeiouy]")
_CONSONANT_Y = lazy_pattern("(^|[aeiouy])y")


def _table(pairs: str) -> dict[str, str]:
    return dict(pair.split(">") for pair in pairs.split())


_IRREGULAR = _table(
    "skis>ski skies>sky idly>idl gently>gentl ugly>ugli early>earli "
    "only>onli singly>singl sky>sky news>news howe>howe atlas>atlas cosmos>cosmos bias>bias "
    "andes>andes"
)
_NOT_INFLECTED = frozenset(
    "inning outing canning herring earring evening proceed exceed succeed".split()
)
# The first region starts after these, which keeps "organic" from "organ".
_WHOLE_START = lazy_pattern("gener|commun|arsen|past|univers|later|emerg|organ|inter")
_DERIVATIONS = _table(
    "tional>tion enci>ence anci>ance abli>able entli>ent izer>ize ization>ize ational>ate "
    "ation>ate ator>ate alism>al aliti>al alli>al fulness>ful ousli>ous ousness>ous iveness>ive "
    "iviti>ive biliti>ble bli>ble ogi>og ogist>og fulli>ful lessli>less li>"
)
_ADJECTIVES = _table("tional>tion ational>ate alize>al icate>ic iciti>ic ical>ic ful> ness> ative>")
_RESIDUES = dict.fromkeys(
    "al ance ence er ic able ible ant ement ment ent ism ate iti ous ive ize ion".split(), ""
)
_ONLY_AFTER = {"ogi": "l", "li": "cdeghkmnrt", "ion": "st"}


def stem(word: str) -> str:
    """The stem of a lower-case English word without apostrophes."""
    if len(word) < 3:
        return word
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    word = _CONSONANT_Y.sub(r"\1Y", word)
    region1, region2 = _regions(word)
    word = _drop_plural(word)
    if word in _NOT_INFLECTED:
        return word
    word = _drop_tense(word, region1)
    if len(word) > 2 and word[-1] in "yY" and word[-2] not in _VOWELS:
        word = word[:-1] + "i"
    word = _replace_suffix(word, _DERIVATIONS, region1)
    word = _replace_suffix(word, _ADJECTIVES, region2 if word.endswith("ative") else region1)
    word = _replace_suffix(word, _RESIDUES, region2)
    return _drop_last_letter(word, region1, region2).replace("Y", "y")


def _regions(word: str) -> tuple[int, int]:
    found = _WHOLE_START.match(word) or _SYLLABLE_END.search(word)
    first = found.end() if found else len(word)
    found = _SYLLABLE_END.search(word, first)
    return first, found.end() if found else len(word)


def _ends_in_short_syllable(word: str) -> bool:
    if len(word) < 2 or word[-2] not in _VOWELS or word[-1] in _VOWELS:
        return word.endswith("past")
    return len(word) == 2 or (word[-3] not in _VOWELS and word[-1] not in "wxY")


def _drop_plural(word: str) -> str:
    if word.endswith("sses"):
        return word[:-2]
    if word.endswith(("ied", "ies")):
        return word[:-2] if len(word) > 4 else word[:-1]
    if word[-1] == "s" and word[-2] not in "us" and not _VOWELS.isdisjoint(word[:-2]):
        return word[:-1]
    return word


def _drop_tense(word: str, region1: int) -> str:
    for suffix in ("eedly", "ingly", "edly", "eed", "ing", "ed"):
        if word.endswith(suffix):
            break
    else:
        return word
    base = word[: -len(suffix)]
    if suffix.startswith("eed"):
        return base + "ee" if len(base) >= region1 else word
    if _VOWELS.isdisjoint(base):
        return word
    if suffix == "ing" and base[1:] == "y":
        return base[0] + "ie"
    if base.endswith(_DOUBLES):
        return base if base[:-2] in ("a", "e", "o") else base[:-1]
    is_short = len(base) == region1 and _ends_in_short_syllable(base)
    return base + "e" if is_short or base.endswith(("at", "bl", "iz")) else base


def _replace_suffix(word: str, table: dict[str, str], region: int) -> str:
    for start in range(max(len(word) - 7, 0), len(word) - 1):
        suffix = word[start:]
        if suffix in table:
            allowed = suffix not in _ONLY_AFTER or word[start - 1] in _ONLY_AFTER[suffix]
            return word[:start] + table[suffix] if start >= region and allowed else word
    return word


def _drop_last_letter(word: str, region1: int, region2: int) -> str:
    last = len(word) - 1
    if word[-1] == "e":
        silent = last >= region2 or (last >= region1 and not _ends_in_short_syllable(word[:-1]))
        return word[:-1] if silent else word
    return word[:-1] if word.endswith("ll") and last >= region2 else word
