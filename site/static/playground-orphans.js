// Drafts whose catalog another tab has replaced. They stay in sight until they are discarded.
import { drafts } from "./playground-drafts.js";

const list = document.getElementById("orphans");
const model = document.getElementById("orphan").content.firstElementChild;
let shown = "[]";

export function showOrphans(catalog) {
  const orphans = drafts.ofEntries.filter(({ key }) => key !== catalog.key);
  if (JSON.stringify(orphans) === shown) return;
  shown = JSON.stringify(orphans);
  list.replaceChildren(
    ...orphans.map(({ name, text, slug }) => {
      const item = model.cloneNode(true);
      item.querySelector("b").textContent = slug;
      item.querySelector("textarea").textContent = text;
      item.querySelector("button").value = name;
      return item;
    }),
  );
}
