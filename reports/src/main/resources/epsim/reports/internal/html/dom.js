// The scripts of this folder are joined into one module. Text reaches the page only through these helpers, as text
// nodes, so nothing in a report is ever parsed as markup.

const byId = (id) => document.getElementById(id);

/** `spec` is a tag and its classes, such as "p.muted". Children that are false, null or undefined are left out. */
function html(spec, ...children) {
  return build(document.documentElement.namespaceURI, spec, children);
}

function svg(spec, attributes, ...children) {
  const element = build("http://www.w3.org/2000/svg", spec, children);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  return element;
}

function build(namespace, spec, children) {
  const [tag, ...classes] = spec.split(".").filter(Boolean);
  const element = document.createElementNS(namespace, tag);
  element.classList.add(...classes);
  return fill(element, children);
}

function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child !== false && child != null));
  return element;
}

function styled(element, properties) {
  Object.entries(properties).forEach(([name, value]) => element.style.setProperty(name, value));
  return element;
}

function titled(element, title) {
  element.title = title;
  return element;
}

const number = (value) => value.toLocaleString("en-US");
const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** The position of the last item of a sorted array whose key is at most `limit`, or -1. */
function floorPosition(items, key, limit) {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (key(items[middle]) <= limit) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
