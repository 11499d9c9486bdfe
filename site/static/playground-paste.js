// The paste box. Its text goes only with the catalog that was loaded from that very text.
import { drafts } from "./playground-drafts.js";

export const PASTED = "pasted.json";
// Holds that catalog's key.
const LOADED_AS = "loaded";

const [panel, box] = ["paste", "pasted"].map((id) => document.getElementById(id));
const toggle = document.querySelector("[aria-controls=paste]");

function show(isShown) {
  toggle.ariaExpanded = isShown;
  panel.hidden = !isShown;
}

function keep(text) {
  drafts.set(LOADED_AS);
  drafts.set(PASTED, text || undefined);
}

export const paste = {
  toggle() {
    show(panel.hidden);
    if (!panel.hidden) box.focus();
  },

  /** `load(files)` gives the new catalog's key, or nothing if the visitor declined. */
  async load(load) {
    const text = box.value;
    const key = await load([[PASTED, new Blob([text])]]);
    if (!key || box.value !== text) return;
    drafts.set(LOADED_AS, key);
    show(false);
  },

  forget({ key }) {
    if (drafts.get(LOADED_AS) === key) keep((box.value = ""));
  },
};

box.addEventListener("input", () => keep(box.value));
if (box.value) keep(box.value);
else box.value = drafts.get(PASTED) ?? "";
show(Boolean(box.value) && !drafts.get(LOADED_AS));
