// The boxes of the entry that is being edited. What has been typed in them is never overwritten.
import { drafts } from "./playground-drafts.js";

const DRAFTS = "entry ";

export class Editor {
  #unread = new Map();
  #typedIn = null;
  #awaited = null;

  /** `edited(slug, field, newest)` must call `newest` for the text, so that quick keys make one edit. */
  constructor(root, work, edited) {
    Object.assign(this, { root, work, edited });
    root.addEventListener("input", ({ target }) => target.closest(".editor") && this.#typed(target));
    root.addEventListener("shown", () => this.#fill());
  }

  get slug() {
    return this.root.querySelector(".editor")?.dataset.key;
  }

  get hasDrafts() {
    return drafts.named(this.#draftName("")).length > 0;
  }

  /** An entry's JSON, if it has been typed and not yet applied. */
  draftOf(slug) {
    return drafts.get(this.#draftName(slug));
  }

  dropDraft(slug) {
    drafts.set(this.#draftName(slug));
    this.release();
    this.#fill();
  }

  dropDrafts() {
    for (const name of drafts.named(DRAFTS)) drafts.set(name);
  }

  /** Let even the box in use follow the entry, which someone else has changed. */
  release() {
    this.#typedIn = null;
  }

  /** Move the focus to an entry's first box, once it is shown. */
  goTo(slug) {
    this.#awaited = slug;
    this.#fill();
  }

  #draftName(slug) {
    return `${DRAFTS}${this.work.catalog.key} ${slug}`;
  }

  #typed(box) {
    this.#typedIn = box;
    const { field } = box.dataset;
    if (!field) {
      drafts.set(this.#draftName(this.slug), box.value === box.defaultValue ? undefined : box.value);
      return this.#fill();
    }
    const name = `${field} ${this.slug}`;
    const isWaiting = this.#unread.has(name);
    this.#unread.set(name, box.value);
    const newest = () => {
      const text = this.#unread.get(name);
      this.#unread.delete(name);
      return text;
    };
    if (!isWaiting) this.edited(this.slug, field, newest);
  }

  // A box that has been typed in no longer follows its text, so it is told to, unless in use.
  #fill() {
    const editor = this.root.querySelector(".editor");
    if (!editor) return;
    const draft = this.draftOf(this.slug);
    for (const box of editor.querySelectorAll("textarea")) {
      const text = (box.dataset.field ? null : draft) ?? box.defaultValue;
      const isInUse = box === this.#typedIn && box === document.activeElement;
      const isUnread = this.#unread.has(`${box.dataset.field} ${this.slug}`);
      if (!isInUse && !isUnread && box.value !== text) box.value = text;
    }
    this.root.classList.toggle("has-draft", draft !== undefined);
    if (this.slug !== this.#awaited) return;
    this.#awaited = null;
    editor.scrollIntoView({ block: "center" });
    editor.querySelector("textarea").focus({ preventScroll: true });
  }
}
