/**
 * The dialogs that a form offers things in. One press both chooses and adds, so no choice is left half made.
 *
 * @import { Child } from "../../client/dom.mjs"
 * @import { Grammar } from "./view.mjs"
 */

import { button, h } from "../../client/dom.mjs";
import { modal } from "../shell.mjs";
import { t } from "../words.mjs";

/** @typedef {{ title?: string, folded?: boolean, items: [label: string, pick: () => void][] }} Group */

/**
 * @param {string} title
 * @param {Group[]} groups
 * @param {Child} [above]
 */
export function menu(title, groups, above) {
  const buttons = (/** @type {Group} */ { items }) =>
    h(
      "div",
      { className: "picks" },
      items.map(([label, pick]) =>
        button(label, () => {
          dialog.close();
          dialog.remove();
          pick();
        }),
      ),
    );
  const drawn = groups
    .filter(({ items }) => items.length > 0)
    .map((group) =>
      group.folded
        ? h("details", {}, h("summary", {}, group.title), buttons(group))
        : h("div", { className: "stack" }, group.title && h("h3", {}, group.title), buttons(group)),
    );
  const cancel = button(t("close"), () => dialog.close());
  const dialog = modal(title, above, drawn, h("div", { className: "row" }, cancel));
}

/**
 * Offers pieces of a formula, to take the place of what is there or to be worked into it.
 * @param {string} title
 * @param {Grammar["amounts"]} amounts
 * @param {string} old
 * @param {(formula: string) => void} use
 */
export function amountMenu(title, amounts, old, use) {
  const ways = [
    ["", t("amount_replaces", { old })],
    [`${old} + `, t("amount_adds")],
    [`${old} - `, t("amount_subtracts")],
  ].map(([before = "", label], index) => {
    const radio = h("input", { type: "radio", name: "way", checked: index === 0 });
    return { before, radio, label: h("label", { className: "check" }, radio, label) };
  });
  const reworks = (/** @type {unknown} */ piece) => String(piece).includes("{old}");
  const formula = (/** @type {string} */ piece) =>
    reworks(piece)
      ? piece.replace("{old}", () => old)
      : (ways.find(({ radio }) => radio.checked)?.before ?? "") + piece;
  const groups = amounts.map(({ title, folded, options }) => ({
    title,
    folded,
    items: options
      .filter(({ value }) => old || !reworks(value))
      .map(({ label, value }) => item(label, () => use(formula(String(value))))),
  }));
  const labels = ways.map(({ label }) => label);
  menu(title, groups, old && h("div", { className: "row", role: "radiogroup", ariaLabel: title }, labels));
}

/**
 * @param {string} label
 * @param {() => void} pick
 * @returns {Group["items"][number]}
 */
export function item(label, pick) {
  return [label, pick];
}
