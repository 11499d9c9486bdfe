import json
import re
from html import unescape

import pytest

from builder import BuildError, manual
from builder.examples import check_examples

PYTHON = "```python\nx = 2\n```\n\n```python\nprint(x * 21)\n```\n\n```output\n{}\n```\n"
SHELL = "<!-- file: a/b.txt -->\n```text\nhello\n```\n\n```console\n$ cat a/b.txt\n{}\n```\n"
STATUS = "```console\n$ knowledge-router route the > /dev/null 2>&1\n$ echo $?\n{}\n```\n"


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.setattr(manual, "PAGES", tmp_path)

    def write(text):
        (tmp_path / "page.md").write_text(text)
        return manual.Page("page", "Title", "Section")

    return write


@pytest.mark.parametrize(("text", "right"), [(PYTHON, "42"), (SHELL, "hello"), (STATUS, "1")])
def test_shown_output_is_checked_and_can_be_updated(write, text, right):
    check_examples(write(text.format(right)).source)
    source = write(text.format("stale")).source
    with pytest.raises(BuildError, match=r"line \d+: the page shows\nstale"):
        check_examples(source)
    check_examples(source, update=True)
    assert source.read_text() == text.format(right)


@pytest.mark.parametrize(
    "block", ["```python\n1 / 0\n```\n", "```console\n$ no-such-tool\n...\n```\n"]
)
def test_a_failing_example_fails_the_build_unless_it_is_not_run(write, block):
    with pytest.raises(BuildError, match="fails"):
        check_examples(write(block).source)
    check_examples(write(f"<!-- not run -->\n{block}").source)


def test_links_are_made_for_the_site(write):
    html = manual.to_html(write("## A `b_c`: d\n[x](other.md#a) [y](https://e.org/z.md)"), None)
    assert 'id="a-b_c-d"' in html
    assert 'href="other.html#a"' in html
    assert 'href="https://e.org/z.md"' in html
    with pytest.raises(BuildError, match=r"gone\.py"):
        manual.to_html(write("[x](../gone.py)"), None)


def test_a_chart_is_its_table_with_bars_to_scale(write):
    table = "| Who | ms | Rank |\n|---|---|---|\n| **us** | 500 | 1 |\n| them | 2,000 ms | 2 |\n"
    html = manual.to_html(write(f"Text.\n\n<!-- chart: ms -->\n{table}"), None)
    assert html.count("chart-bar") == 2
    assert html.index("stands-out") < html.index("width:25.0%") < html.index("width:100.0%")
    assert "Chart of" not in html
    with pytest.raises(BuildError, match="seconds"):
        manual.to_html(write(f"<!-- chart: seconds -->\n{table}"), None)


def test_only_a_wordy_table_is_labelled_for_stacking(write):
    table = "| Host | `<a>` & more |\n|---|---|\n| one | {} |\n"
    wordy = manual.to_html(write(table.format("many words " * 10)), None)
    assert '<table class="wordy">' in wordy
    assert '<td data-heading="&lt;a&gt; &amp; more">many' in wordy
    assert "wordy" not in manual.to_html(write(table.format("few")), None)


def test_examples_have_a_home_folder_of_their_own(write, tmp_path, monkeypatch):
    for name in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    check_examples(write('```console\n$ touch ~/a "${XDG_CACHE_HOME:-$HOME}/b"\n```\n').source)
    assert [path.name for path in tmp_path.iterdir()] == ["page.md"]


@pytest.mark.parametrize("page", manual.all_pages(), ids=lambda page: page.name)
def test_the_manuals_examples_print_what_it_shows(page):
    check_examples(page.source)


def test_the_columns_of_a_chart_share_one_scale(write):
    table = "| Set | False | Right |\n|---|---|---|\n| a | 80% | 40% |\n| b | 20% | 20% |\n"
    html = manual.to_html(write(f"Text.\n\n<!-- chart -->\n{table}"), None)
    assert re.findall(r"width:(\d+)", html) == ["100", "50", "25", "25"]


@pytest.mark.parametrize(
    ("before", "code", "is_offered"),
    [
        ("", "from router import Router, samples", True),
        ("", "import statistics", True),
        ("<!-- not run -->\n", "print(1)", False),
        ("", "import numpy", False),
        ("", "import subprocess", False),
        ("", "from router import cli", False),
        ("```python\nimport router.cli\n```\n\n", "print(1)", False),
        ("<!-- not run -->\n```python\nimport numpy\n```\n\n", "print(1)", True),
    ],
)
def test_only_an_example_that_a_browser_can_run_is_offered(write, before, code, is_offered):
    html = manual.to_html(write(f"{before}```python\n{code}\n```\n"), None)
    assert html.count('class="cell"') == is_offered


def test_an_example_is_given_the_files_above_it(write):
    text = '<!-- file: a/b.md -->\n```text\n*<b>* & "c" `d`\n\n# e\n```\n\n' + PYTHON.format(42)
    html = manual.to_html(write(text), None)
    given = [json.loads(unescape(files)) for files in re.findall('data-example="(.*?)"', html)]
    assert given == [{"a/b.md": '*<b>* & "c" `d`\n\n# e\n'}] * 2
