// State in the URL fragment, as `v=1&name=value`. Links are kept for good: a change needs a new `v`.
import { spelled } from "./live.js";
import { keepForTab, keptForTab } from "./tab-storage.js";

const VERSION = "1";
// Safari refuses more than 100 changes to the history in ten seconds.
const [PAUSE_MS, BURST_MS] = [125, 1500];
// A change of address costs the browser more than an answer does, so it waits for a gap in typing.
const TYPING_MS = 200;
// Marks the entries that this page has written, so that a jump to a heading can be told from Back.
const OURS = "knowledge-router";

const followers = [];
let unwritten = null;
let timer = null;
let freeAt = 0;
let isKeyDown = false;

/** Start from the link's state, and keep the two in step. `prefix` tells a page's figures apart. */
export function followFragment(live, prefix = "") {
  const follower = { live, prefix };
  followers.push(follower);
  const linked = read(follower, parameters());
  live.update(linked ?? live.state);
  live.root.addEventListener("statechange", ({ detail }) => (detail.isStep ? step() : note()));
  if (!linked && hasChanged(live)) note();
  else history.replaceState(OURS, "");
}

const hasChanged = (live) => spelled(live.state) !== spelled(live.initial);
const hasState = () => location.hash.includes("=");

function parameters() {
  const found = new URLSearchParams(hasState() ? location.hash.slice(1) : "");
  const version = found.get("v") ?? VERSION;
  found.delete("v");
  if (version === VERSION) return [...found];
  if (!document.getElementById("newer-link")) {
    const notice = Object.assign(document.createElement("p"), { id: "newer-link", className: "notice warning" });
    notice.textContent = "This link was made by a newer version of the site, and was not followed.";
    document.querySelector("main").prepend(notice);
  }
  return [];
}

function read({ live, prefix }, all) {
  const ownerOf = (name) => followers.find((other) => other.prefix && name.startsWith(other.prefix))?.prefix ?? "";
  const own = all.filter(([name]) => ownerOf(name) === prefix).map(([name, value]) => [name.slice(prefix.length), value]);
  const { strategy } = live.initial;
  return own.length ? { ...(strategy && { strategy }), ...Object.fromEntries(own) } : null;
}

function address() {
  if (!hasState() && !followers.some(({ live }) => hasChanged(live))) return location.href;
  const pairs = followers.flatMap(({ live, prefix }) =>
    Object.entries(live.state).map(([name, value]) => [prefix + name, value]),
  );
  return new URL(`#${new URLSearchParams([["v", VERSION], ...pairs])}`, location).href;
}

function note() {
  unwritten = address();
  clearTimeout(timer);
  const wait = isKeyDown ? TYPING_MS : freeAt - BURST_MS - performance.now();
  if (wait > 0) timer = setTimeout(write, wait);
  else write();
}

function write() {
  if (unwritten && (unwritten !== location.href || history.state !== OURS)) {
    freeAt = Math.max(freeAt, performance.now()) + PAUSE_MS;
    history.replaceState(OURS, "", unwritten);
  }
  forget();
}

function forget() {
  clearTimeout(timer);
  timer = unwritten = null;
}

function step() {
  write();
  if (address() !== location.href) history.pushState(OURS, "", address());
}

addEventListener("popstate", () => {
  forget();
  // The skip link or a link to a heading: the browser has scrolled, and the state goes back in.
  if (history.state !== OURS && location.hash && !hasState()) return note();
  const all = parameters();
  for (const follower of followers) follower.live.state = read(follower, all) ?? follower.live.initial;
  for (const { live } of followers) live.restore();
});
addEventListener("keydown", (event) => {
  isKeyDown = !(event.ctrlKey || event.metaKey || event.altKey || /^F\d/.test(event.key));
  if (!isKeyDown) write();
}, true);
addEventListener("keyup", () => (isKeyDown = false), true);
// What was typed last must be in the address before the visitor copies it or leaves.
for (const type of ["click", "blur"]) addEventListener(type, write, true);
// A reload asks for the address as it was when the reload began, so the last one is handed on to it.
const handover = `${OURS} address ${location.pathname}`;
addEventListener("pagehide", () => keepForTab(handover, { left: location.href, last: unwritten ?? location.href }));
const handed = keptForTab(handover, ({ last }) => last.split("#")[0] === location.href.split("#")[0]);
keepForTab(handover, undefined);
const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
if (handed && (isReload || (history.state === OURS && handed.left === location.href))) {
  history.replaceState(OURS, "", handed.last);
}
