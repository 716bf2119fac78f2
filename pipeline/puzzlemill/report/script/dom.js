// Making elements, and bringing the page in line with freshly made ones.

const SVG_TAGS = ["svg", "g", "line", "path", "polygon", "polyline", "circle", "rect", "text", "title"];
const HANDLERS = ["onclick", "oninput", "onchange", "onkeydown"];

const isAbsent = (value) => value === null || value === undefined || value === false;

/** `name` is a tag and its classes, as in "p.note". The content may begin with an object of attributes.
 * Children that are not nodes become text, so nobody's text is ever read as markup. */
export function make(name, ...content) {
  const [tag, ...classes] = name.split(".");
  const [attributes, ...children] = content[0]?.constructor === Object ? content : [{}, ...content];
  const node = SVG_TAGS.includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (HANDLERS.includes(name)) node[name] = value;
    else if (!isAbsent(value)) node.setAttribute(name, value);
  }
  // An absent child holds its place as empty text, so that `patch` still pairs up those after it.
  for (const child of children.flat(Infinity)) node.append(isAbsent(child) ? "" : child);
  return node;
}

/** Changes `shown` to equal `wanted`. What stays keeps its focus, its caret, its scrolling and what was opened. */
function patch(shown, wanted) {
  if (shown.nodeName !== wanted.nodeName || shown.id !== wanted.id) {
    shown.replaceWith(wanted);
  } else if (shown instanceof Text) {
    if (shown.data !== wanted.data) shown.data = wanted.data;
  } else {
    const { value } = wanted;
    // Nodes are paired by position, so an open fold would otherwise reveal whatever takes its position.
    if (shown instanceof HTMLDetailsElement && shown.textContent !== wanted.textContent) shown.open = false;
    for (const name of shown.getAttributeNames()) {
      if (!wanted.hasAttribute(name) && name !== "open") shown.removeAttribute(name);
    }
    for (const { name, value } of wanted.attributes) {
      if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
    }
    for (const handler of HANDLERS) shown[handler] = wanted[handler];
    const [old, fresh] = [[...shown.childNodes], [...wanted.childNodes]];
    fresh.forEach((child, i) => i < old.length ? patch(old[i], child) : shown.append(child));
    for (const child of old.slice(fresh.length)) child.remove();
    if (shown.matches("input, select") && shown.value !== value) shown.value = value;
  }
}

/** Where the focused element goes, its focus passes to the one of its id, or to what was around it. */
export function redraw(shown, wanted) {
  const around = [];
  for (let node = document.activeElement; shown.contains(node); node = node.parentElement) around.push(node);
  patch(shown, wanted);
  if (around.length === 0 || around[0].isConnected) return;
  const heir = document.getElementById(around[0].id) ?? around.find((node) => node.isConnected);
  if (!(heir instanceof HTMLElement)) return;
  if (heir.tabIndex < 0) heir.tabIndex = -1;
  heir.focus({ preventScroll: true });
}
