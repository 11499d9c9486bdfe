// The visitor's catalog and edits, in step with the store and so with every other tab.
import { python } from "./engine.js";
import { SAMPLE, recall, saveCatalog, saveEdits } from "./playground-store.js";

export class Work {
  catalog = SAMPLE;
  edits = new Map();
  // Once the store has refused something, this tab's copy is the only whole one.
  #isStored = true;

  get allEdits() {
    return Object.fromEntries(this.edits);
  }

  /** Take what is stored. */
  async resume() {
    if (this.#isStored) this.#hold(await recall(this.catalog));
  }

  /** Take another catalog. `whenHeld` is called before the wait for the store. */
  async open(catalog, whenHeld) {
    this.#hold({ catalog, edits: new Map() });
    whenHeld();
    await saveCatalog(catalog).catch((error) => this.#unkept(error));
    this.#isStored = true;
  }

  /** Change the edits, likewise. */
  async edit(change, whenHeld) {
    const { catalog } = this;
    change(this.edits);
    whenHeld();
    if (!this.#isStored) this.#unkept(new Error("it refused an earlier change"));
    this.#hold(await saveEdits(catalog, change).catch((error) => this.#unkept(error)));
    if (this.catalog !== catalog) throw new Error("Another tab had loaded this catalog, so your last change was not made.");
  }

  #hold({ catalog, edits }) {
    if (catalog === SAMPLE) python.unprepare();
    else if (catalog !== this.catalog) python.prepare("playground.restore", catalog.key, catalog.stored);
    Object.assign(this, { catalog, edits });
  }

  #unkept({ message }) {
    this.#isStored = false;
    throw new Error(`This browser will not keep your work (${message}). Download it before you leave.`);
  }
}
