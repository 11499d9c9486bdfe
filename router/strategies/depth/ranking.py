"""The deep path's rows: the strongest candidates, by chunk, reranked."""

import math
from collections.abc import Iterator, Sequence

from router.basics.errors import RouteError, describe
from router.catalog.entry import Entry
from router.index.entities import DECLARED
from router.model import fate
from router.model.explanation import DECIMALS
from router.model.fate import Fate
from router.model.row import Account, Row
from router.strategies.depth.account import account, terms_of
from router.strategies.depth.chunks import Chunk
from router.strategies.depth.evidence import Evidence
from router.strategies.depth.settings import Reranker


class DeepRanking:
    """`candidates` come strongest first. `rescued` are shortlisted from chunks not kept."""

    def __init__(
        self, problem: str, evidence: Evidence, candidates: list[int], chunks: list[Chunk]
    ) -> None:
        self._evidence, settings = evidence, evidence.settings
        self._chunk_of = {position: chunk for chunk in chunks for position in chunk.positions}
        self._in_kept = {p for chunk in chunks[: settings.max_chunks] for p in chunk.positions}
        # The strongest stay whatever their chunk, since a chain crosses months.
        kept = self._in_kept.union(candidates[: settings.max_rescued])
        shortlist = [position for position in candidates if position in kept][: settings.max_rerank]
        self.rescued = [position for position in shortlist if position not in self._in_kept]
        if settings.reranker and shortlist:
            entries = [evidence.network.entries[position] for position in shortlist]
            scores = _callers_scores(settings.reranker, problem, entries)
        else:
            scores = list(map(self._score, shortlist))
        self._scores = dict(zip(shortlist, scores, strict=True))

    @property
    def reason(self) -> str:
        evidence = self._evidence
        if evidence.is_by_date_alone:
            return "No entry is dated in the time that the question asks for."
        if any(entity.role == DECLARED for entity in evidence.profile.entities):
            return "No entry names the question's entities or matches its text."
        return evidence.text.reason

    def rows(self) -> Iterator[Row]:
        return map(self._row, sorted(self._scores, key=lambda p: (-self._scores[p], p)))

    def count(self) -> int:
        return len(self._scores)

    def row(self, position: int) -> Row | None:
        return self._row(position) if terms_of(self._evidence, position, None) else None

    def rejection(self, position: int) -> Fate | None:
        if position in self._scores:
            return None
        settings, evidence = self._evidence.settings, self._evidence
        if position in self._in_kept:
            reason = f"It is not among the {settings.max_rerank} entries that were reranked."
        elif position in self._chunk_of:
            start = self._chunk_of[position].start
            reason = f"Its time chunk ({start}) is not among the best {settings.max_chunks}."
        elif evidence.is_by_date_alone:
            return Fate(fate.NO_EVIDENCE, "It is not dated in the time that the question asks for.")
        elif self.row(position) or not (refusal := evidence.text.rejection(position)):
            reason = "It is not among the strongest candidates."
        elif refusal.stage == fate.NO_EVIDENCE:
            reason = "It names none of the question's entities, leads to no entry that matches, "
            return Fate(fate.NO_EVIDENCE, reason + "and does not match the text.")
        else:
            return refusal
        return Fate(fate.UNDER_THRESHOLD, reason)

    def _score(self, position: int) -> float:
        terms = terms_of(self._evidence, position, self._chunk_of.get(position))
        points = [round(self._evidence.weights[part] * n, DECIMALS) for part, _, n in terms]
        return round(math.fsum(points), DECIMALS)

    def _row(self, position: int) -> Row:
        entry, by_text = (
            self._evidence.network.entries[position],
            self._evidence.text_rows.get(position),
        )
        score = self._scores[position] if position in self._scores else self._score(position)
        confidence, section = (by_text.confidence, by_text.section) if by_text else (0.0, None)
        return Row(entry, position, score, self._account, confidence, section)

    def _account(self, position: int) -> Account:
        reranked = self._scores.get(position) if self._evidence.settings.reranker else None
        return account(self._evidence, position, self._chunk_of.get(position), reranked)


def _callers_scores(reranker: Reranker, problem: str, entries: Sequence[Entry]) -> list[float]:
    given = reranker(problem, tuple(entries))
    try:
        # `fsum` takes any kind of number, a model's 32-bit floats included, but never text.
        scores = [round(math.fsum([score]), DECIMALS) for score in given]
    except (TypeError, OverflowError):
        scores = []
    if len(scores) != len(entries) or not all(map(math.isfinite, scores)):
        raise RouteError(
            f"the reranker must return a finite number for each of the {len(entries)} entries, "
            f"in order; it returned {describe(given)}"
        )
    return scores
