/**
 * What Pifia needs from a game system's actors. This file holds only the types.
 *
 * @import { Borne, Effect } from "pifia/protocol"
 */

/**
 * @typedef {object} Sheet  Its paths are under an actor's `system`.
 * @property {string} [pack]  The built-in pack that suits it.
 * @property {Record<string, string[]>} attributes
 *   Where it shows each of that pack's attributes. Of several paths, the first that isn't 0 counts.
 * @property {(actor: Actor) => string[]} tags  Such as the kind of creature.
 * @property {() => Record<string, string>} buffers
 *   What is lost before hit points are, in order: each one's name in a receipt, and its path beside theirs.
 * @property {Damage} [damage]
 * @property {Conditions} conditions
 * @property {Weapons} weapons
 * @property {(message: ChatMessage) => string[]} rollNames  The pack's names for a save or a check in chat.
 */
/** @typedef {NonNullable<Extract<Effect, { kind: "hp" }>["parts"]>} Parts */
/**
 * @typedef {object} Damage  The system's own way of hurting and healing.
 * @property {string} path  The hit points that it changes.
 * @property {(actor: Actor, parts: Parts, weapon: Item | null) => Promise<number>} foresee
 *   What the actor would take. It changes nothing.
 * @property {(victim: Victim, damage: Parts | number, weapon: Item | null) => Promise<boolean>} deal
 *   A bare number is never resisted, and heals if it is below 0. Returns false if it can't be used on this victim.
 * @property {object} [undoOptions]  For an update that must not count as a wound.
 */
/** @typedef {{ actor: Actor, token: TokenDocument | null }} Victim */
/**
 * @typedef {object} Conditions
 * @property {"ActiveEffect" | "Item"} document  What an icon is.
 * @property {(actor: Actor, borne: Borne, description: string) => Automation} automate
 * @property {(actor: Actor, status: string) => boolean} isImmune
 * @property {(actor: Actor, conditions: Borne[]) => Promise<unknown>} [settle]  Does what an icon alone can't.
 * @property {(conditionsOf: (actor: Actor | null) => Borne[]) => void} [watchRolls]  Runs in every user's browser.
 */
/**
 * @typedef {object} Automation  What the system does about one condition. The rest is left to a reminder.
 * @property {object} data  The icon's fields that bring it about.
 * @property {Record<string, number>} modifiers  How far it moves each number on the sheet.
 * @property {string[]} rolls  The kinds of roll whose advantage and disadvantage it sees to.
 */
/**
 * @typedef {object} Weapons
 * @property {(item: Item) => Promise<{ item: Item, hands?: number } | null>} drop  Says what left the hand, if any.
 * @property {(item: Item, hands?: number) => Promise<unknown>} pickUp
 * @property {(item: Item) => Promise<string | null>} [damageOf]  Where an attack's message doesn't tell.
 */

export {};
