// The playground: holds the visitor's catalog and edits, and hands them to Python with each question.
import { call, python } from "./engine.js";
import { followFragment } from "./fragment.js";
import { spelled } from "./live.js";
import { Chore } from "./playground-chore.js";
import { WHOLE, drafts } from "./playground-drafts.js";
import { Editor } from "./playground-editor.js";
import { chosen, contents, download, dropped } from "./playground-files.js";
import { showOrphans } from "./playground-orphans.js";
import { PASTED, paste } from "./playground-paste.js";
import { SAMPLE, whenChangedElsewhere } from "./playground-store.js";
import { Work } from "./playground-work.js";
import { Routing } from "./routing.js";

const root = document.getElementById("workbench");
const find = (selector) => root.querySelector(selector);
const button = (action) => find(`[data-action="${action}"]`);
const sampleState = JSON.parse(root.dataset.initial);
const work = new Work();
let loading = Promise.resolve();
let askedQuestion;

class Playground extends Routing {
  #fromRow = null;

  questionOf(state) {
    const isAsBuilt = work.catalog === SAMPLE && !work.edits.size;
    return super.questionOf(state) + (isAsBuilt ? "" : JSON.stringify([work.catalog.key, [...work.edits]]));
  }

  get subject() {
    return `${super.subject} ${work.catalog.key}`;
  }

  // Trying other problems against one entry is what this page is for; a glance at a row is not that.
  get holdsEntry() {
    const { entry } = this.state;
    return entry !== this.#fromRow || work.edits.has(entry) || editor.draftOf(entry) !== undefined;
  }

  changed(control) {
    if (control.name === "entry") this.#fromRow = null;
    super.changed(control);
  }

  toggled(slug, isOpening) {
    if (isOpening && slug !== this.state.entry) this.#fromRow = slug;
    super.toggled(slug, isOpening);
  }
}

const live = new Playground(root, async (state, opened) => {
  for (let awaited; awaited !== loading; ) await (awaited = loading);
  return call("playground.render", work.catalog.key, work.allEdits, state, opened);
});
new Chore(live, work, "diagnosis", () => [JSON.parse(spelled(live.state))]);
new Chore(live, work, "findings", () => [live.state.strategy]);

function refuse(message) {
  find("#refusal").textContent = message;
  find("#refusal").hidden = !message;
  if (message) find("#refusal").scrollIntoView({ block: "nearest" });
}

function accepted(answer) {
  if (answer.error) throw new Error(answer.error);
  return answer;
}

// Whatever changes the work waits its turn, so that each change starts from the one before.
let turn = Promise.resolve();
function inTurn(action) {
  const bar = find(".catalog-bar").dataset;
  bar.settled = false;
  const mine = (turn = turn.then(action).catch(({ message }) => refuse(message)));
  return mine.then(() => mine === turn && (bar.settled = true));
}

/** Run something that reads the store, and show whatever another tab has put there. */
async function following(action) {
  const { catalog } = work;
  try {
    await action();
  } finally {
    if (work.catalog !== catalog) start();
    else if (live.question !== askedQuestion) live.update();
  }
}

/** Begin with the catalog that is now held, keeping a problem that the visitor has typed. */
function start(keepsProblem = true) {
  const { problem = "" } = live.state;
  const isTyped = keepsProblem && problem && problem !== sampleState.problem;
  live.initial = firstState();
  live.update({ ...live.initial, ...(isTyped && { problem }) });
  editor.resume();
}

const firstState = () =>
  work.catalog === SAMPLE ? sampleState : { strategy: work.catalog.strategy, problem: "", limit: "10" };

const changeEdits = (change, state) => following(() => work.edit(change, () => live.update(state)));
const hasEdits = () => work.edits.size || editor.drafts.length;

/** Files can be chosen again, but edits and pasted text may exist nowhere else. */
function mayLose(verb) {
  if (work.catalog.name === PASTED) return confirm(`${verb} the catalog that you pasted? Download it first to keep it.`);
  return mayDropEdits();
}
const mayDropEdits = () => !hasEdits() || confirm("Discard your edits to the present catalog?");

async function load(files) {
  if (!files.length) throw new Error("There are no files in that.");
  if (!mayLose("Replace")) return null;
  const say = (text) => (find("#activity").textContent = text);
  const key = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const tops = new Set(files.map(([path]) => path.split("/")[0]));
  const name = tops.size === 1 ? [...tops][0] : `${files.length} files`;
  let resume;
  loading = new Promise((resolve) => (resume = resolve));
  try {
    say("Reading…");
    const wanted = new Set(await call("playground.wanted_paths", files.map(([path]) => path)));
    const read = await contents(files, wanted, (done, all) => say(`Reading ${done} of ${all} files…`));
    say("Making entries…");
    const loaded = accepted(await call("playground.load", key, read));
    editor.dropDrafts();
    await work.open({ key, name, ...loaded }, start);
    return key;
  } finally {
    resume();
    say("");
  }
}

/** Have Python read an edit as it would read the entry's file, and keep the entry that results. */
async function edit(how, slug, ...given) {
  const { entry } = accepted(await call(`playground.${how}`, work.catalog.key, work.allEdits, slug, ...given));
  await changeEdits((edits) => edits.set(slug, entry));
}

const editor = new Editor(root, work, attempt, (...given) => edit("edit_field", ...given));
const dropJson = (slug) => editor.dropDrafts((draft) => draft.slug === slug && draft.field === WHOLE);

async function save(name, ...given) {
  download(accepted(await call(`playground.${name}`, work.catalog.key, work.allEdits, live.state, ...given)));
}

// These need the click itself, or change nothing that is stored.
const atOnce = {
  chooseFolder: () => find("#folder").click(),
  chooseFiles: () => find("#files").click(),
  togglePaste: paste.toggle,
  goToEditor: () => editor.goTo(live.state.entry),
  discardJson: () => dropJson(editor.slug),
  discardOrphan({ value: name }) {
    drafts.set(name);
    showOrphans(work.catalog);
  },
};

// Each is given the button, and the entry that the editor showed when it was pressed.
const actions = {
  loadPasted: () => paste.load(load),
  async applyJson(_, slug) {
    const written = editor.draftOf(slug);
    if (written === undefined) return;
    await edit("edit_json", slug, written);
    editor.dropRefused(slug);
    if (editor.draftOf(slug) === written) dropJson(slug);
  },
  async applyProposal(pressed) {
    if (pressed.closest("[aria-busy=true]")) return;
    const { state, entry } = JSON.parse(pressed.dataset.change);
    await changeEdits((edits) => entry && edits.set(state.entry, entry), state);
  },
  undo(_, slug) {
    editor.dropRefused(slug);
    return changeEdits((edits) => edits.delete(slug));
  },
  async undoAll() {
    if (!mayDropEdits()) return;
    editor.dropDrafts();
    await changeEdits((edits) => edits.clear());
  },
  async forget() {
    if (!mayLose("Forget")) return;
    editor.dropDrafts();
    paste.forget(work.catalog);
    await work.open(SAMPLE, () => start(false));
  },
  downloadCatalog: () => save("catalog_file"),
  downloadFixture: () => save("fixture_file", find("#pin-order").checked),
};

function attempt(action) {
  refuse("");
  return inTurn(action);
}

function listen() {
  root.addEventListener("click", ({ target }) => {
    const [name, slug] = [target.dataset.action, editor.slug];
    if (!name) return;
    refuse("");
    if (name in atOnce) atOnce[name](target);
    else inTurn(() => actions[name](target, slug));
  });
  // An error stays while its text is being corrected, and goes with the text.
  root.addEventListener("input", ({ target }) => {
    const isDraft = target.matches("#pasted, #edit-json");
    if (isDraft && ["", target.defaultValue].includes(target.value)) refuse("");
  });
  root.addEventListener("change", ({ target }) => {
    if (target.type !== "file" || !target.files.length) return;
    const files = chosen(target);
    attempt(() => load(files)).then(() => (target.value = ""));
  });
  root.addEventListener("statechange", () => {
    askedQuestion = live.question;
    find("#catalog-name").textContent = work.catalog.name;
    find("#edit-count").textContent = work.edits.size ? `, ${work.edits.size} edited` : "";
    button("undoAll").hidden = !work.edits.size;
    button("forget").hidden = work.catalog === SAMPLE;
    showOrphans(work.catalog);
  });
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      root.classList.toggle("is-target", type === "dragover");
      if (type !== "drop") return;
      const files = dropped(event.dataTransfer);
      attempt(async () => load(await files));
    });
  }
  // An edit is read by Python, so there is none until Python is here.
  python.addEventListener("answer", () => (find("#editing").disabled = false));
  whenChangedElsewhere(() =>
    inTurn(() =>
      following(async () => {
        const { catalog } = work;
        await work.resume();
        editor.release();
        if (work.catalog === SAMPLE) paste.forget(catalog);
      }),
    ),
  );
}

listen();
await inTurn(() =>
  work.resume().catch(({ message }) => {
    throw new Error(`Your saved work cannot be read: ${message}.`);
  }),
);
const isTyped = live.state.problem !== sampleState.problem;
live.initial = firstState();
live.state = { ...live.initial, ...(isTyped && { problem: live.state.problem }) };
followFragment(live);
editor.resume();
