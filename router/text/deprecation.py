"""Whether a description says that its entry is retired, and what to use instead."""

import re

_RETIRED = r"(?:deprecated|obsolete|superseded|retired|legacy|discontinued|no longer \w+)"
_HINTS = "deprecated obsolete superseded retired legacy discontinued longer replaced".split()
# As a label or said of the entry, not as its subject: "Find deprecated calls" is neither.
_SAYS_RETIRED = (
    rf"(?:^|[.!;\[(]\s*|\s[-–—]\s)[\W_]*{_RETIRED}"
    r"(?:\s*(?:$|[.,:;!\])*—–]|-\s)|\s+(?:use|by|since|as of|in favou?r|in v?\d|please)\b)"
    rf"|\b(?:this|it)(?: \w+)? (?:is|has been|was)(?: now)? {_RETIRED}"
    r"|(?:^|[.!;\[(]\s*)(?:replaced|superseded) by\b"
)
_NAMES_ANOTHER = r"\b(?:use|see|prefer|try|call|by|to|favou?r of)\s+(?:the\s+)?\W?([\w][\w./:-]*)"


def says_deprecated(*texts: str) -> bool:
    if not any(map(" ".join(texts).lower().__contains__, _HINTS)):
        return False
    # Alone, as a tag, "legacy" is more often the subject.
    return any(re.search(_SAYS_RETIRED, t, re.IGNORECASE) for t in texts if t.lower() != "legacy")


def replacements(description: str) -> list[str]:
    """What may be the name of another entry."""
    return re.findall(_NAMES_ANOTHER, description, re.IGNORECASE)
