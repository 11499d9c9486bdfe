// What any page may have: text to copy, the site's own address in a command, tooltips and a menu.
import "./focus.js";

for (const place of document.querySelectorAll("[data-address]")) {
  place.textContent = new URL(place.dataset.address, location).href;
}

async function copy(button) {
  const text = document.getElementById(button.dataset.copy);
  try {
    await navigator.clipboard.writeText(text.textContent);
    button.textContent = "Copied";
  } catch {
    getSelection().selectAllChildren(text);
    button.textContent = "Selected: now copy";
  }
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

// A finger cannot hover, so a tap shows the tooltip.
const tip = Object.assign(document.createElement("p"), { id: "tip", role: "status", hidden: true });
const MARGIN = 8;
let isMouse = true;

function showTip(holder) {
  tip.hidden = !holder;
  if (!holder) return;
  document.querySelector("main").append(tip);
  tip.textContent = holder.title;
  tip.style.left = 0;
  const { left, width, bottom } = holder.getBoundingClientRect();
  const furthest = document.documentElement.clientWidth - tip.offsetWidth - MARGIN;
  tip.style.left = `${scrollX + Math.max(MARGIN, Math.min(left + (width - tip.offsetWidth) / 2, furthest))}px`;
  tip.style.top = `${scrollY + bottom + MARGIN}px`;
}

addEventListener("pointerdown", ({ pointerType }) => (isMouse = pointerType === "mouse"));
addEventListener("click", ({ target }) => {
  if (target.dataset.copy) copy(target);
  showTip(isMouse && target.closest("label") ? null : target.closest("[title]"));
});
for (const type of ["keydown", "popstate"]) addEventListener(type, () => tip.hidden || showTip(null));

// The phone's menu, with the search box that opens beside it.
const menu = document.querySelector(".menu");
addEventListener("click", ({ target }) => menu?.open && !target.closest(".menu, #search") && (menu.open = false));
addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !menu?.open) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});
