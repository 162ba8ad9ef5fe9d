/**
 * What Pifia needs to read a game system's messages. This file holds only the types.
 *
 * @import { Attack } from "../rolls.mjs"
 */

/**
 * @typedef {object} Origin  What ties a damage roll, or a reroll, to its attack.
 * @property {string | undefined} source  The UUID of the weapon or activity. A roll with none belongs to no attack.
 * @property {string} [card]  The id of the message from whose button it was rolled.
 */

/** @typedef {(damage: ChatMessage, victim: Actor) => boolean} IsAllowed  Tells the user when it says no. */

/**
 * @typedef {object} Adapter
 * @property {(message: ChatMessage) => "attack" | "damage" | null} kind  Which kind of roll a message holds.
 * @property {(message: ChatMessage) => Attack | null} attack  Reads any attack, even an ordinary one.
 * @property {(message: ChatMessage) => Origin} origin
 * @property {(message: ChatMessage) => boolean} isCritical  By the system's own rules, for an attack or its damage.
 * @property {(message: ChatMessage) => boolean} [isReroll]  Whether it replaces an attack that was just deleted.
 * @property {(allowed: IsAllowed) => void} guard  Stops the system from applying a damage roll that is not allowed.
 */

export {};
