/**
 * Named fields. A field's name is the path of its parameter, so a refusal is shown beside it.
 *
 * @import { Properties } from "../../client/dom.mjs"
 */

import { h, labelled, numberInput, select } from "../../client/dom.mjs";
import { Mistake } from "../failures.mjs";
import { form, wordsIn } from "../shell.mjs";
import { t } from "../words.mjs";

/** @type {WeakSet<HTMLFormElement>} Those that await the bridge's reply. */
const busy = new WeakSet();

/**
 * A form that leaves the checking to us, so that its errors are in the console's language. A second Enter does
 * nothing until the first has been answered.
 * @type {typeof form}
 */
export function checkedForm(className, submit, ...children) {
  const submitOnce = async (/** @type {HTMLFormElement} */ element) => {
    if (busy.has(element)) return;
    busy.add(element);
    try {
      await submit(element);
    } finally {
      busy.delete(element);
    }
  };
  return Object.assign(form(className, submitOnce, ...children), { noValidate: true });
}

/**
 * @param {string} label
 * @param {string} name
 * @param {string | null} [value]
 * @param {Properties} [properties]
 */
export function textField(label, name, value, properties) {
  const input = h("input", { type: "text", name, value: value ?? "", autocomplete: "off", ...properties });
  return h("div", {}, labelled(label, input));
}

/**
 * @param {string} label
 * @param {string} name
 * @param {number | null} [value]
 * @param {{ min?: string, max?: string }} [limits]
 */
export function numberField(label, name, value, limits) {
  const input = numberInput(value);
  Object.assign(input, { name }, limits);
  return h("div", {}, labelled(label, input));
}

/**
 * @param {string} label
 * @param {string} name
 * @param {Iterable<readonly [value: string, label: string]>} options
 * @param {string | null} [chosen]
 * @param {(value: string) => unknown} [onchange]
 */
export function listField(label, name, options, chosen, onchange) {
  const list = Object.assign(select(options, chosen), { name });
  list.onchange = ({ currentTarget }) => onchange?.(/** @type {HTMLSelectElement} */ (currentTarget).value);
  return h("div", {}, labelled(label, list));
}

/**
 * @param {Element} place
 * @param {string} name
 */
export function fieldIn(place, name) {
  return /** @type {HTMLInputElement} */ (place.querySelector(`[name="${CSS.escape(name)}"]`));
}

/**
 * @param {Element} place
 * @param {string} name
 */
export const textIn = (place, name) => fieldIn(place, name).value.trim();

/**
 * Null for an empty field. A fraction or a word is a mistake, and is never taken for an empty field.
 * @param {Element} place
 * @param {string} name
 */
export function numberIn(place, name) {
  const { value, validity, min, max } = fieldIn(place, name);
  if (validity.badInput || validity.stepMismatch) throw new Mistake(t("needs_whole_number"), name);
  if (validity.rangeUnderflow) throw new Mistake(t("needs_at_least", { min }), name);
  if (validity.rangeOverflow) throw new Mistake(t("needs_at_most", { max }), name);
  return value === "" ? null : Number(value);
}

/**
 * @param {Element} place
 * @param {string} name
 */
export function neededNumberIn(place, name) {
  const number = numberIn(place, name);
  if (number === null) throw new Mistake(t("needs_whole_number"), name);
  return number;
}

/**
 * @param {Element} place
 * @param {string} name
 */
export const tagsIn = (place, name) => wordsIn(fieldIn(place, name));
