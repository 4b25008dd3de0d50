// Builds elements. Strings become text nodes, so what players type can never become markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.filter(Boolean));
  return element;
}

/** A function-valued attribute is a listener; false or null attributes and falsy children are left out. */
export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const drawn = new WeakMap();

/** Rebuilds the children only when `key` has changed, so that focus and animations survive other changes. */
export function redraw(element, key, build) {
  const text = JSON.stringify(key);
  if (drawn.get(element) === text) return false;
  drawn.set(element, text);
  element.replaceChildren(...build().filter(Boolean));
  return true;
}

/** Leaves equal text alone, so that a live region does not repeat itself. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Where `inert` is unknown, site/parts/text.css stops the taps and aria-hidden quiets a screen reader. */
export function setInert(element, inert) {
  element.toggleAttribute("inert", inert);
  if (!("inert" in element)) element.setAttribute("aria-hidden", inert);
}

export const byId = (id) => /** @type {PageElement} */ (document.getElementById(id));
