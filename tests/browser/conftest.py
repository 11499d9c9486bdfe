import os

import pytest
from filelock import FileLock

pytest.register_assert_rewrite("tests.browser.support", "tests.browser.fixture_answers")

from builder.website import build_site  # noqa: E402
from tests.browser.support import Visitor, chromium, served  # noqa: E402


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The site's folder, built once for all workers. ROUTER_PAGES="index tiered" builds only those.

    The pages' examples are run by tests/site/test_manual.py, so a stale one fails one test.
    """
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    folder, finished = shared / "host" / "sub-path", shared / "site-is-built"
    with FileLock(shared / "site.lock"):
        if not finished.exists():
            pages = os.environ.get("ROUTER_PAGES", "").split() or None
            build_site(folder, pages, repository="https://example.org/kr", runs_examples=False)
            finished.touch()
    return folder


@pytest.fixture(scope="session")
def site(built):
    """The site's address, under a sub-path."""
    with served(built) as address:
        yield address


@pytest.fixture
def visitor(browser, site):
    """Afterwards, no request may have left the site and the console must be clean."""
    visitor = Visitor(browser, site)
    yield visitor
    visitor.leave()


@pytest.fixture(scope="session")
def regular(browser, site):
    """A visitor whom tests share, to save starting Python for each."""
    visitor = Visitor(browser, site)
    yield visitor
    visitor.leave()


@pytest.fixture(autouse=True)
def _regular_is_checked_after_each_test(request):
    regular = "regular" in request.fixturenames and request.getfixturevalue("regular")
    yield
    if regular:
        regular.check()


@pytest.fixture
def demo(regular):
    """The demo as it first stands, in the page that tests share."""
    return regular.revisit("index.html")
