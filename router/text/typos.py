"""Slips of the keyboard."""

# Among shorter words, one slip too often gives another word.
_SHORTEST = 5


def is_one_slip(typed: str, meant: str) -> bool:
    """Whether a letter was added, dropped or changed, or two neighbours were swapped."""
    if len(typed) < _SHORTEST or abs(len(typed) - len(meant)) > 1:
        return False
    same = next((n for n, letter in enumerate(typed) if meant[n : n + 1] != letter), len(typed))
    rest, other = typed[same:], meant[same:]
    return rest[1:] in (other, other[1:]) or rest == other[1:] or rest[1::-1] + rest[2:] == other
