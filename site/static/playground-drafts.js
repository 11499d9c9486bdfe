// Text that has been typed and not yet applied. It belongs to this tab, and survives a reload.
import { OWN_NAME, isPair } from "./playground-store.js";
import { keepForTab, keptForTab } from "./tab-storage.js";

class Drafts {
  #texts = new Map(keptForTab(OWN_NAME, Array.isArray)?.filter((pair) => isPair(pair, "string")));

  get = (name) => this.#texts.get(name);

  /** No text forgets the draft. */
  set(name, text) {
    if (text === undefined) this.#texts.delete(name);
    else this.#texts.set(name, text);
    const isKept = keepForTab(OWN_NAME, this.#texts.size ? [...this.#texts] : undefined);
    onbeforeunload = isKept ? null : (event) => event.preventDefault();
  }

  /** The drafts of entries. `key` is the catalog's, and `field` is WHOLE for an entry's JSON. */
  get ofEntries() {
    return [...this.#texts].flatMap(([name, text]) => {
      const [, field, key, slug] = name.match(/^(\w+) (\S+) (.*)$/s) ?? [];
      return field ? { name, text, field, key, slug } : [];
    });
  }
}

export const WHOLE = "entry";
export const draftName = (field, key, slug) => `${field} ${key} ${slug}`;
export const drafts = new Drafts();
