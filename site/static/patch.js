// Makes an element show new HTML while keeping focus, scroll positions and what is unfolded.
function keyOf(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  // `dataset` would make an object for each of the hundreds of nodes that a key changes.
  const name = node.getAttribute("data-slug") ?? node.getAttribute("data-key") ?? node.getAttribute("data-fold");
  return name === null ? node.nodeName : `${node.nodeName} ${name}`;
}

export function patch(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  patchChildren(element, template.content);
}

function patchChildren(parent, wanted) {
  let [done, place, next] = [null, parent.firstChild, wanted.firstChild];
  while (place && next && keyOf(place) === keyOf(next)) {
    patchNode(place, next);
    [done, place, next] = [place, place.nextSibling, next.nextSibling];
  }
  if (place || next) rearrange(parent, done, from(place), from(next));
}

function from(first) {
  const nodes = [];
  for (let node = first; node; node = node.nextSibling) nodes.push(node);
  return nodes;
}

/** Make the children after `done` into the wanted ones, keeping each that has a wanted key. */
function rearrange(parent, done, present, wanted) {
  const spare = new Map();
  for (const node of present) {
    const key = keyOf(node);
    if (!spare.has(key)) spare.set(key, []);
    spare.get(key).push(node);
  }
  const pairs = wanted.map((next) => [spare.get(keyOf(next))?.shift(), next]);
  for (const nodes of spare.values()) nodes.forEach((node) => node.remove());
  let place = done ? done.nextSibling : parent.firstChild;
  for (const [kept, next] of pairs) {
    if (kept) patchNode(kept, next);
    if (kept && kept === place) place = place.nextSibling;
    else parent.insertBefore(kept ?? next, place);
  }
}

function patchNode(node, wanted) {
  if (node.isEqualNode(wanted)) return;
  if (node.nodeType !== Node.ELEMENT_NODE) {
    node.nodeValue = wanted.nodeValue;
    return;
  }
  for (const name of node.getAttributeNames()) {
    if (name !== "open" && !wanted.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const name of wanted.getAttributeNames()) {
    const value = wanted.getAttribute(name);
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  patchChildren(node, wanted);
}
