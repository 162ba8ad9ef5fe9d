/**
 * A token's values, movement, aim and support, in words.
 *
 * @import { Fighter, Table } from "./table.mjs"
 */

import { NOT_FOUND, Refusal } from "../../client/errors.mjs";
import { known } from "../bridge.mjs";
import { t } from "../words.mjs";
import { isFallen } from "./table.mjs";

/**
 * It leaves out what the token can't do, what the pack has no rule for, and what needs a place that is not set.
 * @param {Table} table
 * @param {Fighter} fighter
 * @param {Fighter} [target]
 */
export async function figures({ link, tracker }, fighter, target) {
  if (isFallen(fighter)) return [];
  const { name, state } = fighter;
  const cellOf = (/** @type {Fighter | undefined} */ token) => (tracker.board.on && token?.cell) || null;

  async function movement() {
    if (!state.can.move) return t("cannot_move", { name });
    const score = attribute(fighter, known.pack.board_attribute);
    if (score === null) return "";
    const { cells, cells_with_action } = await link.call("movement", { score });
    return t("movement", { cells, cells_with_action });
  }

  async function aim() {
    const [from, to, own] = [cellOf(fighter), cellOf(target), attribute(fighter, "aim")];
    if (!state.can.attack || !target || !from || !to || own === null) return "";
    const distance = Math.max(1, Math.abs(from.column - to.column), Math.abs(from.row - to.row));
    const target_score = attribute(target, known.pack.board_attribute);
    const figure = await link.call("aim", { aim: own, distance, target_score });
    return t("aim_at", { name: target.name, distance, aim: figure.aim });
  }

  async function support() {
    if (!cellOf(fighter)) return "";
    const standing = tracker.fighters.filter((other) => !isFallen(other));
    const tokens = standing.map(({ id, side, attributes, cell }) => ({
      id,
      side,
      attributes,
      x: cell?.column,
      y: cell?.row,
    }));
    return t("support", { bonus: (await link.call("support", { token: fighter.id, tokens })).bonus });
  }

  const explain = (/** @type {unknown} */ error) =>
    error instanceof Refusal && error.code !== NOT_FOUND ? error.reason : "";
  return (await Promise.all([movement, aim, support].map((figure) => figure().catch(explain)))).filter(
    Boolean,
  );
}

/**
 * The values that it has been given, such as its armour, with its modifiers in force.
 * @param {Fighter} fighter
 */
export function values(fighter) {
  const given = Object.entries(known.pack.attributes).filter(([name]) => name in fighter.attributes);
  const parts = given.map(([name, label]) => `${label}\u00a0${attribute(fighter, name)}`);
  return parts.length > 0 && `${fighter.name}: ${parts.join(" · ")}`;
}

/**
 * With its modifiers in force.
 * @param {Fighter} fighter
 * @param {string | null} name
 */
function attribute({ attributes, state }, name) {
  const base = attributes[name ?? ""];
  return base === undefined ? null : base + (state.modifiers[name ?? ""] ?? 0);
}
