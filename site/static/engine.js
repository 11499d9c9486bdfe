// The page's Python, with its progress, its failures and a retry.
import { Python } from "./python.js";

const page = document.documentElement.dataset;
const panel = document.getElementById("engine");
const [status, problem] = panel.querySelectorAll("p");

export const python = new Python();
export const call = (name, ...given) => python.call(name, ...given);
export const isReady = () => page.engine === "ready";

python.addEventListener("progress", ({ detail: fraction }) => {
  const doing = fraction < 1 ? "Loading Python…" : "Starting Python…";
  const text = isReady() ? "Loading what this needs…" : doing;
  if (status.textContent !== text) status.textContent = text;
  panel.querySelector("progress").value = fraction;
  panel.hidden = false;
});

python.addEventListener("answer", () => {
  page.engine = "ready";
  panel.hidden = true;
});

python.addEventListener("failure", ({ detail: cause }) => {
  page.engine = "failed";
  status.textContent = "";
  problem.textContent = `Python failed to load: ${cause}. Until it does, there are no new answers.`;
  panel.hidden = false;
});

panel.querySelector("button").addEventListener("click", () => {
  page.engine = "loading";
  problem.textContent = "";
  python.start();
});
python.start();
