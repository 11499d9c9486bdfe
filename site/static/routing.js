// What the demo, the playground and a team's site share: a problem box, and rows that open.
import { Live } from "./live.js";

const WAITING_FOR_PATH = '<p class="quiet waiting">Waiting for Python to draw this entry’s path…</p>';

export class Routing extends Live {
  #drawnFor;
  #rankedFor;

  constructor(root, ask) {
    super(root, ask, JSON.parse(root.dataset.initial));
    this.#drawnFor = this.subject;
    this.#rankedFor = this.#ranking;
    // The visitor may have typed before this script arrived.
    const box = root.querySelector("#problem");
    if (box.value !== box.defaultValue) this.state = { ...this.state, problem: box.value };
    root.addEventListener("click", ({ target }) => {
      const summary = target.closest(".row > details > summary");
      if (summary) this.toggled(summary.closest(".row").dataset.slug, !summary.parentNode.open);
    });
  }

  /** All that the controls themselves depend on. */
  get subject() {
    return `${this.state.strategy} ${this.state.catalog ?? ""}`;
  }

  get lasting() {
    return this.subject === this.#drawnFor ? ["controls", "picker", "examples", "holdings", "size"] : [];
  }

  /** All that the rows depend on. */
  get #ranking() {
    return this.questionOf({ ...this.state, entry: undefined });
  }

  // Opening a row or choosing an entry changes no row, and the flowchart says whose path it shows.
  get placeholders() {
    if (this.#ranking === this.#rankedFor) return { fate: this.state.entry ? WAITING_FOR_PATH : "", editor: "" };
    this.#rankedFor = null;
    return super.placeholders;
  }

  /** Whether the chosen entry stays chosen for another problem. */
  get holdsEntry() {
    return false;
  }

  showAnswer(slots, question = this.question) {
    this.#drawnFor = question === this.question ? this.subject : null;
    this.#rankedFor = question === this.question ? this.#ranking : null;
    super.showAnswer(slots, question);
  }

  stateWith(changes) {
    return super.stateWith("problem" in changes && !this.holdsEntry ? { entry: undefined, ...changes } : changes);
  }

  changed(control) {
    if (control.name !== "strategy") return super.changed(control);
    const kept = Object.entries(this.state).filter(([name]) => !name.startsWith("set."));
    this.update({ ...Object.fromEntries(kept), strategy: control.value }, true);
  }

  toggled(slug, isOpening) {
    if (isOpening || this.state.entry === slug) this.change({ entry: isOpening ? slug : undefined });
  }
}
