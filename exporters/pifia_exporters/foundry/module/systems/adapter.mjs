/**
 * What Pifia needs from a game system. This file holds only the type.
 *
 * @import { Attack } from "../rolls.mjs"
 */

/**
 * @typedef {object} Adapter
 * @property {(message: ChatMessage) => "attack" | "damage" | null} kind  Which kind of roll a message holds.
 * @property {(message: ChatMessage) => Attack | null} attack  Reads any attack, even an ordinary one.
 * @property {(message: ChatMessage) => (string | undefined)[]} origin
 *   Ids that tie a damage roll to its attack, such as the actor's and the item's. Those that both have must be equal.
 * @property {(allowed: (damage: ChatMessage, victim: Actor) => boolean) => void} guard
 *   Stops the system from applying a damage roll that is not allowed.
 */

export {};
