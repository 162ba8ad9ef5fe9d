/**
 * Game systems. An adapter only reads chat messages; to support another system, add one here.
 *
 * @import { Attack } from "../rolls.mjs"
 */

import { dnd5e } from "./dnd5e.mjs";
import { pf2e } from "./pf2e.mjs";
import { readPlainRoll } from "./plain.mjs";

/**
 * @typedef {object} Adapter
 * @property {(message: ChatMessage) => Attack | null} attack  Any attack, even an ordinary one.
 * @property {(message: ChatMessage) => "attack" | "damage" | null} kind
 * @property {(message: ChatMessage) => (string | undefined)[]} marks
 *   What ties a damage roll to its attack: those that both have must be equal.
 * @property {(allowed: (damage: ChatMessage, victim: Actor) => boolean) => void} guard
 *   Stops the system from applying a damage roll that is not allowed.
 */

/** @type {Record<string, Adapter>} */
const ADAPTERS = { dnd5e, pf2e };

export function adapter() {
  return ADAPTERS[game.system.id];
}

/** @param {ChatMessage} message */
export function readAttack(message) {
  return adapter()?.attack(message) ?? readPlainRoll(message);
}
