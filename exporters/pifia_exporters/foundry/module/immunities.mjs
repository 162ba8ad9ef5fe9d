/**
 * Conditions that don't take, because the game system says that the creature is immune.
 *
 * @import { Effect } from "pifia/protocol"
 */

import { sheet } from "./systems/sheets.mjs";
import { actorOf } from "./tokens.mjs";

/**
 * @param {Effect} effect
 * @returns {effect is Extract<Effect, { kind: "condition" }> & { status: string }}
 */
export function meetsImmunity(effect) {
  const actor = actorOf(effect.token);
  return Boolean(
    effect.kind === "condition" &&
    effect.status &&
    actor &&
    sheet().conditions.isImmune(actor, effect.status),
  );
}
