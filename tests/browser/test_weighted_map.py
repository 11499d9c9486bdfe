import pytest

from tests.browser.support import settle

# The words that are broken over lines, or that leave their tile, and the smallest type.
LABELS = """(labels) => [
    labels.flatMap((label) => [...label.textContent.matchAll(/\\S+/g)].filter((word) => {
        const range = document.createRange();
        range.setStart(label.firstChild, word.index);
        range.setEnd(label.firstChild, word.index + word[0].length);
        const [first, ...others] = range.getClientRects();
        return others.length || first.right > label.parentNode.getBoundingClientRect().right;
    }).map(([word]) => word)),
    Math.min(...labels.map((label) => parseFloat(getComputedStyle(label).fontSize))),
]"""


@pytest.fixture(scope="module")
def page(regular):
    return regular.revisit("weighted.html")


@pytest.mark.parametrize(
    ("problem", "slug"),
    [
        ("expired ssl", "certificate-renewal"),
        ("sluggish sql", "slow-query-plans"),
        ("the chatbot has amnesia", "context-window-compaction"),
        ("bake sourdough bread", None),
        ("book a flight to Lisbon", None),
    ],
)
def test_the_pin_is_on_the_nearest_tile_or_on_none(page, problem, slug):
    figure = page.locator("[data-figure=weighted_map]")
    figure.get_by_label("Problem").fill(problem)
    settle(page)
    under = figure.locator(".pin").evaluate_all(
        """(pins) => pins.map((pin) => {
            pin.scrollIntoView({ block: "center" });
            const { x, y, width } = pin.getBoundingClientRect();
            const stack = document.elementsFromPoint(x + width / 2, y + width / 2);
            return stack.find((element) => element.dataset.entry)?.dataset.entry;
        })"""
    )
    assert under == ([slug] if slug else [])
    assert ("Off the map" in figure.locator(".picture").inner_text()) == (slug is None)


def test_labels_are_legible_and_whole_at_every_width(page):
    for width in (360, 600, 920, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.locator(".map .tile span").evaluate_all(LABELS) == [[], 12], width
