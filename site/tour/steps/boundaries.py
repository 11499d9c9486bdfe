from tour.kit import CATALOG, Entry
from tour.steps import parts

TEAM = "shop"


def why_barred(entry: Entry) -> str:
    if entry.retired:
        return "retired"
    if entry.team and entry.team != TEAM:
        return f"only for {entry.team}"
    return ""


ALLOWED = [entry for entry in CATALOG if not why_barred(entry)]


def route(problem: str) -> list[str]:
    return parts.route(problem, ALLOWED)
