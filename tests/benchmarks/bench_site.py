"""The site: its weight, its cold start against stock Pyodide, and keystroke to paint."""

import json
import shutil
import statistics
import tempfile
import time
from itertools import product
from pathlib import Path

from builder.pyodide import stock_pyodide
from builder.website import build_site
from tests.benchmarks.workload import grown, real_text
from tests.browser.support import Visitor, call_view, chromium, served, settle, slugs

STARTS = 3
EDITS = 3
LARGE = 5_000
PROFILED = 15
# A key meets the next frame by chance, so a steady median takes a few hundred.
TYPED = (
    "rate limit and back off across multiple LLM providers when retries fail",
    "the nightly job writes duplicate records after a restart of the queue",
    "find out why a slow query ignores its index on the largest table",
)

NOTE_READY = """new MutationObserver(() => {
    if (document.documentElement.dataset.engine === "ready") window.readyAt ??= performance.now();
}).observe(document, { attributes: true, subtree: true, attributeFilter: ["data-engine"] })"""
BARE_PYODIDE = {
    "bare.html": '<html data-engine="loading"><script type="module">'
    'new Worker("bare.js", { type: "module" }).onmessage = '
    '() => (document.documentElement.dataset.engine = "ready")</script>',
    "bare.js": 'import { loadPyodide } from "./pyodide/pyodide.mjs";'
    'postMessage((await loadPyodide()).runPython("1"))',
}
# The least that a page with a worker can do.
ECHO = {
    "echo.html": '<html data-engine="ready"><label>Problem <textarea></textarea></label>'
    "<p data-initial></p><script>"
    'const [worker, shown] = [new Worker("echo.js"), document.querySelector("p")];'
    "oninput = ({ target }) => worker.postMessage(target.value);"
    "worker.onmessage = ({ data }) => {"
    '(shown.textContent = data), shown.dispatchEvent(new Event("shown")) }</script>',
    "echo.js": "onmessage = ({ data }) => postMessage(data)",
}
# From the key's own time stamp until Python's answer is in the page, until it is laid out,
# and until the next frame is drawn.
NOTE_KEYS = """() => {
    window.timings = [];
    let pressed = null;
    addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
    document.querySelector("[data-initial]").addEventListener("shown", () => {
        if (pressed === null) return;
        const start = pressed;
        pressed = null;
        const answered = performance.now() - start;
        document.body.getBoundingClientRect();
        const laidOut = performance.now() - start;
        requestAnimationFrame(() =>
            setTimeout(() => timings.push([answered, laidOut, performance.now() - start])));
    });
}"""
NOTE_EDIT = """() => void (window.editShown = new Promise((done) => {
    const root = document.getElementById("workbench");
    root.addEventListener("input", ({ timeStamp }) => {
        root.addEventListener("shown", () => done(performance.now() - timeStamp), { once: true });
    }, { once: true });
}))"""


def run(data=None):
    with tempfile.TemporaryDirectory() as host, chromium() as browser:
        ours, stock = Path(host, "ours"), Path(host, "stock")
        build_site(ours, ["index", "playground"], runs_examples=False)
        shutil.copytree(ours, stock)
        for name in ("python_stdlib.zip", "pyodide-lock.json"):
            shutil.copy(stock_pyodide() / name, next(stock.glob(f"pyodide/*/{name}")))
        shutil.copytree(stock_pyodide(), stock / "pyodide", dirs_exist_ok=True)
        for name, text in BARE_PYODIDE.items():
            (stock / name).write_text(text)
        for name, text in ECHO.items():
            (ours / name).write_text(text)
        add_profiler(stock)
        with served(ours) as address, served(stock) as stock_address:
            print(f"Chromium {browser.version}, served from this computer.\n")
            report_weight(browser, address)
            report_start(browser, address, stock_address)
            large = Path(host, "large.json")
            entries = grown(real_text(data)[0], LARGE)
            large.write_text(json.dumps({"strategy": "weighted", "entries": entries}))
            report_keystrokes(browser, address, large)
            report_profile(browser, stock_address)


def report_weight(browser, address):
    visitor = Visitor(browser, address)
    page = visitor.open("index.html")
    first = visitor.downloads()
    page.get_by_role("radio", name="weighted").check()
    settle(page)
    later = sum(visitor.downloads().values()) - sum(first.values())
    visitor.leave()
    own = sum(size for name, size in first.items() if not name.startswith("pyodide/"))
    print("| Download | Gzipped | Budget |\n|---|--:|--:|")
    print(f"| The demo, its Python and its sample, without Pyodide | {own / 1e3:.0f} kB | 150 kB |")
    print(f"| With Pyodide | {sum(first.values()) / 1e6:.2f} MB | 5.5 MB |")
    print(f"| More, on choosing weighted | {later / 1e6:.2f} MB | |\n")


def report_start(browser, address, stock_address):
    pages = {
        "The demo's first live answer": (address, "index.html"),
        "The same on stock Pyodide": (stock_address, "index.html"),
        "Stock Pyodide alone, importing nothing": (stock_address, "bare.html"),
    }
    rounds = [[cold_start(browser, *page) for page in pages.values()] for _ in range(STARTS)]
    medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    print(f"| Cold start, median of {STARTS} new profiles | ms | Ours over it |\n|---|--:|--:|")
    for name, median in zip(pages, medians, strict=True):
        print(f"| {name} | {median:.0f} | {medians[0] / median:.2f}x |")
    print()


def cold_start(browser, address, path):
    visitor = Visitor(browser, address)
    visitor.page.add_init_script(NOTE_READY)
    milliseconds = visitor.open(path).evaluate("readyAt")
    visitor.context.close()
    return milliseconds


def report_keystrokes(browser, address, large):
    print("| Keystroke, median ms | To answer | To layout | To paint | Paint p95 | Echo | Ratio |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    visitor, peer = Visitor(browser, address), Visitor(browser, address)
    for strategy in ("tiered", "weighted"):
        visitor.page.goto("about:blank")
        page = visitor.open(f"index.html#strategy={strategy}&problem=a+b")
        time_typing(page, peer, f"Demo, {strategy}")

    page = visitor.open("playground.html#problem=retry+a+request")
    loading = seconds(page, lambda: page.locator("#files").set_input_files(large))
    time_typing(settle(page), peer, f"Playground, weighted, {LARGE:,} entries")
    peer.context.close()
    page.get_by_label("Entry", exact=True).fill(slugs(settle(page))[0])
    box = settle(page).get_by_label("Description")
    edits = [edit_seconds(settle(page), box, f"Retry a request {n} times.") for n in range(EDITS)]
    visitor.leave()
    print(f"\n| Playground, {LARGE:,} entries | Seconds | Of a full build |\n|---|--:|--:|")
    waits = {
        "Load, build and answer": loading,
        f"Rank again after an edit, median of {EDITS}": statistics.median(edits),
        "The first of those edits": edits[0],
    }
    for name, wait in waits.items():
        print(f"| {name} | {wait:.2f} | {wait / loading:.1%} |")


def add_profiler(site):
    """Only a site with the whole standard library has cProfile."""
    core = next(site.glob("python/*/core.json"))
    source = Path(__file__).with_name("in_pyodide.py").read_text(encoding="utf-8")
    core.write_text(json.dumps(json.loads(core.read_bytes()) | {"site/view/profiler.py": source}))


def report_profile(browser, address):
    for strategy in ("tiered", "weighted"):
        visitor = Visitor(browser, address)
        page = visitor.open(f"index.html#strategy={strategy}&problem=a+b")
        times, shares = call_view(page, "profiler.typing", strategy, *TYPED[:2], PROFILED)
        visitor.context.close()
        print(f"\n| In Pyodide, {strategy}: {statistics.median(times):.1f} ms a key | Share |")
        print("|---|--:|", *(f"| {name} | {share:.0%} |" for share, name in shares), sep="\n")


def edit_seconds(page, box, text):
    """From an edit until its rows are shown, by the page's own clock."""
    page.evaluate(NOTE_EDIT)
    box.fill(text)
    return page.evaluate("editShown") / 1000


def time_typing(page, peer, name):
    """The page and the echo take turns, so that they meet the same load."""
    echo = peer.open("echo.html")
    for each in (page, echo):
        settle(each).evaluate(NOTE_KEYS)
    for text, each in product(TYPED, (page, echo)):
        each.get_by_label("Problem").fill("")
        settle(each).get_by_label("Problem").press_sequentially(text, delay=100)
    least = statistics.median(painted for *_, painted in echo.evaluate("timings"))
    *earlier, painted = zip(*page.evaluate("timings"), strict=True)
    medians = map(statistics.median, (*earlier, painted))
    figures = (*medians, statistics.quantiles(painted, n=20)[-1], least)
    cells = " | ".join(f"{figure:.1f}" for figure in figures)
    print(f"| {name} | {cells} | {statistics.median(painted) / least:.2f}x |")


def seconds(page, action):
    """From an action in the playground until its rows are current. Lint may still be running."""
    start = time.perf_counter()
    action()
    page.locator(
        "#workbench[data-settled=true]:not(:has(.catalog-bar[data-settled=false]))"
    ).wait_for()
    return time.perf_counter() - start
