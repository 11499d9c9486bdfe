"""Driving the Python that a visitor can edit."""

from tests.browser.support import settle

ENDLESS = "while True:\n    pass"


def start(cell, code=None):
    if code is not None:
        cell.locator("textarea").fill(code)
    click(cell, "Run")


def run(cell, code=None):
    """What the code prints, and its traceback."""
    start(cell, code)
    return shown(cell)


def shown(cell):
    settle(cell.page)
    return cell.locator(".printed").text_content(), cell.locator(".traceback").text_content()


def click(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def reset(page):
    for cell in page.locator(".cell").all():
        if cell.get_by_role("button", name="Reset").is_visible():
            click(cell, "Reset")
            settle(page)


def code_of(cell):
    return cell.locator("textarea").input_value()
