/**
 * Game systems. To support another, write its adapter and list it here.
 *
 * @import { Adapter } from "./adapter.mjs"
 */

import { dnd5e } from "./dnd5e/messages.mjs";
import { pf2e } from "./pf2e/messages.mjs";
import { readPlainRoll } from "./plain.mjs";

/** @type {Record<string, Adapter>} */
const ADAPTERS = { dnd5e, pf2e };

export function adapter() {
  return ADAPTERS[game.system.id];
}

/** @param {ChatMessage} message */
export function readAttack(message) {
  return adapter()?.attack(message) ?? readPlainRoll(message);
}
