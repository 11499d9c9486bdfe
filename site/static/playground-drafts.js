// Text that has been typed and not yet applied. It belongs to this tab, and survives a reload.
import { OWN_NAME } from "./playground-store.js";
import { keepForTab, keptForTab } from "./tab-storage.js";

class Drafts {
  #texts = new Map(keptForTab(OWN_NAME));

  get = (name) => this.#texts.get(name);

  /** No text forgets the draft. */
  set(name, text) {
    if (text === undefined) this.#texts.delete(name);
    else this.#texts.set(name, text);
    keepForTab(OWN_NAME, this.#texts.size ? [...this.#texts] : undefined);
  }

  named = (prefix) => [...this.#texts.keys()].filter((name) => name.startsWith(prefix));
}

export const drafts = new Drafts();
