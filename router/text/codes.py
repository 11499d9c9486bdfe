"""Error codes, however they are typed: "ORA 01555", "ORA01555" and "ora-1555" are one."""

import re

# Oracle's tools print five digits, and its users and logs often leave the zeros out.
_PADDED = "ora|pls|tns|rman"
# "orders-ora-01" and "ora19" are hosts.
_LOOSE = re.compile(
    rf"""(?<![a-z0-9])(?:
        (?<![a-z0-9]-)({_PADDED})(?:[-‐‑‒–]|(?=[0-9]{{3}}))([1-9][0-9]{{0,3}}|0[0-9]{{3}})
      | ([a-z]{{2,5}})([0-9]{{4,6}})
    )(?![a-z0-9]|[-.][0-9])""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
# In lower case, "pls" is please.
_SPACED = re.compile(r"(?<=\b(?:ORA|ora|PLS) )[0-9]{2,4}\b(?![-.:,][0-9])", re.ASCII)


def standard_codes(chunk: str) -> str:
    """Text with each code as prefix, hyphen and full number, so that all give the same words."""
    return _LOOSE.sub(_standard, chunk)


def pad_spaced_codes(text: str) -> str:
    """The one respelling that looks across a space: ORA 1555 becomes ORA 01555."""
    may_have_one = "ORA " in text or "ora " in text or "PLS " in text
    return _SPACED.sub(_padded, text) if may_have_one else text


def _standard(code: re.Match[str]) -> str:
    return f"{code[1]}-{code[2]:0>5}" if code[1] else f"{code[3]}-{code[4]}"


def _padded(number: re.Match[str]) -> str:
    return number[0].zfill(5)
