"""The site in Firefox, by `build.py firefox`. It needs Firefox and geckodriver on PATH."""

import shutil
from urllib.parse import urlencode

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.fixture_answers import CASES, READ_ANSWER, assert_answers_as_cpython
from tests.browser.support import SLOW_MS
from view.fixtures import demo_state

FOLLOW = """const [fragment, done] = arguments;
    addEventListener("hashchange", () => setTimeout(done), { once: true });
    location.hash = fragment;"""


@pytest.fixture(scope="module")
def firefox():
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    driver = shutil.which("geckodriver")
    if not (program and driver):
        pytest.exit("put Firefox (firefox or firefox-esr) and geckodriver on PATH", returncode=2)
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as started:
        yield started


def find(firefox, selector):
    wait = WebDriverWait(firefox, SLOW_MS / 1000, poll_frequency=0.02)
    return wait.until(lambda _: firefox.find_element(By.CSS_SELECTOR, selector), selector)


def settle(firefox):
    page = find(firefox, "html:not([data-engine=loading])")
    assert page.get_attribute("data-engine") == "ready", find(firefox, "#engine").text
    find(firefox, "html:not(:has([data-settled=false]))")


def retype(firefox, selector, text):
    box = find(firefox, selector)
    box.clear()
    box.send_keys(text)
    settle(firefox)


def first_slug(firefox):
    settle(firefox)
    return find(firefox, "[data-slug]").get_attribute("data-slug")


@pytest.fixture(scope="module")
def demo(firefox, site):
    firefox.get(site + "index.html")
    settle(firefox)
    find(firefox, "[data-fold=record] summary").click()
    return firefox


@pytest.mark.parametrize("name", CASES)
def test_the_demo_shows_what_cpython_answers(demo, name):
    demo.execute_async_script(FOLLOW, urlencode({"v": 1, **demo_state(name)}))
    settle(demo)
    assert_answers_as_cpython(name, demo.execute_script(f"return ({READ_ANSWER})()"))


def test_back_undoes_an_example(firefox, site):
    firefox.get(site + "demo-tiered-2.html")
    retype(firefox, "#problem", "cache stampede")
    firefox.find_element(By.LINK_TEXT, "an exact match").click()
    assert first_slug(firefox) == "forecast-error-scoring"
    firefox.back()
    assert first_slug(firefox) == "cache-stampede-control"


def test_an_edit_in_the_playground_survives_a_reload(firefox, site):
    firefox.get(site + "playground.html#v=1&strategy=tiered&problem=kettle&entry=pdf-forms")
    settle(firefox)
    retype(firefox, "#edit-description", "Descale a kettle.")
    firefox.refresh()
    assert first_slug(firefox) == "pdf-forms"


def test_search_finds_a_page(firefox, site):
    firefox.get(site + "limits.html")
    find(firefox, "#search input").send_keys("CNAME")
    assert find(firefox, "#search a[href*=team-site]").text.startswith("Team site")
