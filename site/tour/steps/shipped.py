from router import Router
from tour.kit import CATALOG_JSON
from tour.steps.boundaries import TEAM

router = Router(CATALOG_JSON, "weighted", min_confidence=0.1)


def route(problem: str) -> list[str]:
    rows = router.route(problem, scope={"project_id": TEAM}).rows
    # It gives a ranking. Load the rows that are near the top.
    return [r.slug for r in rows if r.score >= 0.7 * rows[0].score]
