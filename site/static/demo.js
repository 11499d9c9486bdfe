// The demo. Until Python is ready, examples are taken from pages rendered at build time.
import { call, isReady } from "./engine.js";
import { followFragment } from "./fragment.js";
import { slotsIn, spelled } from "./live.js";
import { Routing } from "./routing.js";

const root = document.getElementById("demo");
const { examples, samples } = JSON.parse(root.dataset.choices);
// The options that mean the same in every catalog.
const PORTABLE = /^(limit|include_notes|budget|now|paths|context\..*)$/;

class Demo extends Routing {
  changed(control) {
    const { strategy, problem = "", catalog } = this.state;
    if (control.name === "catalog") {
      return this.update({ strategy, problem, ...(control.value && { catalog: control.value }) }, true);
    }
    if (control.name !== "strategy" || catalog) return super.changed(control);
    const keepsCatalog = samples[strategy] === samples[control.value];
    const isExample = examples.some(({ state }) => (state.problem ?? "") === problem);
    if (keepsCatalog && (isReady() || !isExample)) return super.changed(control);
    const first = examples.find(({ state }) => state.strategy === control.value)?.state;
    this.update({ ...(isExample ? first : { problem }), ...this.#ownOptions(), strategy: control.value }, true);
  }

  update(state, isStep) {
    super.update(state, isStep);
    if (!isReady()) this.#preview();
  }

  /** What the visitor has set, as against what came with an example. */
  #ownOptions() {
    const given = examples.filter(({ state }) => state.strategy === this.state.strategy);
    const isOwn = ([name, value]) => PORTABLE.test(name) && !given.some(({ state }) => state[name] === value);
    return Object.fromEntries(Object.entries(this.state).filter(isOwn));
  }

  async #preview() {
    const question = spelled({ ...this.state, entry: undefined });
    const example = examples.find(({ state }) => spelled(state) === question);
    if (!example) return root.querySelector(".chip[aria-current]")?.removeAttribute("aria-current");
    if (!root.querySelector(".no-match.waiting")) return;
    const html = await fetch(example.url, { cache: "no-cache" }).then((response) => response.text(), () => "");
    const built = new DOMParser().parseFromString(html, "text/html").getElementById("demo");
    const isWanted = built && spelled(JSON.parse(built.dataset.initial)) === this.question;
    if (isWanted && !isReady()) this.showAnswer(slotsIn(built));
  }
}

const demo = new Demo(root, (state, opened) => call("demo.render", state, opened));
root.addEventListener("click", (event) => {
  if (event.target.closest(".holdings [data-set]")) {
    root.querySelector(".holdings").open = false;
    root.querySelector("#problem").focus();
  }
  const link = event.target.closest("a[data-state]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  demo.update(JSON.parse(link.dataset.state), true);
});
followFragment(demo);
