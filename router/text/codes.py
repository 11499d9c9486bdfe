"""Error codes and other identifiers, known by shape. ORA 01555, ORA01555 and ora-1555 are one.

The patterns are left to `re` to compile on first use, since every command imports this file.
"""

import re
import unicodedata

# Oracle's tools print five digits, and its users and logs often leave the zeros out.
PADDED_PREFIXES = "ora|pls|tns|rman"
# "orders-ora-01" and "ora19" are hosts, and "FY2024" is a year.
_LOOSE = rf"""(?aix)(?<![a-z0-9])(?:
    (?<![a-z0-9]-)({PADDED_PREFIXES})(?:[-‐‑‒–]|(?=[0-9]{{3}}))([1-9][0-9]{{0,3}}|0[0-9]{{3}})
  | ([a-z]{{2,5}})(?!(?:19[0-9]|20[0-3])[0-9]\b)([0-9]{{4,6}})
)(?![a-z0-9]|[-.][0-9])"""
# In lower case, "pls" is please.
_SHORT_AFTER_SPACE = r"(?a)(?<=\b(?:ORA|ora|PLS) )[0-9]{2,4}\b(?![-.:,][0-9])"
_SPACED = rf"(?a)\b((?i:{PADDED_PREFIXES})(?= [0-9]{{5}}\b)|[A-Za-z]{{2,5}}(?= 0[0-9]{{4}}\b)) "
_HYPHENS = str.maketrans("‐‑‒–", "----")

# In text that has been through `with_whole_codes`.
ERROR_CODE = r"""(?ax)(?<![A-Za-z0-9])(
    (?i:[a-z][a-z0-9]{1,4}-[0-9]{5,6})                                  # ORA-01555, PLS-00302
  | (?!ISO|RFC)[A-Z][A-Z0-9]{1,4}-[0-9]{4}                              # CRS-4535, SP2-0734
  | (?![0-9]{5})(?i:(?:[0-9][0-9a-z]|h[vy]|xx|[fp]0)[0-9a-z])[0-9]{2}   # SQLSTATE 42P01
)(?![A-Za-z0-9]|-[0-9])"""
# Every repeat is bounded, so a search takes linear time. A group's name is the identifier's type.
IDENTIFIER = r"""(?x)(?<![A-Za-z0-9])(?:
    (?P<cve>(?i:CVE)-[0-9]{4}-[0-9]{3,7})
  | (?P<ip>[0-9]{1,3}(?:\.[0-9]{1,3}){3})
  | (?P<version>[vV][0-9]{1,4}(?:\.[0-9]{1,4}){1,2}|[0-9]{1,4}(?:\.[0-9]{1,3}){2})
  | (?P<hash>[0-9a-f]{32,64})
  | (?P<code>(?!(?:AES|BASE|FY|ISO|SHA|TOP|UTF|WIN)-?[0-9])(?:
      [A-Z]{2,10}-[0-9]{2,10}(?:-[0-9]{1,10}){0,2}
    | (?:[A-Z]{2,6}[0-9]{2,8}|[A-Z][0-9]{3,8})(?:\.[0-9]{3})?
    | [0-9]{2}[A-SU-Z][0-9]{2}))
)(?![A-Za-z0-9])"""


def standard_codes(chunk: str) -> str:
    """Text with each code as prefix, hyphen and full number, so that all give the same words."""
    return re.sub(_LOOSE, _standard, chunk) if _has_digit(chunk) else chunk


def pad_spaced_codes(text: str) -> str:
    """The one respelling that looks across a space: ORA 1555 becomes ORA 01555."""
    may_have_one = "ORA " in text or "ora " in text or "PLS " in text
    return re.sub(_SHORT_AFTER_SPACE, _padded, text) if may_have_one else text


def with_whole_codes(text: str) -> str:
    """Text in which each code is in standard spelling and one piece, for `ERROR_CODE` to find."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_HYPHENS)
    if not _has_digit(text):
        return text
    return re.sub(_SPACED, r"\1-", standard_codes(pad_spaced_codes(text)))


_has_digit = re.compile("[0-9]").search


def _standard(code: re.Match[str]) -> str:
    return f"{code[1]}-{code[2]:0>5}" if code[1] else f"{code[3]}-{code[4]}"


def _padded(number: re.Match[str]) -> str:
    return number[0].zfill(5)
