/** Reading what the GM types to change hit points. */

import { Refusal } from "../../client/errors.mjs";
import { known } from "../bridge.mjs";
import { Mistake } from "../failures.mjs";
import { t } from "../words.mjs";

/** A sign, an amount or dice, and perhaps a type of damage. */
const CHANGE = /^([-+]?)\s*(.+?)(?:\s+(\p{L}{2}[\p{L} ]*))?$/u;

/**
 * `-7` and `2d6` hurt, `-7 fire` names the type, `+5` heals, and `12` sets the hit points.
 * @param {string} text
 * @param {number} [shown]  The hit points that the box held, which the GM may have typed after, as in `22-7`.
 */
function readChange(text, shown) {
  const typed = text.replace(/[−–]/g, "-").replace(new RegExp(`^${shown}\\s*(?=[-+])`), "");
  const [, sign, amount = "", words] = CHANGE.exec(typed) ?? [];
  if (sign === "+") return { healing: amount };
  if (!sign && !words && /^\d+$/.test(amount) && shown !== undefined) return { to: Number(amount) };
  // With no sign, `15-3` could mean the damage or what is left.
  if (!sign && /^\d+\s*[-+]/.test(amount)) throw new Mistake(t("bad_hp"), "hp");
  const types = Object.entries(known.pack.damage_types);
  const [type = words] = types.find(([, label]) => label.toLowerCase() === words?.toLowerCase()) ?? [];
  return { damage: amount, type };
}

/**
 * @param {import("./table.mjs").Table} table
 * @param {string[]} targets
 * @param {string} text
 * @param {number} [shown]
 */
export async function changeHp(table, targets, text, shown) {
  try {
    await table.play("hp", { targets, ...readChange(text, shown) });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const isTheFormula = ["damage", "healing", "to"].includes(error.field ?? "");
    throw new Mistake(isTheFormula ? t("bad_hp") : error.reason, "hp");
  }
}
