/**
 * Pieces that every view uses.
 *
 * @import { Child } from "../client/dom.mjs"
 */

import { Offline } from "../client/errors.mjs";
import { button, h } from "../client/dom.mjs";
import { attempt, report } from "./failures.mjs";
import { t } from "./words.mjs";

export { report };

/**
 * @param {string} className
 * @param {string} title
 * @param {(Child | Child[])[]} children
 */
export function panel(className, title, ...children) {
  return h("section", { className: `panel ${className}` }, h("h2", {}, title), ...children);
}

/**
 * A form that Enter submits, and whose failures are shown beside their fields.
 * @param {string} className
 * @param {(form: HTMLFormElement) => unknown} submit
 * @param {(Child | Child[])[]} children
 */
export function form(className, submit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const element = /** @type {HTMLFormElement} */ (event.currentTarget);
    void attempt(element, () => submit(element));
  };
  return h("form", { className, onsubmit }, ...children);
}

/** @param {string} label */
export function submit(label) {
  return h("button", { type: "submit", className: "primary" }, label);
}

/**
 * @param {string} title
 * @param {(Child | Child[])[]} children
 */
export function modal(title, ...children) {
  const dialog = h(
    "dialog",
    { ariaLabel: title, onclose: () => dialog.remove() },
    h("h2", {}, title),
    ...children,
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * A dialog with one thing to confirm. It closes once that is done, and does it once however it is pressed.
 * @param {string} title
 * @param {string} verb
 * @param {() => Promise<unknown>} act
 * @param {(Child | Child[])[]} children
 */
export function confirming(title, verb, act, ...children) {
  let busy = false;
  const confirmed = async () => {
    if (busy) return;
    busy = true;
    await act().finally(() => (busy = false));
    dialog.close();
  };
  const buttons = [submit(verb), button(t("cancel"), () => dialog.close())];
  const dialog = modal(title, form("stack", confirmed, ...children, h("div", { className: "row" }, buttons)));
  return dialog;
}

/**
 * @param {string} text
 * @param {boolean} [checked]
 */
export function checkbox(text, checked = false) {
  const box = h("input", { type: "checkbox", checked });
  return { box, label: h("label", { className: "check" }, box, text) };
}

/** @param {HTMLInputElement} input  Such as a list of tags. */
export function wordsIn(input) {
  return [...(input.value.match(/[^,\s]+/g) ?? [])];
}

/**
 * Sets CSS variables. The Content-Security-Policy forbids style attributes, but allows `setProperty`.
 * @template {HTMLElement} E
 * @param {E} element
 * @param {Record<string, number>} variables
 */
export function styled(element, variables) {
  for (const [name, value] of Object.entries(variables))
    element.style.setProperty(`--${name}`, String(value));
  return element;
}

/**
 * @param {Child[]} headings
 * @param {Child[][]} rows
 */
export function grid(headings, rows) {
  const head = h(
    "tr",
    {},
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  const body = rows.map((cells) =>
    h(
      "tr",
      {},
      cells.map((cell) => h("td", {}, cell)),
    ),
  );
  return h("table", {}, h("thead", {}, head), h("tbody", {}, body));
}

/**
 * Runs a task at once, or once more after the run in progress, however often it is asked meanwhile.
 * @param {() => Promise<unknown>} task
 */
export function oneAtATime(task) {
  let [running, again] = [false, false];
  return async () => {
    again = true;
    if (running) return;
    running = true;
    while (again) {
      again = false;
      await task().catch((error) => error instanceof Offline || report(error));
    }
    running = false;
  };
}
