"""An estimate of how many tokens a language model would see."""

import re


def estimate_tokens(text: str) -> int:
    """One token for each CJK character and for every four others, rounded up."""
    if text.isascii():
        return (len(text) + 3) // 4
    from router.text.words import CJK

    wide = len(re.findall(f"[{CJK}]", text))
    return wide + (len(text) - wide + 3) // 4
