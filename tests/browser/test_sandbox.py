"""A visitor's code cannot reach what the playground has stored, even on a plain static host."""

import json

import pytest

from tests.browser.cells import run
from tests.browser.support import Visitor, paste, served

SECRET = "payroll-vault"
PROBE = """
import js

def ask_the_site():
    request = js.XMLHttpRequest.new()
    request.open("GET", SITE + "index.html?from-the-sandbox", False)
    request.send()

print("origin", js.origin)
for name, attempt in {
    "database": lambda: js.indexedDB.open(NAME),
    "caches": lambda: js.caches.keys(),
    "storage": lambda: js.localStorage,
    "page": lambda: js.parent.document,
    "network": ask_the_site,
}.items():
    try:
        attempt()
        print(name, "reached")
    except Exception:
        print(name, "refused")
js.BroadcastChannel.new(NAME).postMessage("from the sandbox")
"""
LISTEN = """(name) => {
    window.heard = [];
    (window.channel = new BroadcastChannel(name)).onmessage = ({ data }) => heard.push(data);
}"""


@pytest.mark.parametrize("at_root", [True, False], ids=["root", "sub-path"])
def test_an_example_cannot_reach_the_playgrounds_files(browser, built, at_root):
    with served(built, at_root=at_root) as site:
        visitor = Visitor(browser, site)
        playground = visitor.open("playground.html")
        paste(playground, json.dumps({"entries": [{"slug": SECRET}]}))
        playground.evaluate(LISTEN, name := playground.evaluate("indexedDB.databases()")[0]["name"])

        manual = visitor.context.new_page()
        manual.goto(site + "python.html")
        answered = []
        visitor.context.on("response", lambda response: answered.append(response.url))
        probe = f"SITE, NAME = {site!r}, {name!r}{PROBE}"
        printed, error = run(manual.locator(".cell").first, probe)
        assert error == ""
        assert printed.splitlines() == [
            "origin null",
            *(f"{way} refused" for way in ("database", "caches", "storage", "page", "network")),
        ]
        assert [url for url in answered if "from-the-sandbox" in url] == []

        # The page around the sandbox has both the database and the channel, so the names are right.
        assert [found["name"] for found in manual.evaluate("indexedDB.databases()")] == [name]
        manual.evaluate("(name) => new BroadcastChannel(name).postMessage('from the page')", name)
        while not (heard := playground.evaluate("heard")):
            playground.wait_for_timeout(20)
        assert heard == ["from the page"]

        visitor.complaints = [line for line in visitor.complaints if "from-the-sandbox" not in line]
        visitor.leave()
