// A host may let browsers keep pages for a while, and a rebuild may have removed entries since.
// So each page asks the host afresh for itself and the main pages, and reloads if it is out of date.
const { build } = document.querySelector("[data-build]").dataset;
const afresh = (address) => fetch(address, { cache: "no-cache" }).then((response) => response.text()).catch(() => null);

for (const link of document.querySelectorAll("nav a")) if (link.pathname !== location.pathname) afresh(link.href);
const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
if (!isReload && (await afresh(location.href))?.includes(build) === false) location.reload();
