// A slot that is slow to fill. For a large catalog it gets its own Python, so typing never waits.
import { isReady, python } from "./engine.js";
import { faultNotice } from "./live.js";
import { Python } from "./python.js";

const LARGE = 150;
const PAUSE_MS = 200;
const WORKING = '<p class="quiet">Working…</p>';

export class Chore {
  #own = null;
  #catalog;
  #wanted = "";
  #isBusy = false;
  #built;

  /** `given()` is what `playground.<name>` takes after the catalog's key and its edits. */
  constructor(live, work, name, given) {
    Object.assign(this, { live, work, name, given, slot: live.root.querySelector(`[data-slot="${name}"]`) });
    this.#catalog = work.catalog;
    this.#built = { question: this.#question(), html: this.slot.innerHTML };
    live.foreign.push(name);
    live.root.addEventListener("statechange", () => this.request());
    python.addEventListener("failure", () => this.slot.ariaBusy === "true" && this.#show(WORKING));
  }

  /** Fill the slot for the present question. Only the latest request is shown. */
  request() {
    const wanted = this.#question();
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    const isAsBuilt = !isReady() && wanted === this.#built.question;
    if (!isReady()) this.#show(isAsBuilt ? this.#built.html : WORKING);
    this.slot.dataset.settled = false;
    this.slot.ariaBusy = !isAsBuilt;
    if (this.work.catalog !== this.#catalog) this.#change(this.work.catalog);
    if (!this.#isBusy) this.#catchUp();
  }

  #question() {
    return JSON.stringify([this.work.catalog.key, this.work.allEdits, ...this.given()]);
  }

  #show(html) {
    this.live.show({ [this.name]: html });
  }

  #change(catalog) {
    this.#own?.stop();
    this.#catalog = catalog;
    this.#own = catalog.size > LARGE ? new Python() : null;
    this.#isBusy = false;
    this.#show(WORKING);
    if (!this.#own) return;
    this.#own.addEventListener("failure", ({ detail }) => this.#giveUp(new Error(detail)));
    this.#own.start();
    this.#own.prepare("playground.restore", catalog.key, catalog.stored);
  }

  async #catchUp() {
    const catalog = this.#catalog;
    this.#isBusy = true;
    for (let shown = ""; shown !== this.#wanted; ) {
      const asked = this.#wanted;
      await new Promise((resume) => setTimeout(resume, PAUSE_MS));
      if (catalog !== this.#catalog) return;
      if (asked !== this.#wanted) continue;
      const answer = (this.#own ?? python).call(`playground.${this.name}`, ...JSON.parse(asked));
      const slots = await answer.catch((error) => error);
      if (catalog !== this.#catalog) return;
      if (slots instanceof Error) return this.#giveUp(slots);
      if (asked !== this.#wanted) continue;
      this.live.show(slots);
      shown = asked;
    }
    this.#isBusy = false;
    this.#settle();
  }

  // The next request starts afresh.
  #giveUp(error) {
    this.#catalog = null;
    this.#wanted = "";
    this.#settle();
    this.#show(faultNotice(error));
  }

  #settle() {
    this.slot.dataset.settled = true;
    this.slot.ariaBusy = false;
  }
}
