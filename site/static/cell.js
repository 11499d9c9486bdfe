// A block of Python that can be edited and run where it stands. Edits last as long as the tab.
import { Editor } from "./editor.js";
import { keepForTab, keptForTab } from "./tab-storage.js";

const PATIENCE_MS = 300;
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const button = (textContent, onclick, more) => make("button", { type: "button", textContent, onclick, ...more });
let sandbox;

export class Cell {
  #pending = 0;
  #runs = 0;

  /** `root` holds the code, then maybe what it prints. `run(code, call)` rejects on a mistake. */
  constructor(root, label, run) {
    const [code, printed = make("div", { className: "code", innerHTML: '<pre tabindex="0"></pre>' })] = root.children;
    this.root = root;
    this.action = run;
    /** `sound` is the last code that ran to its end, which is what later cells build on. */
    this.sound = this.original = code.textContent.trim();
    this.key = `cell ${label} ${this.original}`;
    this.editor = new Editor(code, label, () => this.#edited(), () => this.run());
    this.printed = printed.querySelector("pre");
    this.firstPrinted = this.printed.textContent;
    this.error = make("pre", { className: "traceback", role: "alert", tabIndex: 0 });
    this.status = make("span", { className: "quiet", role: "status" });
    this.runButton = button("Run", () => this.run(), { className: "primary" });
    this.stopButton = button("Stop", () => sandbox.stop(), { hidden: true });
    this.resetButton = button("Reset", () => this.#reset());
    const bar = make("div", { className: "cell-bar" });
    bar.append(this.runButton, this.stopButton, this.resetButton, this.status);
    printed.classList.add("printed");
    code.after(bar, printed, this.error);
    this.editor.value = keptForTab(this.key, (kept) => typeof kept === "string") ?? this.original;
    this.#edited();
  }

  /** Put other code in, as an edit that can be undone, and run it. */
  change(code) {
    this.editor.replace(code);
    return this.run();
  }

  async run() {
    const [code, number] = [this.editor.value, ++this.#runs];
    this.printed.textContent = this.error.textContent = "";
    const finished = this.attempt(async () => {
      await sandbox.makeWay();
      const print = (text) => number === this.#runs && this.printed.append(text);
      await this.action(code, (name, given) => sandbox.call(name, given, print));
      this.sound = code;
    });
    if (await finished) this.#edited("Done.");
  }

  /** Do something in the sandbox, with a way to stop it and a place for its traceback. */
  async attempt(work) {
    const number = this.#runs;
    const slow = setInterval(() => {
      this.stopButton.hidden = !sandbox;
      this.#say(sandbox?.doing() ?? "Loading Python…");
    }, PATIENCE_MS);
    this.root.dataset.settled = !++this.#pending;
    try {
      sandbox ??= await import("./sandbox.js");
      await work(sandbox);
      this.error.textContent = "";
      this.#edited();
      return true;
    } catch (error) {
      const isStopped = sandbox && error instanceof sandbox.Stopped;
      if (number !== this.#runs) return false;
      this.error.textContent = isStopped ? "" : error.message;
      this.#say(isStopped ? "Stopped." : "That did not finish.");
      return false;
    } finally {
      clearInterval(slow);
      this.root.dataset.settled = !--this.#pending;
      if (!this.#pending && document.activeElement === this.stopButton) this.runButton.focus();
      this.stopButton.hidden ||= !this.#pending;
    }
  }

  #reset() {
    this.runButton.focus();
    if (this.sound !== this.original || this.#pending) return this.change(this.original);
    this.editor.replace(this.original);
    this.printed.textContent = this.firstPrinted;
    this.error.textContent = "";
  }

  #edited(otherwise = "Edit the code, then run it.") {
    const code = this.editor.value;
    keepForTab(this.key, code === this.original ? undefined : code);
    this.resetButton.hidden = code === this.original && this.sound === this.original;
    this.#say(code === this.sound ? otherwise : "Edited, and not yet run. Ctrl+Enter runs it.");
  }

  #say(text) {
    if (this.status.textContent !== text) this.status.textContent = text;
  }
}
