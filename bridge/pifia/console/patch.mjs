/**
 * Updating the page in place, so that focus, drafts, selection and scrolling survive.
 *
 * @import { Child } from "../client/dom.mjs"
 */

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

const FIELDS = "input, select, textarea";
/** Those whose handlers are brought up to date. */
const EVENTS =
  "click submit change input keydown focus blur toggle pointerdown pointermove pointerup pointercancel".split(
    " ",
  );
/** The GM opens a `details`, and `failures.mjs` marks a field. Drawing again changes neither. */
const NOT_DRAWN = new Set(["open", "aria-invalid", "aria-errormessage"]);

/** @type {WeakMap<Node, string>} */
const keys = new WeakMap();
/** @type {WeakSet<Node>} */
const drawnOnce = new WeakSet();
/** @type {WeakMap<Field, string | boolean>} What each field held when last drawn. Anything else is a draft. */
const drawnValues = new WeakMap();
let keptCount = 0;

/**
 * Names an element among its siblings, so that it stays the same element wherever it moves. An `id` does too.
 * @template {Element} E
 * @param {string} key
 * @param {E} element
 */
export function keyed(key, element) {
  keys.set(element, key);
  return element;
}

/**
 * As `keyed`, but it stays as first drawn until its key goes. Its handlers may therefore refer to its own parts.
 * @template {Element} E
 * @param {string} key
 * @param {E} element
 */
export function once(key, element) {
  drawnOnce.add(element);
  return keyed(key, element);
}

/**
 * Marks an element that its owner keeps and draws by itself. It comes and goes whole, and is never taken
 * for a drawing of the element that it replaces.
 * @template {Element} E
 * @param {E} element
 */
export function kept(element) {
  return keyed(`kept ${++keptCount}`, element);
}

/**
 * Makes an element's children look like these, changing only what differs.
 * @param {Element} parent
 * @param {(Child | Child[])[]} children
 */
export function patch(parent, ...children) {
  const focused = document.activeElement;
  const shown = children.flat().filter((child) => child || child === 0);
  const wanted = shown.map((child) => (child instanceof Node ? child : new Text(String(child))));
  patchChildren(parent, wanted);
  // Moving an element drops its focus.
  if (focused instanceof HTMLElement && focused !== document.activeElement) {
    focused.focus({ preventScroll: true });
  }
}

/**
 * @param {Element} parent
 * @param {Node[]} wanted
 */
function patchChildren(parent, wanted) {
  const isError = (/** @type {Node} */ node) => node instanceof Element && node.matches(".error");
  const present = [...parent.childNodes].filter((node) => !isError(node));
  const given = new Set(wanted);
  const spare = Map.groupBy(
    present.filter((node) => !given.has(node)),
    identity,
  );
  const nodes = wanted.map((node) => {
    if (node.parentNode === parent) return node;
    const match = spare.get(identity(node))?.shift();
    return match ? update(match, node) : rememberValues(node);
  });
  for (const node of [...spare.values()].flat()) node.remove();
  /** @type {Node | null} */
  let next = parent.firstChild;
  for (const node of nodes) {
    while (next && isError(next)) next = next.nextSibling;
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * Nodes of one identity are matched in order. A button with no key goes by its text, so that it never turns
 * into another button under the pointer or the focus.
 * @param {Node} node
 */
function identity(node) {
  const id = node instanceof Element ? node.id : "";
  const label = node instanceof HTMLButtonElement ? node.textContent : "";
  return `${node.nodeName} ${keys.get(node) ?? (id || label)}`;
}

/**
 * @param {Node} node  On the page.
 * @param {Node} model
 */
function update(node, model) {
  if (!(node instanceof Element && model instanceof Element)) {
    if (node.nodeValue !== model.nodeValue) node.nodeValue = model.nodeValue;
    return node;
  }
  if (drawnOnce.has(node)) return node;
  // These are read first, because a list's value goes with its options.
  const values = isField(node) && isField(model) && { held: valueOf(node), drawn: valueOf(model) };
  copyAttributes(node, model);
  for (const event of EVENTS) Reflect.set(node, `on${event}`, Reflect.get(model, `on${event}`));
  patchChildren(node, [...model.childNodes]);
  if (values && isField(node)) updateValue(node, values.held, values.drawn);
  return node;
}

/**
 * @param {Element} element
 * @param {Element} model
 */
function copyAttributes(element, model) {
  for (const name of new Set([...element.getAttributeNames(), ...model.getAttributeNames()])) {
    const value = model.getAttribute(name);
    if (NOT_DRAWN.has(name) || value === element.getAttribute(name)) continue;
    if (value === null) element.removeAttribute(name);
    // The Content-Security-Policy forbids setting the style attribute, but allows this.
    else if (name === "style" && element instanceof HTMLElement) element.style.cssText = value;
    else element.setAttribute(name, value);
  }
}

/**
 * A draft stays until the field is drawn with a different value, and even then while the GM is typing it.
 * @param {Field} field
 * @param {string | boolean} held
 * @param {string | boolean} drawn
 */
function updateValue(field, held, drawn) {
  const before = drawnValues.get(field);
  const isTyped = typeof held === "string" && !(field instanceof HTMLSelectElement);
  const isBeingTyped = isTyped && held !== before && field === document.activeElement;
  const value = drawn === before || isBeingTyped ? held : drawn;
  drawnValues.set(field, drawn);
  if (value !== valueOf(field))
    Object.assign(field, typeof value === "string" ? { value } : { checked: value });
}

/** @param {Node} node */
function rememberValues(node) {
  const fields = node instanceof Element ? [node, ...node.querySelectorAll(FIELDS)].filter(isField) : [];
  for (const field of fields) drawnValues.set(field, valueOf(field));
  return node;
}

/**
 * @param {Element} element
 * @returns {element is Field}
 */
function isField(element) {
  return element.matches(FIELDS);
}

/** @param {Field} field */
function valueOf(field) {
  const isBox = field instanceof HTMLInputElement && ["checkbox", "radio"].includes(field.type);
  return isBox ? field.checked : field.value;
}
