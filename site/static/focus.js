// A button may go, or be hidden, by being pressed. The focus then moves to the nearest control.
const CONTROLS = "button:enabled, select:enabled, summary, a[href]";
// The focused button, and all that it lies in.
let trail = [];

const isShown = (element) => element.getClientRects().length > 0 && (element.checkVisibility?.() ?? true);

const watcher = new MutationObserver(() => {
  const [button, ...around] = trail;
  if (isShown(button)) return;
  watcher.disconnect();
  for (const holder of around.filter((element) => element.isConnected)) {
    const nearest = [...holder.querySelectorAll(CONTROLS)].find(isShown);
    if (nearest) return nearest.focus({ preventScroll: true });
  }
});

function watch({ target }) {
  watcher.disconnect();
  trail = [];
  for (let element = target.closest?.("button"); element; element = element.parentElement) trail.push(element);
  if (trail.length) watcher.observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden", "class"] });
}

for (const type of ["focusin", "pointerdown"]) addEventListener(type, watch);
