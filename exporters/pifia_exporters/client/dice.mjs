/** @import { Roll } from "pifia/protocol" */

import { h } from "./dom.mjs";
import { rollName, spokenFormula } from "./rolls.mjs";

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
      `${rollName(roll.name, names)} `,
      roll.dice?.length ? `${spokenFormula(roll.formula)} ` : "",
      (roll.dice ?? []).map((face) => h("span", { className: "die" }, face)),
      h("b", {}, ` = ${roll.total}`),
    );
  return rolls.length > 0 && h("ul", { className: "dice" }, rolls.map(item));
}
