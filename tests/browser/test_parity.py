"""Pyodide gives CPython's records, and its cut standard library has all that our code imports."""

import json
import random

import pytest

from builder import ROOT
from builder.packs import bundled_files
from builder.stdlib import imported_modules
from router.basics.limits import MAX_PROBLEM_CHARACTERS
from router.samples import SAMPLE_FOR_STRATEGY
from tests.browser.support import call_view, record, settle, slugs
from view.catalogs import sample_router

ODD_WORDS = "İstanbul straße ＡＰＩ naïve 缓存 서버 🙂 C++ getUserByID don't without not ORA-01555"


@pytest.fixture(scope="module")
def page(regular):
    return regular.revisit("index.html")


def generated_problems(strategy, count):
    """The catalog's own words, shuffled, shouted and mistyped, among awkward ones."""
    chance = random.Random(strategy)
    entries = list(sample_router(strategy).catalog)
    for _ in range(count):
        pool = " ".join(f"{e.name} {e.description}" for e in chance.sample(entries, 2)).split()
        words = chance.sample(pool, min(len(pool), chance.randint(1, 9)))
        words += chance.sample(ODD_WORDS.split(), chance.choice((0, 0, 1, 2)))
        changes = (str, str, str, str.upper, lambda word: word[:2] + word[3:], "{}s".format)
        yield " ".join(chance.choice(changes)(word) for word in words)


def record_in_browser(page, strategy, problem):
    state = {"strategy": strategy, "problem": problem, "limit": "5", "now": "2026-06-01"}
    export = call_view(page, "demo.render", state, ["record"])["export"]
    read = "(html) => new DOMParser().parseFromString(html, 'text/html').all.record.textContent"
    return json.loads(page.evaluate(read, export))


@pytest.mark.parametrize("strategy", SAMPLE_FOR_STRATEGY)
def test_generated_problems_give_identical_records(page, strategy):
    routed = 0
    count = 200 if strategy in ("tiered", "weighted") else 40
    for problem in generated_problems(strategy, count):
        wanted = sample_router(strategy).route(problem, limit=5, now="2026-06-01").to_dict()
        shown = record_in_browser(page, strategy, problem)
        assert json.dumps(shown) == json.dumps(wanted)
        routed += wanted["status"] == "routed"
    assert routed > count / 3


@pytest.mark.parametrize("strategy", ["tiered", "weighted"])
def test_the_longest_problem_is_answered_and_a_longer_one_refused(page, strategy):
    problem = " ".join(generated_problems(strategy, 4000))[:MAX_PROBLEM_CHARACTERS]
    assert len(problem) == MAX_PROBLEM_CHARACTERS
    page.get_by_label("Problem").fill(problem)
    page.get_by_role("radio", name=strategy).check()
    result = sample_router(strategy).route(problem)
    assert record(page) == result.to_dict()
    assert slugs(page) == [row.slug for row in result.rows]

    page.get_by_label("Problem").fill(problem + "!")
    assert "100,000 characters" in settle(page).locator("[data-error]").inner_text()


def test_every_module_and_all_that_it_imports_late_can_be_imported(page):
    sources = [path for path in bundled_files() if path.suffix == ".py"]
    paths = (path.relative_to(ROOT).with_suffix("").as_posix() for path in sources)
    own = [p.removeprefix("site/").removesuffix("/__init__").replace("/", ".") for p in paths]
    library = imported_modules(sources)
    assert {"csv", "difflib"} <= set(library)
    assert [name for name in (*library, *own) if not call_view(page, "worker.has", name)] == []
    assert not call_view(page, "worker.has", "unittest")
