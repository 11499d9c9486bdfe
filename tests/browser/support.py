"""Driving the built site as a visitor does."""

import gzip
import json
import os
import re
import shlex
import subprocess
import sys
import threading
from contextlib import contextmanager
from urllib.parse import urljoin

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

from builder import ROOT
from builder.chromium import find_chromium
from builder.server import make_server

SLOW_MS = 60_000
# After typing, the page's address may be this far behind.
LINK_LAG_MS = 220
# Chromium would start these for every visitor, at about a second of processor time each visit.
_WINDOW_PARTS = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,InitialWebUI"
SCRIPT_LINK = "javascript:alert(1)"
HOSTILE = f"\"'></textarea><img src=x onerror=alert(1)><script>alert(1)</script>[a]({SCRIPT_LINK})"


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        path = find_chromium(playwright.chromium.executable_path)
        # Only the last --disable-features counts, so Playwright's own is read and extended.
        with playwright.chromium.launch(executable_path=path) as usual:
            line = usual.new_browser_cdp_session().send("SystemInfo.getInfo")["commandLine"]
        disabled = ",".join([*re.findall(r"--disable-features=([^\s\"]+)", line), _WINDOW_PARTS])
        options = {"executable_path": path, "args": [f"--disable-features={disabled}"]}
        with playwright.chromium.launch(**options) as browser:
            yield browser


@contextmanager
def served(folder, make_server=make_server, at_root=False):
    """The address of a site, served under a sub-path unless `at_root`."""
    with make_server(folder if at_root else folder.parent) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{'' if at_root else folder.name + '/'}"
        server.shutdown()


class Visitor:
    """A fresh browser profile that notes every request, console line and uncaught error."""

    def __init__(self, browser, address, **options):
        self.address = address
        self.context = browser.new_context(**options)
        self.context.set_default_timeout(SLOW_MS)
        self.requests, self.complaints, self.uncaught = [], [], []
        self.context.on("request", lambda request: self.requests.append(request.url))
        self.context.on("console", lambda message: self.complaints.append(message.text))
        self.context.on("weberror", lambda raised: self.uncaught.append(str(raised.error)))
        self.page = self.context.new_page()

    def open(self, path):
        self.page.goto(self.address + path)
        return settle(self.page)

    def revisit(self, path):
        """A page as it first stands. If it is open already, its Python is kept."""
        if self.page.url.partition("#")[0] != self.address + path:
            return self.open(path)
        return follow(self.page, f"{self.address}{path}#")

    def downloads(self):
        """The gzipped size of each file asked for so far."""
        urls = {url.partition("#")[0] for url in self.requests if url.startswith(self.address)}
        bodies = {url: self.context.request.get(url).body() for url in urls}
        return {u.removeprefix(self.address): len(gzip.compress(b)) for u, b in bodies.items()}

    def check(self):
        """Since the last check, no tab has asked another site, complained or thrown."""
        own = (self.address, "blob:" + urljoin(self.address, "/"), "blob:null/")
        strays = [url for url in self.requests if not url.startswith(own)]
        faults = [*self.uncaught, *self.complaints, *strays]
        self.requests, self.complaints, self.uncaught = [], [], []
        assert faults == []

    def leave(self):
        self.context.close()
        self.check()


def settle(page):
    """Wait until Python is ready and has answered the last change."""
    page.locator("html:not([data-engine=loading])").wait_for()
    assert page.locator("html").get_attribute("data-engine") != "failed"
    page.locator("html:not(:has([data-settled=false]))").wait_for()
    return page


def follow(page, link):
    """Go to a link within the page. Only the fragment changes, so Python does not start again."""
    page.wait_for_timeout(LINK_LAG_MS)
    page.evaluate(
        """(link) => new Promise((done) => {
            document.querySelectorAll("details[open]").forEach((fold) => (fold.open = false));
            if (location.href === link) return done();
            addEventListener("hashchange", () => setTimeout(done), { once: true });
            location.href = link;
        })""",
        link,
    )
    return settle(page)


def reload(page):
    page.reload()
    return settle(page)


def travel(page, steps=-1):
    """Back or Forward, to an entry that the page itself made."""
    page.wait_for_timeout(LINK_LAG_MS)
    page.evaluate(
        """(steps) => new Promise((done, refuse) => {
            if (!navigation.entries()[navigation.currentEntry.index + steps])
                return refuse(new Error("that leaves the site"));
            addEventListener("popstate", () => setTimeout(done), { once: true });
            history.go(steps);
        })""",
        steps,
    )
    return settle(page)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()
    return settle(page)


def paste(page, text):
    """Load a catalog into the playground."""
    if page.locator("#pasted").is_hidden():
        press(page, "Paste JSON")
    page.locator("#pasted").fill(text)
    return press(page, "Load")


def open_row(page, number=0):
    page.locator(".row > details > summary").nth(number).click()
    return settle(page)


def attributes(scope, selector, name):
    script = "(found, name) => found.map((element) => element.getAttribute(name))"
    return scope.locator(selector).evaluate_all(script, name)


def slugs(scope):
    """The ranked rows within a page or a part of one."""
    return attributes(scope, "[data-slug]", "data-slug")


def scores(scope):
    """Each ranked row's slug and score."""
    numbers = map(float, attributes(scope, "[data-slug]", "data-score"))
    return list(zip(slugs(scope), numbers, strict=True))


def lit(scope):
    """The flowchart's lit nodes, top to bottom."""
    return attributes(scope, "[data-stage].taken", "data-stage")


def record(page):
    """The JSON record, which is worked out once its panel is open."""
    if not page.locator("[data-fold=record][open]").count():
        settle(page).get_by_text("JSON record").click()
    return json.loads(settle(page).locator("#record").text_content())


@contextmanager
def python_held_back(visitor):
    """Within this, Python does not arrive. It does afterwards."""
    held = []
    visitor.context.route("**/worker.js", lambda route: held.append(route))
    yield
    visitor.page.get_by_text("Loading Python").wait_for()
    visitor.context.unroute("**/worker.js")


def without_python(visitor):
    """The visitor's page, in which Python never starts: for what the scripts do by themselves."""
    visitor.context.add_init_script("window.Worker = class { terminate() {} }")
    return visitor.page


def call_view(page, name, *given):
    """Call a function of site/view in the page's own Python."""
    script = """async ([name, given]) => {
        const script = document.querySelector("script[type=module]").src;
        return (await import(new URL("engine.js", script))).call(name, ...given);
    }"""
    return page.evaluate(script, [name, list(given)])


def fading(page):
    """The colours that would change gradually, and so lag behind the text when the scheme does."""
    script = """() => [...new Set([...document.querySelectorAll("*")].flatMap((element) => {
        const { transitionProperty: names, transitionDuration: time } = getComputedStyle(element);
        return time === "0s" ? [] : names.split(", ");
    }))]"""
    return [name for name in page.evaluate(script) if re.search("^all$|background|color", name)]


def assert_accessible(page):
    """axe-core finds nothing and nothing scrolls sideways: wide and light, narrow and dark."""
    for width, scheme in ((360, "dark"), (1280, "light")):
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=scheme)
        assert fading(page) == []
        found = Axe().run(page).response["violations"]
        assert [(rule["id"], rule["nodes"][0]["html"]) for rule in found] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def assert_shell_command_runs(page, folder):
    """The Shell panel's command gives the rows, in a folder with only the file that it offers."""
    panel = page.locator("[data-fold=shell]")
    panel.locator("summary").click()
    with settle(page).expect_download() as started:
        panel.get_by_text("catalog.json", exact=True).click()
    started.value.save_as(folder / "downloads" / started.value.suggested_filename)
    words = shlex.split(panel.locator("pre").text_content())[1:]
    printed = subprocess.check_output(
        [sys.executable, "-m", "router", *words, "--json"],
        cwd=folder / "downloads",
        env=os.environ | {"PYTHONPATH": str(ROOT)},
    )
    assert [row["slug"] for row in json.loads(printed)["rows"]] == slugs(page) != []


def write_skill(folder, name, description):
    (folder / name).mkdir(parents=True, exist_ok=True)
    text = f"---\nname: {name}\ndescription: {json.dumps(description)}\n---\nSee the manual.\n"
    (folder / name / "SKILL.md").write_text(text)


def hostile_entry():
    """An entry with markup or a script link in every field that takes text."""
    texts = ("slug", "display_name", "description", "body", "source_kind", "kind", "namespace")
    routing = {name: [HOSTILE] for name in ("domains", "clusters", "problem_spaces")}
    return dict.fromkeys((*texts, "tags", "codes", HOSTILE), HOSTILE) | {
        "path": SCRIPT_LINK,
        "routing": routing,
        "open_first": [{"summary": HOSTILE, "path": SCRIPT_LINK}],
        "notes": [{"id": HOSTILE, "note": HOSTILE}],
        "links": [{"to": SCRIPT_LINK, "type": HOSTILE}],
        "entities": {HOSTILE: [HOSTILE]},
        "payload": {HOSTILE: [SCRIPT_LINK]},
    }


def assert_stayed_text(page):
    assert page.locator("main :is(img, script, [onerror]), [href^='javascript' i]").count() == 0
    assert "<img src=x" in page.locator("main").text_content()
