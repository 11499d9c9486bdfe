import os

import pytest

pytest.register_assert_rewrite("tests.browser.support", "tests.browser.fixture_answers")

from builder.website import build_site  # noqa: E402
from tests.browser.support import Visitor, chromium, follow, served  # noqa: E402


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The built site's address. ROUTER_PAGES="index tiered" builds only those pages.

    The pages' examples are run by tests/site/test_manual.py, so a stale one fails one test.
    """
    folder = tmp_path_factory.mktemp("host") / "sub-path"
    pages = os.environ.get("ROUTER_PAGES", "").split() or None
    build_site(folder, pages, repository="https://example.org/kr", runs_examples=False)
    with served(folder) as address:
        yield address


@pytest.fixture
def visitor(browser, site):
    """Afterwards, no request may have left the site and the console must be clean."""
    visitor = Visitor(browser, site)
    yield visitor
    visitor.leave()


@pytest.fixture(scope="module")
def regular(browser, site):
    """A visitor whom a module's tests share, to save starting Python for each."""
    visitor = Visitor(browser, site)
    yield visitor
    visitor.leave()


@pytest.fixture
def demo(regular):
    """The demo as it first stands, in the page that a module's tests share."""
    front = regular.address + "index.html"
    if regular.page.url.partition("#")[0] != front:
        return regular.open("index.html")
    return follow(regular.page, front + "#")
