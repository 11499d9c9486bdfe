// The manual's Python examples. Each runs after those above it, as it does in the build.
import { Cell } from "./cell.js";

const cells = [...document.querySelectorAll("[data-example]")].map((root, number) => {
  const files = JSON.parse(root.dataset.example);
  const earlier = () => cells.slice(0, number).map((cell) => cell.sound);
  return new Cell(root, `Python example ${number + 1}`, (code, call) => call("runner.run_example", () => [[...earlier(), code], files]));
});
