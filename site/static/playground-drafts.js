// Text that has been typed and not yet applied. It belongs to this tab, and survives a reload.
import { OWN_NAME } from "./playground-store.js";

class Drafts {
  #texts = new Map(withStorage(() => JSON.parse(sessionStorage.getItem(OWN_NAME))));

  get = (name) => this.#texts.get(name);

  /** No text forgets the draft. */
  set(name, text) {
    if (text === undefined) this.#texts.delete(name);
    else this.#texts.set(name, text);
    withStorage(() => sessionStorage.removeItem(OWN_NAME));
    if (this.#texts.size) withStorage(() => sessionStorage.setItem(OWN_NAME, JSON.stringify([...this.#texts])));
  }

  named = (prefix) => [...this.#texts.keys()].filter((name) => name.startsWith(prefix));
}

// Where storage is forbidden or full, a draft still lasts as long as the page.
function withStorage(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

export const drafts = new Drafts();
