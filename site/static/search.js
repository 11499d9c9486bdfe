// Search across the manual. Pagefind and its index come from this site, when first used.
const MOST_PAGES = 8;
const root = document.getElementById("search");
const box = root.querySelector("input");
const [panel, status, list] = ["div", "[role=status]", "ul"].map((selector) => root.querySelector(selector));
let loading;

async function pagefind() {
  const module = await import(new URL(root.dataset.pagefind, location));
  await module.options({ baseUrl: new URL(root.dataset.site, location).pathname, excerptLength: 18 });
  return module;
}

function item({ meta, sub_results: sections }) {
  const strength = ({ weighted_locations: found }) => found.reduce((sum, word) => sum + word.balanced_score, 0);
  const best = sections.reduce((one, other) => (strength(other) > strength(one) ? other : one));
  const [li, link, excerpt] = ["li", "a", "span"].map((tag) => document.createElement(tag));
  link.href = best.url;
  link.textContent = best.title === meta.title ? meta.title : `${meta.title.split(":")[0]} › ${best.title}`;
  // Pagefind has escaped the manual's text, and added only marks.
  excerpt.innerHTML = best.excerpt;
  li.append(link, excerpt);
  return li;
}

function show(said, pages = []) {
  status.textContent = said;
  list.replaceChildren(...pages.map(item));
  panel.hidden = !said;
}

async function search() {
  const asked = box.value;
  if (!asked.trim()) return show("");
  try {
    const { results } = await (await (loading ??= pagefind())).search(asked);
    const pages = await Promise.all(results.slice(0, MOST_PAGES).map((result) => result.data()));
    const count = results.length === 1 ? "1 page" : `${results.length || "No"} pages`;
    const best = results.length > MOST_PAGES ? `The best ${MOST_PAGES} of ` : "";
    if (asked === box.value) show(`${best}${count} for “${asked}”`, pages);
  } catch (error) {
    loading = null;
    show(`Search could not be loaded (${error.message}).`);
  }
}

async function openBest() {
  const asked = box.value;
  await search();
  if (asked === box.value) list.querySelector("a")?.click();
}

for (const type of ["input", "focus"]) box.addEventListener(type, search);
root.addEventListener("keydown", (event) => {
  const stops = [box, ...list.querySelectorAll("a")];
  const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (move) {
    event.preventDefault();
    stops[stops.indexOf(event.target) + move]?.focus();
  }
  if (event.key === "Enter" && event.target === box && !event.isComposing) openBest();
  if (event.key === "Escape") {
    box.value = "";
    box.focus();
    show("");
  }
});
for (const type of ["click", "focusin"]) {
  addEventListener(type, ({ target }) => {
    if (!root.contains(target) || (type === "click" && target.closest("a"))) panel.hidden = true;
  });
}
root.hidden = false;
