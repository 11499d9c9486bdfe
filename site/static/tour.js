// The tour. A step is run with all the others, since each builds on those before it.
import { Cell } from "./cell.js";
import { inert } from "./inert.js";
import { patch } from "./patch.js";
import { call, Stopped } from "./sandbox.js";

const page = document.documentElement.dataset;
const benches = [...document.querySelectorAll("[data-step]")];
const slots = [...document.querySelectorAll("[data-drawn]")];
const boxes = benches.map((bench) => bench.querySelector("input"));
const problems = () => boxes.map((box) => box.value);
const sound = () => cells.map((cell) => cell.sound);

function show(drawn) {
  for (const slot of slots.filter(({ dataset }) => dataset.drawn in drawn)) {
    patch(slot, inert(drawn[slot.dataset.drawn]));
    slot.classList.remove("late");
  }
  page.engine = "ready";
  markAsked();
}

function markAsked() {
  benches.forEach((bench, step) => {
    for (const tile of bench.querySelectorAll(".tiles button")) tile.ariaPressed = tile.dataset.ask === boxes[step].value;
  });
}

const cells = benches.map((bench, step) => {
  const run = async (code, printing) => show(await printing("tour.page.run", () => [sound().with(step, code), step, problems()]));
  return new Cell(bench.querySelector(".cell"), bench.dataset.label, run);
});

benches.forEach((bench, step) => {
  const [box, picture] = [boxes[step], bench.querySelector(".drawing")];
  let isDrawing = false;

  // Keys that arrive during a drawing are answered together by the next.
  async function draw() {
    markAsked();
    if (isDrawing) return;
    isDrawing = true;
    picture.classList.add("late");
    await cells[step].attempt(async () => {
      let asked;
      while (asked !== box.value) show(await call("tour.page.draw", () => [sound(), step, (asked = box.value)]));
    });
    isDrawing = false;
  }

  box.disabled = false;
  box.addEventListener("input", draw);
  bench.addEventListener("click", ({ target }) => {
    const { ask, try: trial } = target.closest("button")?.dataset ?? {};
    if (trial) tryOut(step, JSON.parse(trial));
    if (ask === undefined) return;
    box.value = ask;
    draw();
  });
  for (const button of bench.querySelectorAll("[data-try]")) button.hidden = false;
});

/** Make a change that the page suggests. The visitor's own edits stay, if it still fits them. */
function tryOut(step, { old, new: changed, problem }) {
  const { editor, original } = cells[step];
  const apply = (code) => code.replace(old, () => changed);
  const isMade = editor.value === apply(original);
  boxes[step].value = problem;
  cells[step].change(apply(editor.value.includes(old) && !isMade ? editor.value : original));
}

markAsked();
// Start now, so that the first run is quick. If that fails, a run tries again and says why not.
call("tour.page.unedited", () => []).then(
  () => (page.engine = "ready"),
  (error) => error instanceof Stopped || (page.engine = "failed"),
);
