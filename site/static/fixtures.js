// Runs every fixture in the visitor's browser.
import { call } from "./engine.js";

const root = document.getElementById("cases");
const cases = root.querySelectorAll("[data-fixture]");
const tally = root.querySelector("[role=status]");
const again = root.querySelector("button");

function mark(item, verdict, html = "") {
  item.dataset.verdict = item.querySelector(".verdict").textContent = verdict;
  item.querySelector(".outcome").innerHTML = html;
}

async function runAll() {
  // A disabled button would lose the focus.
  again.ariaDisabled = true;
  cases.forEach((item) => mark(item, "waiting"));
  let passes = 0;
  for (const item of cases) {
    const { passed, html } = await call("fixtures.run", item.dataset.fixture).catch((error) => {
      console.error(error);
      return { passed: false, html: "The router hit a fault; the console has it." };
    });
    mark(item, passed ? "pass" : "fail", html);
    passes += passed;
    if (item === cases[0]) tally.textContent = "Running…";
  }
  tally.textContent = `${passes} of ${cases.length} fixtures pass in your browser.`;
  again.ariaDisabled = false;
}

again.addEventListener("click", () => again.ariaDisabled === "true" || runAll());
runAll();
