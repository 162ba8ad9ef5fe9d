/**
 * The controls of a row's form. Each gives back exactly the value that it was given until the GM changes it,
 * so that saving never alters what a control can't show. A blank reads as null.
 *
 * @import { Methods } from "pifia/protocol"
 */

import { h, labelled, select } from "../../client/dom.mjs";
import { checkbox } from "../shell.mjs";
import { lang, t } from "../words.mjs";

/** @typedef {Record<string, unknown>} Values */
/**
 * @template T
 * @typedef {{ element: HTMLElement, read: () => T }} Part
 */

/** The value of the choice that turns a list of facts into a box to type in. No fact starts with a space. */
const TYPE_IT = " typed";

/**
 * The values with these changes, in which null leaves a key out.
 * @param {Values} values
 * @param {Values} changes
 */
export function withChanges(values, changes) {
  return Object.fromEntries(Object.entries({ ...values, ...changes }).filter(([, value]) => value !== null));
}

/**
 * @param {Methods["row"]["result"]["verbs"][string]["fields"][number]} field  Of any kind but `steps`.
 * @param {unknown} value
 * @returns {Part<unknown>}
 */
export function fieldPart({ label, kind, options, required, takes_formula }, value) {
  if (kind === "flag") return flagPart(label, value);
  if (kind === "numbers") return figuresPart(label, /** @type {Values} */ (value ?? {}), options);
  if (kind === "choice") return choicePart(label, value, options, required);
  if (kind === "wording") return wordingPart(label, value, required);
  if (kind === "number" || takes_formula) return figurePart(label, value, required);
  const { element, read } = textPart(
    label,
    String(value ?? ""),
    h("input", { type: "text", size: 10, required }),
  );
  return { element, read: () => read().trim() || null };
}

/**
 * @param {string} label
 * @param {string} text
 * @param {HTMLInputElement | HTMLTextAreaElement} control
 * @returns {Part<string>}
 */
export function textPart(label, text, control) {
  control.value = text;
  const shown = control.value; // A box of one line drops any line breaks.
  return { element: labelled(label, control), read: () => (control.value === shown ? text : control.value) };
}

/**
 * A number or a formula.
 * @param {string} label
 * @param {unknown} value
 * @returns {Part<unknown>}
 */
export function figurePart(label, value, required = false) {
  const given = String(value ?? "");
  const size = Math.min(Math.max(given.length, 8), 34);
  const { element, read } = textPart(label, given, h("input", { type: "text", size, required }));
  const figure = () => {
    if (read() === given) return value ?? null;
    return /^-?\d{1,9}$/.test(read().trim()) ? Number(read()) : read().trim() || null;
  };
  return { element, read: figure };
}

/**
 * A value that is not among the options joins them.
 * @param {string} label
 * @param {unknown} value
 * @param {Record<string, string>} options
 * @param {boolean} required
 * @returns {Part<string | null>}
 */
export function choicePart(label, value, options, required) {
  const chosen = String(value ?? "");
  const choices = new Map([
    ...(required ? [] : [/** @type {const} */ (["", ""])]),
    ...Object.entries(options),
  ]);
  if (chosen && !choices.has(chosen)) choices.set(chosen, chosen);
  const list = select(choices, chosen);
  return { element: labelled(label, list), read: () => list.value || null };
}

/**
 * @param {string} label
 * @param {unknown} value
 * @returns {Part<unknown>}
 */
function flagPart(label, value) {
  const { box, label: element } = checkbox(label, value === true);
  return { element, read: () => (box.checked === (value === true) ? (value ?? null) : box.checked || null) };
}

/**
 * @param {string} label
 * @param {Values} given
 * @param {Record<string, string>} options
 * @returns {Part<Values | null>}
 */
function figuresPart(label, given, options) {
  const parts = Object.entries(options).map(([name, text]) => ({ name, ...figurePart(text, given[name]) }));
  const row = h(
    "div",
    { className: "row" },
    parts.map(({ element }) => element),
  );
  const read = () => {
    const figures = withChanges(given, Object.fromEntries(parts.map((part) => [part.name, part.read()])));
    return Object.keys(figures).length > 0 ? figures : null;
  };
  return {
    element: h("details", { open: Object.keys(given).length > 0 }, h("summary", {}, label), row),
    read,
  };
}

/**
 * The text in the console's language. A translation is kept, and a text that had none changes in both.
 * @param {string} label
 * @param {unknown} value
 * @param {boolean} required
 * @returns {Part<unknown>}
 */
function wordingPart(label, value, required) {
  const given = /** @type {{ es?: string, en?: string }} */ (value ?? {});
  const shown = given[lang] || given.es || given.en || "";
  const isTranslated = given.es && given.en && given.es !== given.en;
  const { element, read } = textPart(label, shown, h("textarea", { rows: 2, required }));
  const wording = () => {
    if (read() === shown) return value ?? null;
    return isTranslated ? { ...given, [lang]: read() } : read() || null;
  };
  return { element, read: wording };
}

/**
 * A list for each entry of `if`, `all` and `unless`, and a blank one to add another.
 * @param {Record<string, string>} facts
 * @param {Values} values
 * @returns {Part<Values>}
 */
export function guardsPart(facts, values) {
  const guards = ["if", "all", "unless"].map((guard) => {
    const label = (/** @type {number} */ index) =>
      index === 0 ? `guard_${guard}` : guard === "all" ? "guard_and" : "guard_or";
    const given = /** @type {string[]} */ (values[guard] ?? []);
    return { guard, entries: [...given, ""].map((fact, index) => entryPart(t(label(index)), fact, facts)) };
  });
  const chosen = (/** @type {Part<string>[]} */ entries) => {
    const filled = entries.map(({ read }) => read()).filter(Boolean);
    return filled.length > 0 ? filled : null;
  };
  const open = guards.some(({ entries }) => entries.length > 1);
  const fields = h(
    "div",
    { className: "row" },
    guards.flatMap(({ entries }) => entries.map(({ element }) => element)),
  );
  return {
    element: h("details", { className: "guards", open }, h("summary", {}, t("guards")), fields),
    read: () => Object.fromEntries(guards.map(({ guard, entries }) => [guard, chosen(entries)])),
  };
}

/**
 * @param {string} label
 * @param {string} fact
 * @param {Record<string, string>} facts  Among them is every one that the row has.
 * @returns {Part<string>}
 */
function entryPart(label, fact, facts) {
  const list = select([["", ""], [TYPE_IT, t("guard_typed")], ...Object.entries(facts)], fact);
  const box = h("input", { type: "text", value: fact, placeholder: "@target.hp <= 0", size: 22 });
  list.onchange = () => {
    if (list.value !== TYPE_IT) return;
    list.replaceWith(box);
    box.focus();
  };
  return {
    element: labelled(label, list),
    read: () => (list.value === TYPE_IT ? box.value.trim() : list.value),
  };
}
