// The boxes of the entry that is being edited. What has been typed in them is never overwritten.
// It is a draft from the first key: a field's until it is stored, and JSON's until it is applied.
import { WHOLE, draftName, drafts } from "./playground-drafts.js";

export class Editor {
  #queued = new Set();
  #typedIn = null;
  #awaited = null;

  /** `inTurn(action)` queues a change, and `save(slug, field, text)` makes one. */
  constructor(root, work, inTurn, save) {
    Object.assign(this, { root, work, inTurn, save });
    root.addEventListener("input", ({ target }) => target.closest(".editor") && this.#typed(target));
    root.addEventListener("shown", () => this.#fill());
  }

  get slug() {
    return this.root.querySelector(".editor")?.dataset.key;
  }

  /** The drafts of the present catalog. */
  get drafts() {
    return drafts.ofEntries.filter(({ key }) => key === this.work.catalog.key);
  }

  /** An entry's JSON, if it has been typed and not yet applied. */
  draftOf(slug) {
    return drafts.get(this.#name(WHOLE, slug));
  }

  dropDrafts(isUnwanted = () => true) {
    for (const { name } of this.drafts.filter(isUnwanted)) drafts.set(name);
    this.release();
    this.#fill();
  }

  /** Drop the text of an entry's fields that could not be stored. */
  dropRefused(slug) {
    this.dropDrafts((draft) => draft.slug === slug && draft.field !== WHOLE && !this.#queued.has(draft.name));
  }

  /** Store the fields that a reload, or another catalog, came in the way of. */
  resume() {
    for (const { field, slug } of this.drafts) if (field !== WHOLE) this.#queue(field, slug);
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

  #name(field, slug) {
    return draftName(field || WHOLE, this.work.catalog.key, slug);
  }

  #typed(box) {
    this.#typedIn = box;
    const { field } = box.dataset;
    drafts.set(this.#name(field, this.slug), field || box.value !== box.defaultValue ? box.value : undefined);
    if (field) this.#queue(field, this.slug);
    else this.#fill();
  }

  // The text is read when its turn comes, so that quick keys make one edit.
  #queue(field, slug) {
    const name = this.#name(field, slug);
    if (this.#queued.has(name)) return;
    this.#queued.add(name);
    this.inTurn(async () => {
      this.#queued.delete(name);
      const text = drafts.get(name);
      if (text === undefined || name !== this.#name(field, slug)) return;
      await this.save(slug, field, text);
      if (drafts.get(name) === text) drafts.set(name);
    });
  }

  // A box that has been typed in no longer follows its text, so it is told to, unless in use.
  #fill() {
    const editor = this.root.querySelector(".editor");
    if (!editor) return;
    for (const box of editor.querySelectorAll("textarea")) {
      const text = drafts.get(this.#name(box.dataset.field, this.slug)) ?? box.defaultValue;
      const isInUse = box === this.#typedIn && box === document.activeElement;
      if (!isInUse && box.value !== text) box.value = text;
    }
    this.root.classList.toggle("has-draft", this.draftOf(this.slug) !== undefined);
    if (this.slug !== this.#awaited) return;
    this.#awaited = null;
    editor.scrollIntoView({ block: "center" });
    editor.querySelector("textarea").focus({ preventScroll: true });
  }
}
