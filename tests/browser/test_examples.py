"""The manual's examples, edited and run in place."""

import doctest
from urllib.parse import quote

import pytest

from builder.examples import with_cells
from builder.manual import all_pages
from tests.browser.cells import ENDLESS, click, code_of, reset, run, shown, start
from tests.browser.support import HOSTILE, assert_accessible, reload

WITH_EXAMPLES = [
    p.url for p in all_pages() if "data-example" in with_cells(p.source.read_text("utf-8"))
]


@pytest.fixture
def cell(regular):
    """The first example of a page that these tests share."""
    yield regular.revisit("python.html").locator(".cell").first
    reset(regular.page)


@pytest.mark.parametrize("url", WITH_EXAMPLES)
def test_every_example_that_offers_to_run_prints_what_the_page_shows(visitor, url):
    cells = visitor.open(url).locator(".cell").all()
    assert cells
    # Last first: none may need the visitor to have run another.
    for cell in reversed(cells):
        expected = cell.locator(".printed").text_content().strip()
        printed, error = run(cell)
        assert error == ""
        tidy = "\n".join(line.rstrip() for line in printed.strip().splitlines())
        assert doctest.OutputChecker().check_output(expected or "...", tidy, doctest.ELLIPSIS)


def test_an_edit_runs_and_later_examples_build_on_it(cell):
    original, (printed, _) = code_of(cell), run(cell)
    assert run(cell, "import statistics\nanswer = statistics.mean([41, 43])") == ("", "")
    later = cell.page.locator(".cell").nth(1)
    assert run(later, "print(answer)") == ("42\n", "")
    assert "ZeroDivisionError" in run(cell, "1 / 0")[1]
    assert run(later) == ("42\n", "")

    click(cell, "Reset")
    assert (code_of(cell), shown(cell)[0].strip()) == (original, printed.strip())
    assert "NameError" in run(later)[1]
    click(later, "Reset")
    assert shown(later)[1] == ""


def test_a_mistake_shows_its_own_lines_and_none_of_the_sites(cell):
    printed, error = run(cell, "def half(n):\n    return n / 0\n\nprint('before')\nhalf(4)")
    assert printed == "before\n"
    assert 'File "this example", line 2, in half\n    return n / 0' in error
    assert error.endswith("ZeroDivisionError: division by zero\n")
    assert "runner" not in error
    assert_accessible(cell.page)


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("print(", "SyntaxError"),
        ("input()", "EOFError"),
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("def f(): f()\nf()", "RecursionError"),
        ("import os, sys; os.chdir('/'); sys.stdout = None; import numpy", "ModuleNotFoundError"),
        ("import os; os._exit(1)", "Python crashed"),
    ],
)
def test_python_outlives_a_mistake(cell, code, said):
    assert said in run(cell, code)[1]
    assert run(cell, "open('router/samples/rules.json'); print('né', end='')") == ("né", "")


def test_output_stays_text(cell):
    printed, error = run(cell, f"print({HOSTILE!r})\nraise ValueError({HOSTILE!r})")
    assert HOSTILE in printed
    assert HOSTILE in error
    assert cell.locator("img, script").count() == 0


def test_long_output_arrives_whole(cell):
    assert run(cell, "for n in range(250): print(n)")[0].split() == [str(n) for n in range(250)]


def test_an_endless_loop_can_be_stopped_even_if_it_prints(cell):
    start(cell, "while True:\n    print('again')")
    cell.get_by_text("and more, which is not shown", exact=False).wait_for()
    click(cell, "Stop")
    printed, error = shown(cell)
    assert (printed[:6], error) == ("again\n", "")
    assert len(printed) < 21_000
    assert cell.get_by_role("status").inner_text() == "Stopped."
    assert cell.locator("button:focus").inner_text() == "Run"
    assert run(cell, "print(1)") == ("1\n", "")


def test_a_corrected_loop_runs_without_being_stopped_first(cell):
    start(cell, f"print('looping')\n{ENDLESS}")
    cell.locator(".printed").get_by_text("looping").wait_for()
    assert run(cell, "print(2)") == ("2\n", "")


def test_the_keyboard_indents_runs_and_leaves(cell):
    box = cell.locator("textarea")
    box.fill("")
    box.press_sequentially("if True:\nprint(1)\n")
    box.press("Shift+Tab")
    box.press_sequentially("print(2)")
    box.press("Control+Enter")
    assert code_of(cell) == "if True:\n    print(1)\nprint(2)"
    assert shown(cell) == ("1\n2\n", "")
    box.press("Escape")
    cell.page.keyboard.press("Tab")
    assert cell.locator("button:focus").inner_text() == "Run"


def test_nothing_runs_unasked_or_from_the_address_and_an_edit_outlasts_a_reload(visitor):
    planted = quote("print('planted')")
    page = visitor.open(f"python.html?code={planted}#code={planted}")
    cell = page.locator(".cell").first
    assert "planted" not in code_of(cell)
    cell.locator("textarea").fill("print('mine')")
    assert "mine" not in page.url
    reload(page)
    assert code_of(cell) == "print('mine')"
    assert "mine" not in shown(cell)[0]
    assert "not yet run" in cell.get_by_role("status").inner_text()
    assert [url for url in visitor.requests if "pyodide/" in url or "sandbox" in url] == []


def test_a_missing_file_is_named_and_another_run_recovers(visitor):
    visitor.context.route("**/project.zip", lambda route: route.fulfill(status=404))
    cell = visitor.open("python.html").locator(".cell").first
    assert "project.zip could not be fetched" in run(cell, "print(1)")[1]
    visitor.context.unroute("**/project.zip")
    visitor.complaints.clear()
    assert run(cell) == ("1\n", "")
