/**
 * Damage in pf2e, through its immunities, weaknesses and resistances.
 *
 * @import { Pf2eActor, Pf2eDamageRollClass, Pf2eGame, Pf2eItem } from "pifia/systems"
 * @import { Damage, Parts } from "../sheet.mjs"
 */

import { read, readList, readText } from "../../data.mjs";

/** pf2e's names for the d20 pack's types of damage, where they differ. */
export const OWN_TYPES = new Map([
  ["lightning", "electricity"],
  ["necrotic", "void"],
  ["psychic", "mental"],
  ["thunder", "sonic"],
]);

/** A roll option that marks Pifia's damage. */
const OURS = "origin:pifia";

/** @type {Damage} */
export const damage = {
  path: "attributes.hp.value",

  // The system has no way to ask without dealing it, so this puts its own tests together in its own order.
  async foresee(victim, parts, weapon) {
    const actor = /** @type {Pf2eActor} */ (victim);
    const { immunities, weaknesses, resistances } = actor.system.attributes;
    const amounts = (await rollOf(parts)).instances.map(({ type, total, formalDescription }) => {
      if (!(/** @type {Pf2eGame} */ (game).pf2e.settings.iwr)) return total;
      const facts = new Set([...formalDescription, ...optionsOf(weapon)]);
      const applies = (/** @type {{ test(facts: Set<string>): boolean }} */ entry) => entry.test(facts);
      if (!actor.isAffectedBy(type) || immunities.some(applies)) return 0;
      const weakness = Math.max(0, ...weaknesses.filter(applies).map(({ value }) => value));
      const resistance = Math.max(
        0,
        ...resistances.filter(applies).map((entry) => entry.getDoubledValue(facts)),
      );
      return Math.max(0, total + weakness - resistance);
    });
    return Math.max(0, amounts.reduce((sum, amount) => sum + amount, 0) - actor.hardness);
  },

  async deal({ actor, token }, amount, weapon) {
    if (!token) return false;
    const final = typeof amount === "number";
    const dealt = {
      damage: final ? amount : await rollOf(amount),
      token,
      final,
      rollOptions: optionsOf(weapon),
    };
    // The system would post this even for a hidden roll, with a second button to take it back.
    const hook = Hooks.on("preCreateChatMessage", (message) => !isOurs(message));
    try {
      await /** @type {Pf2eActor} */ (actor).applyDamage(dealt);
    } finally {
      Hooks.off("preCreateChatMessage", hook);
    }
    return true;
  },
};

/** @param {ChatMessage} message */
function isOurs(message) {
  return ["flags.pf2e", "system"].some((place) =>
    readList(message, `${place}.context.options`).includes(OURS),
  );
}

/**
 * A roll of fixed amounts, with one instance for each type, since a resistance counts once for each instance.
 * @param {Parts} parts
 */
function rollOf(parts) {
  /** @type {Map<string, number>} */
  const amounts = new Map();
  for (const part of parts) {
    const name = OWN_TYPES.get(part.type ?? "") ?? part.type;
    const type = name && read(CONFIG, `PF2E.damageTypes.${name}`) ? name : "untyped";
    amounts.set(type, (amounts.get(type) ?? 0) + part.amount);
  }
  const found = /** @type {unknown} */ (CONFIG.Dice.rolls.find(({ name }) => name === "DamageRoll"));
  const DamageRoll = /** @type {Pf2eDamageRollClass} */ (found);
  const formula = Array.from(amounts, ([type, amount]) => `${amount}[${type}]`).join(",");
  // Bleed is always persistent, and would otherwise become a condition instead of hurting.
  return new DamageRoll(formula, {}, { evaluatePersistent: true }).evaluate();
}

/**
 * What a resistance's exceptions look at, such as a weapon being magical or silver.
 * @param {Item | null} weapon
 */
function optionsOf(weapon) {
  const material = readText(weapon, "system.material.type");
  const own = weapon ? /** @type {Pf2eItem} */ (weapon).getRollOptions("item") : [];
  return new Set([OURS, ...own, ...(material ? [`damage:material:${material}`] : [])]);
}
