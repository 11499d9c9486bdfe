"""The explanation of a weighted score: each line of the ledger, derived from its inputs."""

import math
from typing import Any

from router.model.explanation import Explanation
from router.model.row import Account
from router.strategies.weighted import fields, settings
from router.strategies.weighted.bm25f import length_factor, logarithm
from router.strategies.weighted.ledger import Ledger, Line, WordMatch
from router.strategies.weighted.meaning import Shares
from router.strategies.weighted.settings import K1, SCALE
from router.strategies.weighted.terms import Adjustment, Pair
from router.text.display import counted
from router.text.words import term_of, terms, words

MAX_MATCHED_NOTES = 8
_MOST_WORDS_SHOWN = 8
leaf = Explanation.leaf


def account(ledger: Ledger) -> Account:
    writer = _Writer(ledger)
    tree = Explanation.sum("score", map(writer.node, ledger.lines))
    return Account(tree, ledger.by_tier(), writer.matched_notes(), ledger.details())


class _Writer:
    """The nodes of one entry's explanation."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._statistics = ledger.sources.problem.lookup.statistics
        self._reading = ledger.reading

    def node(self, line: Line) -> Explanation:
        detail: dict[str, Any] = {"word": line.word, "how": line.how, "tiers": dict(line.tiers)}
        children: tuple[Explanation, ...] = ()
        if line.how == "meaning":
            return self._meaning(line, detail)
        if isinstance(line.basis, WordMatch):
            children = _with_rounding(self._word(line.basis, line.how, detail), line.points)
        elif isinstance(line.basis, Pair):
            children = _with_rounding(self._pair(line.basis), line.points)
        elif isinstance(line.basis, Adjustment):
            detail |= self._adjusted_text(line.basis)
        elif line.how == "named":
            name = self._ledger.entry.name
            detail |= self._reading.marked(fields.NAME, name, set(map(term_of, words(name))))
        return Explanation(line.says, "sum" if children else "value", line.points, children, detail)

    def matched_notes(self) -> list[str]:
        held = {
            line.basis.match.term
            for line in self._ledger.lines
            if isinstance(line.basis, WordMatch)
        }
        notes = self._ledger.entry.notes if held and self._statistics.include_notes else ()
        matched = (
            note.id
            for note in notes
            if not held.isdisjoint(
                terms(" ".join((note.note, *note.problem_spaces, *note.capabilities)))
            )
        )
        return list(dict.fromkeys(matched))[:MAX_MATCHED_NOTES]

    def _word(self, held: WordMatch, how: str, detail: dict[str, Any]) -> Explanation:
        word, match = held.word, held.match
        strength, focus = self._strength(held, how), self._statistics.focus[self._ledger.position]
        factors = [
            leaf("points for a unit of rarity", SCALE),
            self._rarity(word.holders),
            leaf("how telling the word is in English", word.telling),
            *([leaf(f"share of a {match.how} match", match.share)] if match.share != 1 else ()),
            *([leaf("not in the request itself", 0.5**word.halvings)] if word.halvings else ()),
            strength,
            leaf("focus: above 1 if the entry is about few things", focus),
        ]
        spellings = strength.children[0].children[0].detail["words"]
        detail["matched"] = next(iter(spellings), match.term)
        detail["full_points"] = int(math.prod(factor.value for factor in factors[:-2]))
        detail["strength"] = round(strength.value * focus, 4)
        return Explanation.product("points", factors)

    def _rarity(self, holders: int) -> Explanation:
        size, counts_as = self._statistics.size, holders or 1
        having = f"{holders} with the word" if holders else "1, as none has the word,"
        inputs = [
            leaf(f"ln({counted(size, 'entry', 'entries')} + 1)", logarithm(size + 1)),
            leaf(f"-ln({having} + 0.5)", -logarithm(counts_as + 0.5)),
        ]
        return Explanation.sum("rarity", inputs, entries=size, holders=holders)

    def _strength(self, held: WordMatch, how: str) -> Explanation:
        position, term, by_field = self._ledger.position, held.match.term, []
        for (weighed, postings, _), times in held.times:
            length, usual = postings.lengths[position], postings.average_length
            inputs = [
                leaf("times", times),
                leaf("the field's weight", weighed.weight),
                leaf(f"length: {length} words, usually {usual:.1f}", length_factor(length, usual)),
            ]
            marked = self._reading.marked(weighed, self._reading.text_with(weighed, term), {term})
            by_field.append(
                Explanation.product(f"in the {weighed.label}", inputs, how=how, **marked)
            )
        count = Explanation.sum("count", sorted(by_field, key=lambda node: -node.value))
        damping = leaf(f"1 / (count + {K1})", round(1 / (count.value + K1), 4))
        return Explanation.product("strength", [count, damping])

    def _pair(self, pair: Pair) -> Explanation:
        both = pair.first, pair.second
        weighed, text = self._reading.text_with_pair(pair.first.term, pair.second.term)
        marked = self._reading.marked(weighed, text, {found.term for found in both})
        weights = [leaf(f"weight of {found.word!r}", found.weight) for found in both]
        factors = [leaf("share of a pair", settings.PAIR / 2), Explanation.sum("weights", weights)]
        return Explanation.product("points", factors, how="pair", **marked)

    def _meaning(self, line: Line, detail: dict[str, Any]) -> Explanation:
        likeness = self._ledger.sources.likeness
        cosine, chance = likeness.of(self._ledger.position), likeness.chance / likeness.steps
        if not isinstance(line.basis, Shares):
            says = f"{line.says}: likeness {cosine:.2f}, where {chance:.2f} is only chance"
            return leaf(says, line.points, **detail, likeness=round(cosine, 3))
        shares = sorted(zip(line.basis.by_word, line.basis.words, strict=True), reverse=True)
        by_word = [leaf(f"from {w!r}", round(n, 3), word=w) for n, w in shares[:_MOST_WORDS_SHOWN]]
        if rest := shares[_MOST_WORDS_SHOWN:]:
            total = round(math.fsum(share for share, _ in rest), 3)
            by_word.append(leaf(f"from {counted(len(rest), 'more word')}", total))
        by_word.append(leaf("rounding", cosine - math.fsum(node.value for node in by_word)))
        above_chance = [
            Explanation.sum("likeness", [node for node in by_word if abs(node.value) > 1e-9]),
            leaf("what is only chance", -chance),
        ]
        factors = (
            leaf("points for a likeness of 1, in this problem", likeness.rate),
            Explanation.sum("likeness above chance", above_chance),
        )
        children = _with_rounding(Explanation.product("points", factors), line.points)
        return Explanation(line.says, "sum", line.points, children, detail)

    def _adjusted_text(self, change: Adjustment) -> dict[str, Any]:
        entry, term = self._ledger.entry, term_of(change.word)
        weighed, text = fields.DESCRIPTION, entry.description
        if change.kind == "function word":
            weighed, text = fields.NAME, entry.name
        elif change.kind == "ruled out":
            weighed = self._statistics.times(term, self._ledger.position)[0][0].weighed
            text = self._reading.text_with(weighed, term)
        return self._reading.marked(weighed, text, {term})


def _with_rounding(exact: Explanation, points: int) -> tuple[Explanation, ...]:
    rounding = leaf("rounding to whole points", points - exact.value)
    return (exact, rounding) if rounding.value else (exact,)
