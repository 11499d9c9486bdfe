// HTML from the sandbox is whatever a visitor's code made it. Only what draws is kept.
const TAGS = new Set("b button code div i li mark p path pre small span svg table tbody td th thead tr ul".split(" "));
const ATTRIBUTES = /^(aria-(hidden|label|pressed)|class|colspan|d|data-(key|outcome|ask)|preserveAspectRatio|role|scope|style|tabindex|title|type|viewBox)$/;

export function inert(html) {
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  // The controls of a form can stand in for its properties, so none of those is read.
  for (const element of template.content.querySelectorAll("*")) {
    if (element instanceof HTMLFormElement || !TAGS.has(element.localName)) Element.prototype.remove.call(element);
    else for (const name of element.getAttributeNames()) if (!ATTRIBUTES.test(name)) element.removeAttribute(name);
  }
  return template.innerHTML;
}
