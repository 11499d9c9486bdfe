"""Telling what someone wrote from what they pasted or quoted."""

import re

from router.text.patterns import lazy_pattern

_MARKED = lazy_pattern(
    r"""```.*?(?:```|\Z) | ~~~.*?(?:~~~|\Z) | \"\"\".*?(?:\"\"\"|\Z) | <!--.*?(?:-->|\Z)
    | ^>[^\n]*
    | ["“](?=\S)(?P<quoted>[^"“”]*)["”]
    | (?<!\w)['‘](?=\w)(?P<single>(?:[^'‘’\n]|(?<=\w)['’](?=\w)){20,600})['’](?!\w)""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
# "Proofread this:", or any short opening whose colon ends its line.
_LEAD_IN = lazy_pattern(
    r"[^:\n]{0,200}?(?:\b(?:this|these|following|below)\b[^:\n]{0,80}(?::\s|\n\s*\n)|:[ \t]*\r?\n)",
    re.IGNORECASE,
)
_POINTS_BACK = lazy_pattern(r"\b(?:above|this|that|these|it)\b|\?\s*$", re.IGNORECASE)
_PARAGRAPH_END = lazy_pattern(r"\n\s*\n")
# Fewer words than this in quotation marks are a name or a message, and part of the request.
_FEWEST_QUOTED = 6
_LONGEST_AFTERWORD = 20


def split_pasted(problem: str) -> tuple[str, str]:
    """The writer's own words, and the material: what is fenced or quoted, or follows a lead-in."""
    if not any(map(problem.__contains__, "\n:\"`<“'‘")):
        return problem, ""
    material: list[str] = []

    def take(found: re.Match[str]) -> str:
        quoted = found["quoted"] or found["single"]
        if quoted and len(quoted.split()) < _FEWEST_QUOTED:
            return found[0]
        material.append(found[0])
        return "\n"

    own = _MARKED.sub(take, problem)
    lead_in = _LEAD_IN.match(own)
    opening, rest = (lead_in[0], own[lead_in.end() :]) if lead_in else ("", own)
    *earlier, last = _PARAGRAPH_END.split(rest.strip())
    is_afterword = earlier and len(last.split()) <= _LONGEST_AFTERWORD and _POINTS_BACK.search(last)
    if is_afterword and (lead_in or "above" in last.lower().split() + last.rstrip(".?!").split()):
        own, material = f"{opening}\n{last}", material + earlier
    elif lead_in and len(rest.split()) >= _FEWEST_QUOTED:
        own, material = opening, [*material, rest]
    return own, "\n".join(material)
