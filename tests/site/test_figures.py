"""Every sum that a figure prints is right as printed, whatever is typed or chosen."""

import math
import random
import re
from importlib import import_module
from itertools import pairwise

import pytest

from builder import SITE
from router.samples import SAMPLE_FOR_STRATEGY
from tests.site.drawn import having, of_class, parsed, text_of
from view import demo, figure
from view.catalogs import sample
from view.controls import as_state

MODULES = {p.stem: import_module(f"figures.{p.stem}") for p in (SITE / "figures").glob("[!_]*.py")}
FIGURES = sorted(name for name, module in MODULES.items() if hasattr(module, "render"))
ODD = ["ORA-01555", "ORA-04031:", "the", "表空间", "deadlok", "getUser", "snapshot", "undo", "429"]
NUMBER = r"-?\d+(?:\.\d+)?"
EQUATION = re.compile(rf"({NUMBER}(?: \w+)?(?: [+×÷] {NUMBER}(?: \w+)?)+) = (?:rank )?({NUMBER})")
# Half of the last place that is printed.
ROUNDING = 0.0005


def numbers(text):
    return [float(found) for found in re.findall(NUMBER, text.replace(",", ""))]


def number(element):
    return numbers(text_of(element))[0]


def generated(name, count):
    """States that mix the figure's presets with its catalog's words, and move every control."""
    chance, module = random.Random(name), MODULES[name]
    catalog = sample(SAMPLE_FOR_STRATEGY.get(name.partition("_")[0], "techniques")).catalog
    presets = [*getattr(module, "PRESETS", {}).values(), {}]
    for turn in range(count):
        state = {key: as_state(value) for key, value in presets[turn % len(presets)].items()}
        for control in module.CONTROLS if turn >= len(presets) else ():
            if chance.random() < 0.6:
                usual = state.get(control.name, control.default)
                state[control.name] = as_state(varied(control, usual, catalog, chance))
        yield state


def varied(control, usual, catalog, chance):
    if control.kind == "range":
        low, high, step = (control.attributes[name] for name in ("min", "max", "step"))
        return round(low + step * chance.randint(0, round((high - low) / step)), 2)
    if control.kind in ("select", "checkbox"):
        return chance.choice(list(control.options) or [True, False])
    lines = usual.split("\n")
    return "\n".join(mixed(line, catalog, chance) for line in lines)


def mixed(text, catalog, chance):
    pool = [*chance.choice(list(catalog)).description.split(), *chance.sample(ODD, 2)]
    kept = [word for word in text.split() if chance.random() < 0.8]
    return " ".join(kept + chance.sample(pool, min(len(pool), chance.choice((0, 1, 3, 15)))))


def assert_product(factors, result):
    """Each factor may have been rounded, and the result up or down, to suit a sum that it is in."""
    least, most = (math.prod(max(abs(f) + e, 0) for f in factors) for e in (-ROUNDING, ROUNDING))
    assert least - 2 * ROUNDING < abs(result) < most + 2 * ROUNDING


def equations(picture):
    lines = [found for name in ("sum", "total", "fate") for found in of_class(picture, name)]
    for line in (*lines, *picture.iter("s"), *picture.iter("b")):
        for left, result in EQUATION.findall(text_of(line)):
            first, *rest = numbers(left)
            if "+" in left:
                assert first + sum(rest) == pytest.approx(float(result))
            elif "÷" in left:
                assert_product([float(result), *rest], first)
            else:
                assert_product([first, *rest], float(result))
            yield


def bars(picture):
    for row in of_class(picture, "row"):
        parts = [number(part) for part in of_class(row, "parts")[0].iter("b")]
        assert sum(parts) == pytest.approx(number(of_class(row, "score")[0]))
        yield


def trees(picture):
    for node in (node for tree in of_class(picture, "tree") for node in tree.iter("li")):
        value, parts = number(node.find("b")), [number(b) for b in node.findall("ul/li/b")]
        operation = node.findtext("i", "")
        if "product" in operation:
            assert_product(parts, value)
        elif parts:
            whole = max(parts) if "best" in operation else sum(parts)
            assert value == pytest.approx(whole, abs=2 * ROUNDING + 1e-9)
        yield


def rules_budget(picture):
    budget = of_class(picture, "budget")[0]
    used, limit = numbers(text_of(budget.find("p")))
    safeguards, selected, summary, rest = map(number, of_class(budget, "parts")[0].iter("b"))

    def cost(selector):
        return sum(number(of_class(line, "cost")[0]) for line in picture.findall(selector))

    assert cost(".//*[@data-fate='always']") == safeguards
    assert cost(".//*[@data-fate='selected']") == selected
    assert cost(".//*[@data-summary]") == summary
    assert (safeguards + selected + summary, rest) == (used, abs(limit - used))
    yield


def scoped_rank(picture):
    for said in map(text_of, of_class(picture, "fate")):
        tracks = [numbers(text_of(points)) for points in of_class(picture, "points")]
        total, _, terms = numbers(said)[:3]
        assert sum(map(sum, tracks)) == pytest.approx(total)
        assert min(terms, 12) <= len(tracks) <= terms
        assert ("every term" in said) <= all(map(sum, tracks))
        yield


def scoped_funnel(picture):
    counts = [numbers(text_of(count)) for count in of_class(picture, "count")]
    for above, (*gone, left) in pairwise(counts):
        assert above[-1] - sum(gone) == left
        yield


def depth_gate(picture):
    *signals, total = (number(line.find("b")) for line in having(picture, "data-points"))
    assert min(sum(signals), 100) == total
    yield


def tiered_filter(picture):
    counts = map(number, of_class(picture, "parts")[0].iter("b"))
    assert sum(counts) == len(list(of_class(picture, "squares")[0].iter("i"))) == 40
    yield


def tree_cards(picture):
    if costs := [number(bar.find("b")) for bar in having(picture, "data-tokens")]:
        whole, _, with_schema, cards = costs
        best = of_class(having(picture, "data-card")[0], "quiet")[0]
        assert with_schema == cards + numbers(text_of(best))[1]
        assert number(of_class(picture, "saving")[0]) == round(100 * (1 - cards / whole))
        yield


def agent_conversation(picture):
    listing, cards, difference = map(number, of_class(picture, "costs")[0].iter("b"))
    assert cards == sum(sum(numbers(text_of(cost))) for cost in of_class(picture, "cost"))
    assert difference == abs(listing - cards)
    yield


def weighted_points(picture):
    for total in of_class(picture, "total"):
        points = [number(word.find("b")) for word in of_class(picture, "word")]
        assert sum(points) == pytest.approx(number(of_class(total, "score")[0]))
        yield


def weighted_grid(picture):
    lines = [line.findall("td")[1:] for line in picture.findall(".//tbody/tr")]
    for *cells, total in zip(*lines, strict=True):
        points = [number(span) for cell in cells for span in cell.iter("span")]
        assert sum(points) == pytest.approx(number(total))
        yield


OWN_SUMS = (
    *(rules_budget, scoped_rank, scoped_funnel, depth_gate, tiered_filter, tree_cards),
    *(agent_conversation, weighted_points, weighted_grid),
)
WITHOUT_SUMS = ("tiered_tokens", "weighted_map")


@pytest.mark.parametrize("name", [name for name in FIGURES if name not in WITHOUT_SUMS])
def test_a_figures_sums_are_right(name):
    own = [check for check in OWN_SUMS if check.__name__ == name]
    done = dict.fromkeys((equations, bars, trees, *own), 0)
    for state in generated(name, 40):
        picture = parsed(figure.render(name, state)["picture"])
        assert not having(picture, "data-error"), state
        for check in done:
            try:
                done[check] += len(list(check(picture)))
            except AssertionError as error:
                raise AssertionError(f"{check.__name__} of {state}") from error
    assert sum(done[check] for check in own or done) >= 5


@pytest.mark.parametrize("strategy", SAMPLE_FOR_STRATEGY)
def test_the_demos_sums_are_right(strategy):
    chance, catalog = random.Random(strategy), sample(SAMPLE_FOR_STRATEGY[strategy]).catalog
    done = 0
    for entry in chance.sample(list(catalog), 15):
        state = {"strategy": strategy, "problem": mixed(entry.name, catalog, chance), "limit": "3"}
        rows = parsed(demo.render(state)["results"])
        done += len([*equations(rows), *bars(rows), *trees(rows)])
    assert done > 50


def test_a_code_that_no_card_has_is_not_counted_as_a_term():
    said = text_of(
        parsed(figure.render("scoped_rank", {"problem": "ORA-01555 snapshot"})["picture"])
    )
    assert "1.1 ÷ 1.645 ÷ 1 term = rank 0.669. No card has the code ORA-01555" in said


def test_the_notes_that_a_line_joins_are_filled():
    problem = "What was the root cause of the duplicate invoices?"
    lanes = having(
        parsed(figure.render("depth_timeline", {"problem": problem})["picture"]), "data-slug"
    )
    filled = {lane.get("data-slug") for lane in lanes if of_class(lane, "chained")}
    assert {"broker-upgrade", "rebalance-loop", "duplicate-invoices"} <= filled
    lanes = having(parsed(figure.render("depth_timeline", {})["picture"]), "data-slug")
    assert "healthcare-phishing" in [
        x.get("data-slug") for x in lanes if not of_class(x, "chained")
    ]


def test_every_match_and_safeguard_has_a_card_or_a_reason():
    module, seen = MODULES["agent_conversation"], ""
    prompts = ["review the slow query and failing test in app.py", "thanks", "the slow query again"]
    picture = figure.render(
        "agent_conversation", {"prompts": "\n".join(prompts), "min_confidence": "0"}
    )["picture"]
    turns = having(parsed(picture), "data-cards")
    for turn, drawn in zip(module.replay(prompts, 0), turns, strict=True):
        said = " ".join(map(text_of, of_class(drawn, "unsaid")))
        for item in (*turn.result.rows, *turn.result.always):
            assert (item.slug in drawn.get("data-cards").split()) != (f"{item.slug} is " in said)
        seen += said
    assert "is cut" in seen
    assert "is already suggested" in seen


def test_a_named_file_brings_the_rules_for_it_and_no_skill_for_its_name():
    state = MODULES["agent_conversation"].PRESETS["a file is named"]
    turns = having(parsed(figure.render("agent_conversation", state)["picture"]), "data-cards")
    assert {slug for turn in turns for slug in turn.get("data-cards").split()} == {
        "no-secrets",
        "python-style",
    }
