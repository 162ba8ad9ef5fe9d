/** Building elements. Strings only ever become text nodes, so no name can become markup. */

/** @typedef {Node | string | number | false | null | undefined} Child */
/**
 * @typedef {Partial<Omit<HTMLInputElement, "innerHTML" | "outerHTML" | "style">>
 *   & Partial<Record<"selected" | "open", boolean> & Record<"href" | "scope", string> & Record<"rows", number>>
 * } Properties
 */

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Properties} [properties]
 * @param {(Child | Child[])[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function h(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  fill(element, ...children);
  return Object.assign(element, properties);
}

/**
 * @param {Element} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  const shown = children.flat().filter((child) => child || child === 0);
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Properties} [properties]
 */
export function button(label, onclick, properties = {}) {
  return h("button", { type: "button", onclick: () => void onclick(), ...properties }, label);
}

/**
 * @param {Iterable<readonly [value: string, label: string]>} options
 * @param {string | null} [chosen]
 */
export function select(options, chosen) {
  const items = Array.from(options, ([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  return h("select", {}, items);
}

/** @param {number | null} [value] */
export function numberInput(value) {
  return h("input", {
    type: "number",
    step: "1",
    min: "-1000000",
    max: "1000000",
    value: String(value ?? ""),
  });
}

/** @param {HTMLInputElement | HTMLSelectElement} input */
export function wholeNumber(input) {
  return input.value !== "" && Number.isInteger(Number(input.value)) ? Number(input.value) : null;
}

/**
 * @param {string} text
 * @param {HTMLElement} control
 */
export function labelled(text, control) {
  return h("label", { className: "field" }, h("span", {}, text), control);
}
