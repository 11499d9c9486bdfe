// Brings the page's figures to life, each with its state in the link.
import { call } from "./engine.js";
import { followFragment } from "./fragment.js";
import { Live } from "./live.js";

const figures = document.querySelectorAll("[data-figure]");
const isAlone = figures.length === 1 && !document.querySelector("[data-initial]");
for (const figure of figures) {
  const name = figure.dataset.figure;
  const live = new Live(figure, (state, opened) => call("figure.render", name, state, opened));
  followFragment(live, isAlone ? "" : `${name}.`);
}
