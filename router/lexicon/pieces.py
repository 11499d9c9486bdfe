"""How a word is cut into the table's rows. The generator learns with this same rule."""

from collections.abc import Callable

from router.text.words import term_of

CONTINUES = "#"
_LONGEST_WORD = 24
# A word in more or shorter pieces than this is a hash or a code, whose pieces would only add noise.
_MOST_PIECES = 4
_LEAST_MEAN_LENGTH = 2.1


def pieces(word: str, find: Callable[[str], int]) -> list[int]:
    """The word's own row, else its stem's, else the longest pieces that spell it, else nothing.

    `find` gives the row of a key, or -1.
    """
    if len(word) > _LONGEST_WORD or not word.isascii():
        return []
    if (row := find(word)) >= 0 or (row := find(term_of(word))) >= 0:
        return [row]
    found: list[int] = []
    mark, length = "", len(word)
    while word and len(found) < _MOST_PIECES and not word.isdigit():
        for end in range(len(word), 0, -1):
            if (row := find(mark + word[:end])) >= 0:
                break
        else:
            return []
        found.append(row)
        word, mark = word[end:], CONTINUES
    is_spelled = not word or word.isdigit()
    return found if is_spelled and length - len(word) >= _LEAST_MEAN_LENGTH * len(found) else []
