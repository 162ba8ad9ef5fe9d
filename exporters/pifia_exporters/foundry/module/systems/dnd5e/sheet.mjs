/**
 * dnd5e's actors.
 *
 * @import { Dnd5eActor } from "pifia/systems"
 * @import { Parts, Sheet } from "../sheet.mjs"
 */

import { read, readList, readText } from "../../data.mjs";
import { coreSheet } from "../core.mjs";
import { ABILITIES, conditions } from "./conditions.mjs";
import { isDamageType } from "./weapons.mjs";

/** @type {Sheet} */
export const dnd5eSheet = {
  ...coreSheet,
  pack: "d20",
  conditions,

  attributes: {
    ...Object.fromEntries(ABILITIES.map((id) => [`${id}_save`, [`abilities.${id}.save.value`]])),
    ac: ["attributes.ac.value"],
    // A monster has no level, unless it has a class.
    level: ["details.level", "details.cr"],
  },

  tags: (actor) => ["value", "subtype"].flatMap((key) => readText(actor.system, `details.type.${key}`) || []),

  damage: {
    path: "attributes.hp.value",
    async foresee(actor, parts, weapon) {
      // It is false if another module forbids the damage.
      const damages = /** @type {Dnd5eActor} */ (actor).calculateDamage(describe(parts, weapon), {}) || [];
      return Math.trunc(damages.reduce((sum, { value }) => sum + value, 0));
    },
    async deal({ actor }, damage, weapon) {
      const damages = typeof damage === "number" ? damage : describe(damage, weapon);
      await /** @type {Dnd5eActor} */ (actor).applyDamage(damages, {});
      return true;
    },
    undoOptions: { dnd5e: { concentrationCheck: false } },
  },

  rollNames(message) {
    const type = readText(message, "flags.dnd5e.roll.type") ?? String(message.type);
    const ability = readText(message, "flags.dnd5e.roll.ability") ?? readText(message, "system.ability");
    if (type === "save") return [`${ability}_save`];
    return ["ability", "check", "skill", "tool"].includes(type) ? ["ability_check"] : [];
  },
};

/**
 * The weapon's physical properties are what lets a magical or silvered one past a resistance.
 * @param {Parts} parts
 * @param {Item | null} weapon
 */
function describe(parts, weapon) {
  const physical = readList(weapon, "system.properties").filter((property) =>
    read(CONFIG, `DND5E.itemProperties.${property}.isPhysical`),
  );
  return parts.map(({ amount, type }) => ({
    value: amount,
    type: isDamageType(type) ? type : undefined,
    properties: new Set(physical),
  }));
}
