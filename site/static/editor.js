// A text box for Python, laid over a coloured copy of its text.
const INDENT = "    ";
const KEYWORDS = "and as assert break class continue def elif else except False finally for from if import in is lambda None not or pass raise return True try while with yield";
// Each group is named for its class in the page's styles.
const TOKEN = new RegExp(
  String.raw`(?<c>#.*)|(?<s>"""[^]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|\b(?<m>\d[\d_.]*)|\b(?<k>${KEYWORDS.replaceAll(" ", "|")})\b`,
  "g",
);

function* coloured(code) {
  let done = 0;
  for (const { 0: text, index, groups } of code.matchAll(TOKEN)) {
    const className = Object.keys(groups).find((name) => groups[name]);
    yield code.slice(done, index);
    yield Object.assign(document.createElement("span"), { className, textContent: text });
    done = index + text.length;
  }
  yield `${code.slice(done)}\n`;
}

export class Editor {
  // Tab moves on, as in any form, until the visitor clicks or types here. Escape gives it back.
  #takesTab = false;

  constructor(block, label, onEdit, onRun) {
    this.firstLines = new Set(block.textContent.split("\n"));
    block.classList.add("editor");
    block.innerHTML = '<div><pre aria-hidden="true"></pre><textarea wrap="off" rows="1" cols="1" spellcheck="false" autocapitalize="off" autocomplete="off" autocorrect="off"></textarea></div>';
    [this.copy, this.box] = block.firstChild.children;
    this.box.ariaLabel = label;
    this.box.ariaDescription = "Control and Enter runs it. Escape, then Tab, leaves it.";
    this.box.oninput = () => (this.#paint(), onEdit());
    this.box.onpointerdown = this.box.onbeforeinput = () => void (this.#takesTab = true);
    this.box.onblur = () => void (this.#takesTab = false);
    this.box.onkeydown = (event) => this.#press(event, onRun);
  }

  get value() {
    return this.box.value;
  }

  set value(code) {
    this.box.value = code;
    this.#paint();
  }

  /** As if typed, so that Undo brings the old code back. */
  replace(code) {
    const focused = document.activeElement;
    this.box.focus({ preventScroll: true });
    this.box.select();
    this.#type(code);
    this.box.setSelectionRange(0, 0);
    this.box.blur();
    focused.focus({ preventScroll: true });
  }

  #press(event, onRun) {
    const { selectionStart: start, selectionEnd: end, value } = this.box;
    const lineStart = value.slice(0, start).lastIndexOf("\n") + 1;
    const before = value.slice(lineStart, start);
    if (event.key === "Escape") this.#takesTab = false;
    if (event.key === "Enter" && !event.isComposing) {
      if (event.ctrlKey || event.metaKey) onRun();
      else this.#type(`\n${before.match(/^ */)[0]}${before.endsWith(":") ? INDENT : ""}`);
    } else if (event.key === "Tab" && this.#takesTab) {
      if (start === end && !event.shiftKey) this.#type(INDENT);
      else this.#shift(lineStart, Math.max(end, lineStart + value.slice(lineStart).search(/\S|$/)), event.shiftKey);
    } else return;
    event.preventDefault();
  }

  /** Indent whole lines, or take an indent away. */
  #shift(start, end, isBack) {
    const lines = this.value.slice(start, end);
    const shifted = isBack ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
    if (shifted === lines) return;
    this.box.setSelectionRange(start, end);
    this.#type(shifted);
    if (lines.includes("\n")) this.box.setSelectionRange(start, start + shifted.length);
  }

  // Nothing but this old call keeps the box's undo history.
  #type(text) {
    document.execCommand(text ? "insertText" : "delete", false, text);
  }

  #paint() {
    this.copy.replaceChildren(...coloured(this.value));
    const tint = (number) => `linear-gradient(var(--edited) 0 0) 0 calc(0.9rem + ${number}lh) / 100% 1lh no-repeat`;
    const edited = this.value.split("\n").flatMap((line, number) => (this.firstLines.has(line) ? [] : tint(number)));
    this.copy.style.background = edited.join();
    if (this.box === document.activeElement) this.box.scrollTo(0, 0);
  }
}
