"""Evaluation reports as text."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from router.text.display import counted, one_line

Report = Mapping[str, Any]
_CASES_SHOWN = 20


def render_reports(reports: Sequence[Report]) -> str:
    """A line of measures for each strategy; for a single one, its misses too."""
    first = reports[0]
    lines = [
        f"{counted(first['query_count'], 'problem')}: {first['answerable_count']:,} answerable, "
        f"{first['should_not_match_count']:,} that should not match.",
        *_provenance(first),
        "",
        *(_hook_measures(first) if "wrong_turns" in first else _measures(reports)),
    ]
    if len(reports) == 1 and first["misses"]:
        lines += _cases("Misses", first["misses"])
    for report in reports:
        lines += _extras(report, f" ({report['strategy']})" if len(reports) > 1 else "")
    return "\n".join(lines)


def miss_sentence(case: Report) -> str:
    place = f"rank {case['rank']}" if case["rank"] else (case["stage"] or "").replace("_", " ")
    refusal = f"anything but {case['unwanted']}" if "unwanted" in case else "no match"
    wanted = (", ".join(case["relevant"][:3]) or refusal) + f" ({place})" * bool(place)
    got = "also got" if case["rank"] and "wrong_cards" in case else "got"
    return one_line(f"wanted {wanted}, {got} {case['taken_by'] or 'no match'}")


def _provenance(report: Report) -> Iterator[str]:
    if count := report["labelled_from_use"]:
        written = report["query_count"] - count
        yield (
            f"The labels of {count:,} come from the log: what the agent used is relevant, and "
            "nothing is if it used nothing."
            + f" The other {written:,} were written."
            * bool(written)
        )
        yield "Use is not proof, and it favours the cards that were given."


def _measures(reports: Sequence[Report]) -> Iterator[str]:
    names = ("top-1", f"recall@{reports[0]['k']}", "MRR", "nDCG@10", "false routes")
    yield f"{'strategy':<10}" + "".join(f"{name:>14}" for name in names)
    for report in reports:
        measures = (report[key] for key in ("top_1", "recall_at_k", "mrr", "ndcg"))
        cells = ["-" if value is None else f"{value:.3f}" for value in measures]
        cells.append(f"{report['false_routes']} of {report['should_not_match_count']}")
        yield f"{report['strategy']:<10}" + "".join(f"{cell:>14}" for cell in cells)


def _hook_measures(report: Report) -> Iterator[str]:
    yield f"As the hook of {report['host']}, with min_confidence {report['min_confidence']:g}:"
    for name, count, among in (
        ("wrong turns", report["wrong_turns"], report["query_count"]),
        ("needs met", report["needs_met"], report["answerable_count"]),
    ):
        yield f"  {name:<13}{count:,} of {among:,}" + (f" ({count / among:.1%})" if among else "")


def _extras(report: Report, label: str) -> Iterator[str]:
    if "baseline" in report:
        yield from _cases(f"Fixed since the baseline{label}", report["baseline"]["fixed"])
        yield from _cases(f"Broken since the baseline{label}", report["baseline"]["broken"])
        if unpaired := report["baseline"]["not_in_baseline"]:
            yield f"\nNot in the baseline: {counted(unpaired, 'problem')}."
    if "calibration" in report:
        yield from _trade(report, label)


def _trade(report: Report, label: str) -> Iterator[str]:
    advice = report["calibration"]

    def line(name: str, measures: Report, remark: str = "") -> str:
        false = f"{measures['false_routes']} of {report['should_not_match_count']}"
        cells = f"{measures['top_1']:>8.3f}{measures['recall_at_k']:>12.3f}{false:>16}"
        return f"{name:<16}{cells}  {remark}".rstrip()

    recall = f"recall@{report['k']}"
    yield f"\n{'min_confidence':<16}{'top-1':>8}{recall:>12}{'false routes':>16}{label}"
    for row in advice["thresholds"]:
        is_suggested = row["min_confidence"] == advice["min_confidence"]
        yield line(f"{row['min_confidence']:g}", row, "suggested" * is_suggested)
    yield f"\nSuggested: --min-confidence {advice['min_confidence']}{label}."
    if unseen := advice["cross_validated"]:
        yield (
            f"Cross-validated in {unseen['folds']} folds, expect top-1 {unseen['top_1']:.3f}, "
            f"{recall} {unseen['recall_at_k']:.3f} and {unseen['false_routes']} of "
            f"{report['should_not_match_count']} false routes."
        )
    else:
        yield "There are too few problems to cross-validate it, so expect less on others."


def _cases(heading: str, cases: Sequence[Report]) -> Iterator[str]:
    yield f"\n{heading}: {len(cases)}"
    for case in cases[:_CASES_SHOWN]:
        yield f'  "{one_line(case["problem"], 88)}"'
        if not case["right"]:
            yield f"    {miss_sentence(case)}"
    if len(cases) > _CASES_SHOWN:
        yield f"  and {len(cases) - _CASES_SHOWN:,} more; --json lists all"
