import pytest

from figures.weighted_points import PRESETS
from tests.browser.support import lit, settle, slugs

SAYS = {
    "meaning": "alike in meaning",
    "pasted": "its best part, 'Renew this certificate:'",
    "typos": "matched typo 'certificate'",
    "words side by side": "stand side by side",
    "two parts": "its best part",
    "named outright": "names this entry outright",
}


@pytest.fixture(scope="module")
def page(regular):
    return regular.open("weighted.html")


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_shows_its_kind_of_match_and_the_words_add_up(page, preset):
    figure = page.locator("[data-figure=weighted_points]")
    figure.get_by_role("button", name=preset).click()
    settle(page)
    assert SAYS[preset] in figure.inner_text()
    points = figure.locator(".word > b").all_inner_texts()
    assert sum(map(int, points)) == int(figure.locator(".total .score").inner_text())


@pytest.mark.parametrize(
    ("preset", "ending"),
    [
        ("a mention, strictly", "too_weak"),
        ("the mention, as a search", "ranked"),
        ("a task, strictly", "ranked"),
    ],
)
def test_the_threshold_decides_the_path(page, preset, ending):
    figure = page.locator("[data-figure=weighted_confidence]")
    figure.get_by_role("button", name=preset).click()
    settle(page)
    assert ending in lit(figure)
    assert bool(slugs(figure)) == (ending == "ranked")


@pytest.mark.parametrize("problem", ["retry a failing call", " ".join(sorted(SAYS.values()))])
def test_each_column_of_the_grid_adds_up(page, problem):
    figure = page.locator("[data-figure=weighted_grid]")
    figure.get_by_label("Problem").fill(f"{problem} cache queue rollback forecast schema")
    settle(page)
    for column in (2, 3, 4):
        cells = figure.locator(f"td:nth-child({column})")
        points = sum(map(int, cells.locator("span").all_inner_texts()))
        assert points == int(cells.locator(".sum").inner_text())
