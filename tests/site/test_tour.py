"""The tour's prose is held to its results, and its pictures to whatever a visitor types."""

import re

import pytest

from builder import BuildError, manual
from builder.tour import TourPage
from builder.tour_claims import check_step
from tour import kit, page
from tour.problems import HELD_OUT, PROBLEMS
from tour.running import STEPS

CODES = [step.code() for step in STEPS]
OPENERS = [step.opener for step in STEPS]
TOUR = manual.Page("tour", "Tour", "Start")


def edited(number, old, new):
    assert old in CODES[number]
    return [code.replace(old, new) if place == number else code for place, code in enumerate(CODES)]


def checked():
    tour = TourPage()
    return tour.checked(manual.to_html(TOUR, lambda _, name: tour.part(name)))


def test_the_page_is_true_and_suggests_a_change_to_every_step():
    assert checked().count("data-try=") == len(STEPS)
    assert len(kit.ENTRIES) == len(PROBLEMS) == len(HELD_OUT) == 12
    assert PROBLEMS.keys().isdisjoint(HELD_OUT)
    labelled = set().union(*PROBLEMS.values(), *HELD_OUT.values())
    assert labelled <= {entry.name for entry in kit.ENTRIES}


@pytest.mark.parametrize(
    "untrue",
    [
        "Step 1 answers “disk full” with `disk-cleanup`.",
        "Step 1 answers “disk full” with nothing.",
        "Step 1 answers “disk full” with `backups`, not `pipeline`.",
        "It fixes “disk full” and “flaky test”.",
        "It breaks “good morning”.",
        "It scores 6 of 12.",
        "*the* is in no entry.",
        "A word earns `solves=20`.",
        "It is good at “disk full”.",
        "Change `solves=18` to `solves=19`, which breaks “disk full”.",
        "Change `solves=20` to `solves=1`.",
    ],
)
def test_an_untrue_or_uncheckable_sentence_is_refused(untrue):
    opening = "Step 1 answers “disk full” with `backups`, not `disk-cleanup`. Now 5 of 12."
    assert check_step(1, [opening]) == {}
    with pytest.raises(BuildError, match="step 2"):
        check_step(1, [opening, untrue])


def test_a_change_to_the_catalog_that_outdates_the_prose_fails_the_build(monkeypatch):
    entries = [e._replace(notes="The end.") if e.name == "backups" else e for e in kit.ENTRIES]
    monkeypatch.setattr(kit, "ENTRIES", entries)
    with pytest.raises(BuildError, match="4 of 12\nbut it gets 5"):
        checked()


@pytest.mark.parametrize(
    "problem",
    ["", " ", "?!", "then", "the", "zzqx", "缓存", "İİİ disk", "<img src=x>", "a. b; c! " * 30],
)
def test_every_picture_takes_any_problem(problem):
    slots = page.run(CODES, 0, [problem] * len(STEPS))
    assert [name for name, html in slots.items() if re.search("traceback|<img", html)] == []


def test_the_tiers_in_the_picture_add_up_to_its_score():
    for problem in PROBLEMS | HELD_OUT:
        picture = page.draw(edited(1, "notes=3", "notes=7"), 1, problem)["picture-1"]
        for card in picture.split('class="layers"')[1:]:
            total, *tiers = map(float, re.findall(r"<b>([+\d.]+)</b>", card))
            assert total == sum(tiers)


def test_a_step_that_an_edit_breaks_says_so_and_the_edit_stands():
    slots = page.run(edited(1, "points(", "earned("), 1, OPENERS)
    assert "<b>5</b> of 12" in slots["board-1"]
    assert "cannot import name 'points'" in slots["board-2"]


def test_a_picture_that_lacks_a_name_says_so_and_the_scoreboard_stands():
    slots = page.run(edited(3, "MEANING", "WEIGHT"), 3, OPENERS)
    assert "no attribute 'MEANING'" in slots["picture-3"]
    assert "<b>7</b> of 12" in slots["board-3"]


def test_a_route_that_gives_no_list_is_told_what_to_give():
    with pytest.raises(TypeError, match="must give a list of names, not 'flaky-tests'"):
        page.run(edited(0, "[top] if", "top if"), 0, OPENERS)


def test_only_the_step_that_is_run_prints_and_its_changes_to_the_catalog_do_not_pile_up(capsys):
    codes = [
        code + "\nfrom tour import kit\nkit.CATALOG.pop()\nprint(len(kit.CATALOG))"
        for code in CODES
    ]
    for _ in range(2):
        page.run([*codes[:2], *CODES[2:]], 1, OPENERS)
    assert capsys.readouterr().out == "10\n10\n"
