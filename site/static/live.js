// Ties an element's named controls to a Python view, which answers with HTML for its slots.
// What is shown always belongs to what the controls ask: an answer that is late is dimmed, and one
// that cannot come yet is taken away.
import { isReady, python } from "./engine.js";
import { patch } from "./patch.js";

const PATIENCE_MS = 200;
const WAITING = '<p class="no-match waiting">Waiting for Python to answer…</p>';

/** A state as text, whatever the order of its names. */
export const spelled = (state) => JSON.stringify(state, Object.keys(state).sort());

export const slotsIn = (root) =>
  Object.fromEntries([...root.querySelectorAll("[data-slot]")].map((slot) => [slot.dataset.slot, slot.innerHTML]));

export class Live {
  /** Slots that are filled by someone else, who also takes them away. */
  foreign = [];
  #html = new Map();
  #built;
  #answered;
  #lateness = null;
  #isBusy = false;
  #isBehind = false;
  // Whether typing starts another problem, which Back undoes, or goes on with this one.
  #isProblemFinished = true;

  /** `ask(state, opened)` resolves to HTML by slot. `state` holds only what is not a default. */
  constructor(root, ask, state = {}) {
    Object.assign(this, { root, ask, state, initial: state });
    this.#built = { question: (this.#answered = spelled(state)), slots: slotsIn(root) };
    root.addEventListener("input", ({ target }) => target.name && this.changed(target));
    root.addEventListener("click", ({ target }) => {
      const changes = target.closest("[data-set]")?.dataset.set;
      if (changes) this.change(JSON.parse(changes), true);
    });
    root.addEventListener("keydown", (event) => {
      if (event.target.name !== "problem" || event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      this.#isProblemFinished = true;
    });
    new MutationObserver((records) => {
      if (records.some(({ target }) => target.open && target.dataset.fold)) this.update();
    }).observe(root, { subtree: true, attributeFilter: ["open"] });
    python.addEventListener("failure", () => this.#keepHonest());
  }

  /** All that the answer to a state depends on. */
  questionOf(state) {
    return spelled(state);
  }

  get question() {
    return this.questionOf(this.state);
  }

  changed({ name, type, checked, value, dataset }) {
    const implied = new Map(JSON.parse(dataset.implies ?? "[]")).get(value);
    const isTyping = name === "problem";
    const changes = { ...implied, [name]: type === "checkbox" ? String(checked) : value };
    this.change(changes, isTyping && this.#isProblemFinished);
    if (isTyping) this.#isProblemFinished = false;
  }

  change(changes, isStep = false) {
    this.update(this.stateWith(changes), isStep);
  }

  /** The state with some names set. One that is undefined, or has its default, leaves it. */
  stateWith(changes) {
    const state = { ...this.state, ...changes };
    for (const [name, value] of Object.entries(changes)) {
      if (value === undefined || value === this.#defaultOf(name)) delete state[name];
    }
    return state;
  }

  /** Ask again. Back undoes a change that `isStep`, such as an example's. */
  update(state = this.state, isStep = false) {
    this.state = state;
    this.#isProblemFinished ||= isStep;
    this.#isBehind = true;
    if (!this.#isBusy) this.#catchUp();
    this.#keepHonest();
    this.#setControls();
    this.root.dispatchEvent(new CustomEvent("statechange", { detail: { isStep } }));
  }

  /** Ask about a state that Back or Forward has brought. */
  restore() {
    this.#isProblemFinished = true;
    this.update();
  }

  /** Show the whole answer to a question. */
  showAnswer(slots, question = this.question) {
    this.#answered = question;
    if (question === this.question) {
      clearTimeout(this.#lateness);
      this.#lateness = this.root.ariaBusy = null;
    }
    this.show(slots);
  }

  show(slots) {
    let hasNewControls = false;
    for (const [name, html] of Object.entries(slots)) {
      if (this.#html.get(name) === html) continue;
      const slot = this.root.querySelector(`[data-slot="${name}"]`);
      if (slot) patch(slot, html);
      hasNewControls ||= slot?.querySelector("[name]");
      this.#html.set(name, html);
    }
    if (hasNewControls) this.#setControls();
    this.root.dispatchEvent(new Event("shown"));
  }

  /** The slots that may stay while there is no answer. */
  get lasting() {
    return [];
  }

  /** What slots show until Python can answer. */
  get placeholders() {
    return this.#emptied(WAITING);
  }

  #emptied(message) {
    const names = Object.keys(this.#built.slots).filter((name) => ![...this.lasting, ...this.foreign].includes(name));
    return Object.fromEntries(names.map((name) => [name, isMain(name) ? message : ""]));
  }

  #defaultOf(name) {
    return this.root.querySelector(`[name="${CSS.escape(name)}"]`)?.dataset.default;
  }

  #keepHonest() {
    if (this.question === this.#answered) return;
    if (isReady()) return void (this.#lateness ??= setTimeout(() => (this.root.ariaBusy = true), PATIENCE_MS));
    const own = Object.entries(this.#built.slots).filter(([name]) => !this.foreign.includes(name));
    if (this.question === this.#built.question) return this.showAnswer(Object.fromEntries(own));
    this.#answered = null;
    this.show(this.placeholders);
  }

  // One answer is awaited at a time, so an older answer can never land on a newer one.
  async #catchUp() {
    this.#isBusy = true;
    this.root.dataset.settled = false;
    while (this.#isBehind) {
      this.#isBehind = false;
      const { question } = this;
      const slots = await this.#send();
      // Between quick keys, the last key's answer is better than an older one; after a wait it is not.
      const isFresh = this.#answered !== null && !this.root.ariaBusy && this.#answered !== this.question;
      if (question === this.question || isFresh) this.showAnswer(slots, question);
    }
    this.#isBusy = false;
    this.root.dataset.settled = true;
  }

  #send() {
    const opened = [...this.root.querySelectorAll("[data-fold][open]")].map((fold) => fold.dataset.fold);
    return this.ask(this.state, opened).catch((error) => this.#emptied(faultNotice(error)));
  }

  #setControls() {
    for (const control of this.root.querySelectorAll("[name]")) {
      const value = this.state[control.name] ?? control.dataset.default ?? "";
      if (control.type === "radio") control.checked = control.value === value;
      else if (control.type === "checkbox") control.checked = value === "true";
      else if (control.value !== value) control.value = value;
    }
    for (const echo of this.root.querySelectorAll("[data-echo]")) {
      echo.textContent = echo.parentNode.querySelector("input").value;
    }
  }
}

const isMain = (slot) => slot === "results" || slot === "picture";

export function faultNotice(error) {
  console.error(error);
  const notice = document.createElement("p");
  notice.className = "notice error";
  notice.role = "alert";
  notice.textContent = `The router hit a fault: ${error.message.trim().split("\n").at(-1)}`;
  return notice.outerHTML;
}
