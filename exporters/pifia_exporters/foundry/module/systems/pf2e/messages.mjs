/**
 * pf2e describes a roll in `flags.pf2e.context` or `system.context`.
 *
 * @import { Adapter } from "../adapter.mjs"
 */

import { read, readNumber, readText } from "../../data.mjs";
import { fighterOf } from "../../fighters.mjs";
import { setting } from "../../settings.mjs";
import { naturalD20 } from "../dice.mjs";
import { guard } from "./guard.mjs";
import { weaponOf } from "./weapons.mjs";

/**
 * @param {ChatMessage} message
 * @param {string} path
 */
function context(message, path) {
  return readText(message, `flags.pf2e.context.${path}`) ?? readText(message, `system.context.${path}`);
}

/** @param {ChatMessage} message */
function itemOf(message) {
  const item = read(message, "item");
  return item instanceof Item ? item : null;
}

/** @type {Adapter} */
export const pf2e = {
  kind(message) {
    const type = context(message, "type");
    return type?.endsWith("attack-roll") ? "attack" : type === "damage-roll" ? "damage" : null;
  },

  origin: (message) => ({ source: readText(message, "flags.pf2e.origin.uuid") ?? itemOf(message)?.uuid }),

  isCritical: (message) => context(message, "outcome") === "criticalSuccess",

  isReroll: (message) =>
    Boolean(read(message, "flags.pf2e.context.isReroll") ?? read(message, "system.context.isReroll")),

  attack(message) {
    if (this.kind(message) !== "attack") return null;
    const [item, natural] = [itemOf(message), naturalOf(message)];
    const target = fighterOf(context(message, "target.token") ?? context(message, "target.actor"));
    return {
      roll: {
        attack: read(item, "isRanged") ? "ranged" : "melee",
        outcome: outcomeOf(natural, context(message, "outcome")),
        natural,
      },
      targets: target ? [target] : [],
      item,
      weapon: weaponOf(message),
    };
  },

  guard,
};

/**
 * It is read from the roll, because a reroll's context still tells of the first die. A roll that a feat has
 * replaced with a number has no die, and has that number in place of `1d20`.
 * @param {ChatMessage} message
 */
function naturalOf({ rolls: [roll] }) {
  return naturalD20(roll) ?? readNumber(roll, "options.dice");
}

/**
 * Like pf2e's own decks, this goes by the die unless the GM has picked degrees of success.
 * @param {number | null} natural
 * @param {string | undefined} degree  An attack with no target has none.
 */
function outcomeOf(natural, degree) {
  if (degree && (setting("degrees") || natural === null)) {
    return degree === "criticalSuccess" ? "critical" : degree === "criticalFailure" ? "fumble" : null;
  }
  return natural === 20 ? "critical" : natural === 1 ? "fumble" : null;
}
