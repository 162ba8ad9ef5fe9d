/** @import { Roll } from "pifia/protocol" */

import { h } from "./dom.mjs";

/**
 * Each roll with every die that it threw.
 * @param {Roll[]} rolls
 * @param {Record<string, string>} names
 */
export function diceList(rolls, names) {
  const item = (/** @type {Roll} */ roll) =>
    h(
      "li",
      {},
      `${names[roll.name] ?? roll.name} `,
      roll.dice?.length ? `${roll.formula} ` : "",
      (roll.dice ?? []).map((face) => h("span", { className: "die" }, face)),
      h("b", {}, ` = ${roll.total}`),
    );
  return rolls.length > 0 && h("ul", { className: "dice" }, rolls.map(item));
}
