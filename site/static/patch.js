// Makes an element show new HTML while keeping focus, scroll positions and what is unfolded.
const keyOf = ({ nodeName, dataset: data }) => `${nodeName} ${data?.slug ?? data?.key ?? data?.fold ?? ""}`;

export function patch(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  patchChildren(element, template.content);
}

function patchChildren(parent, wanted) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    const key = keyOf(node);
    if (!spare.has(key)) spare.set(key, []);
    spare.get(key).push(node);
  }
  const pairs = [...wanted.childNodes].map((next) => [spare.get(keyOf(next))?.shift(), next]);
  for (const nodes of spare.values()) nodes.forEach((node) => node.remove());
  let place = parent.firstChild;
  for (const [kept, next] of pairs) {
    if (kept && !kept.isEqualNode(next)) patchNode(kept, next);
    if (kept && kept === place) place = place.nextSibling;
    else parent.insertBefore(kept ?? next, place);
  }
}

function patchNode(node, wanted) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    node.nodeValue = wanted.nodeValue;
    return;
  }
  for (const name of node.getAttributeNames()) {
    if (name !== "open" && !wanted.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  patchChildren(node, wanted);
}
