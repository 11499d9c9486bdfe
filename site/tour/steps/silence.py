from tour.steps import boundaries, meaning, parts

ORDINARY = [
    "yes, go ahead",
    "looks good to me",
    "explain this function",
    "what do you think?",
]


def strength(text: str) -> float:
    return max(meaning.score(text, e) for e in boundaries.ALLOWED)


BAR = 1.25 * max(strength(prompt) for prompt in ORDINARY)


def route(problem: str) -> list[str]:
    sure = [p for p in parts.split(problem) if strength(p) > BAR]
    return [name for p in sure for name in boundaries.route(p)]
