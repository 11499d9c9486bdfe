"""Whatever a visitor does, the page is CPython's answer to the controls that it shows."""

import random

import pytest

from builder import ROOT
from router import Router
from router.samples import SAMPLE_FOR_STRATEGY, sample_catalog
from tests.browser.support import lit, reload, scores, settle, travel, write_skill
from view import demo
from view.controls import from_json
from view.examples import STRATEGY_BLURBS

CONTROLS = """() => Object.fromEntries([...document.querySelectorAll("main [name]")]
    .filter((control) => control.type !== "radio" || control.checked)
    .map((c) => [c.name, c.type === "checkbox" ? String(c.checked) : c.value, c.dataset.default])
    .filter(([name, value, usual]) => value !== usual))"""
OPENED = """() => [...document.querySelectorAll("[data-fold][open]")].map((f) => f.dataset.fold)"""
SLOT_TEXTS = """(slots) => Object.entries(slots).map(([name, html]) => {
    const shown = document.querySelector(`[data-slot=${name}]`).cloneNode(true);
    for (const folded of shown.querySelectorAll("[data-fold]:not([open]) > :not(summary)"))
        folded.remove();
    const wanted = new DOMParser().parseFromString(`<body>${html}`, "text/html").body;
    return [shown.textContent, wanted.textContent];
})"""
CAN_GO = "(steps) => Boolean(navigation.entries()[navigation.currentEntry.index + steps])"


class Visit:
    """Each `step_` method is something that a visitor may do next."""

    def __init__(self, page, seed):
        self.page, self.chance = page, random.Random(seed)

    def play(self, count):
        steps = sorted(name for name in dir(self) if name.startswith("step_"))
        # Every kind of step is taken; the slow one, only twice.
        quick = [name for name in steps if name != "step_reload"]
        plan = [*steps, "step_reload", *self.chance.choices(quick, k=count - len(steps) - 1)]
        self.chance.shuffle(plan)
        answers = set()
        for done, name in enumerate(plan, 1):
            getattr(self, name)()
            settle(self.page)
            try:
                self.check(self.page.evaluate(CONTROLS))
            except AssertionError as error:
                raise AssertionError(f"at {self.page.url} after {plan[:done]}: {error}") from error
            answers.add(tuple(scores(self.page)))
        assert len(answers) > count / 5

    def check(self, controls):
        options = {name: controls[name] for name in ("domain", "now") if name in controls}
        options |= {name: int(controls[name]) for name in ("limit", "budget") if name in controls}
        options["scope"] = {n[6:]: v for n, v in controls.items() if n.startswith("scope.")}
        options["paths"] = [path for path in controls.get("paths", "").split(", ") if path]
        result = self.router(controls).route(controls["problem"], **options)
        assert scores(self.page) == [(row.slug, row.score) for row in result.rows]
        entry = controls.get("entry")
        path = result.path_of(entry) if entry else [step.stage for step in result.trace]
        assert set(lit(self.page)) == set(path)

    def pick(self, selector):
        found = self.page.locator(selector).locator("visible=true")
        return found.nth(self.chance.randrange(found.count())) if found.count() else None

    def click(self, selector):
        if found := self.pick(selector):
            found.click()

    def choose(self, name):
        if box := self.pick(f"select[name={name}]"):
            box.select_option(index=self.chance.randrange(box.locator("option").count()))

    def words(self, most):
        entry = self.chance.choice(list(self.router(self.page.evaluate(CONTROLS)).catalog))
        pool = f"{entry.name} {entry.description}".split()
        return " ".join(self.chance.sample(pool, min(len(pool), self.chance.randint(1, most))))

    def step_replace_the_problem(self):
        self.page.get_by_label("Problem").fill(self.words(5))

    def step_type_on(self):
        self.page.get_by_label("Problem").press("Control+End")
        self.page.keyboard.type(" " + self.words(2))

    def step_open_or_close_a_row(self):
        self.click(".row > details > summary")

    def step_open_or_close_something_else(self):
        self.click(".whole > summary, .export summary")

    def step_switch_strategy(self):
        self.click("[name=strategy]")

    def step_choose_an_entry(self):
        self.choose("entry")

    def step_limit(self):
        if box := self.pick("[name=limit]"):
            box.fill(self.chance.choice(["", "1", "3", "8"]))

    def step_back(self):
        if self.page.evaluate(CAN_GO, -1):
            travel(self.page)

    def step_forward(self):
        if self.page.evaluate(CAN_GO, 1):
            travel(self.page, 1)

    def step_reload(self):
        before = self.page.evaluate(CONTROLS)
        assert reload(self.page).evaluate(CONTROLS) == before


class DemoVisit(Visit):
    def router(self, controls):
        strategy = controls["strategy"]
        settings = {n[4:]: from_json(v) for n, v in controls.items() if n.startswith("set.")}
        return Router(sample_catalog(SAMPLE_FOR_STRATEGY[strategy]), strategy, settings)

    def check(self, controls):
        super().check(controls)
        slots = demo.render(controls, self.page.evaluate(OPENED))
        # These hold the controls themselves, and name the example that the state came from.
        del slots["controls"], slots["lesson"]
        for shown, wanted in self.page.evaluate(SLOT_TEXTS, slots):
            assert shown == wanted

    def step_try_an_example(self):
        self.click(".examples a")

    def step_filter(self):
        self.choose("domain")

    def step_switch_without_waiting(self):
        self.page.get_by_role("radio", name=self.chance.choice(list(STRATEGY_BLURBS))).check()
        self.page.get_by_label("Problem").press_sequentially(" error")


class PlaygroundVisit(Visit):
    """Each edit is also made to the entry's file, from which CPython answers."""

    def __init__(self, page, seed, folder):
        super().__init__(page, seed)
        self.folder = folder

    def router(self, controls):
        return Router.load(self.folder, strategy=controls["strategy"])

    def step_edit(self):
        if not self.page.locator(".editor").count():
            self.page.locator("select[name=entry]").select_option(index=1)
        slug = settle(self.page).locator(".editor").get_attribute("data-key")
        problem = self.page.get_by_label("Problem").input_value()
        text = f"{self.words(4)}. Use when {self.chance.choice([problem, self.words(3)])}."
        self.page.get_by_label("Description").fill(text)
        write_skill(self.folder, slug, text)


@pytest.mark.parametrize("seed", range(2))
def test_the_demo(visitor, seed):
    DemoVisit(visitor.open("index.html"), seed).play(60)


@pytest.mark.parametrize("seed", range(1))
def test_the_playground(visitor, seed, tmp_path):
    folder = tmp_path / "skills"
    for entry in Router.load(ROOT / "router/samples/files/skills").catalog:
        write_skill(folder, entry.slug, entry.description)
    page = visitor.open("playground.html")
    page.locator("#folder").set_input_files(folder)
    page.locator("#catalog-name", has_text="skills").wait_for()
    settle(page).get_by_label("Problem").fill("review a slow query")
    PlaygroundVisit(settle(page), seed, folder).play(40)
