/**
 * What a pf2e attack is made with.
 *
 * @import { Weapon } from "pifia/protocol"
 * @import { Pf2eActor, Pf2eItem } from "pifia/systems"
 * @import { Weapons } from "../sheet.mjs"
 */

import { read, readList, readNumber, readText } from "../../data.mjs";
import { setting } from "../../settings.mjs";
import { OWN_TYPES } from "./damage.mjs";

/**
 * @param {ChatMessage} attack
 * @returns {Weapon}
 */
export function weaponOf(attack) {
  const [thrown, magical] = ["item.isThrown", "item.isMagical"].map((path) => {
    const value = read(attack, path);
    return typeof value === "boolean" ? value : null;
  });
  const kind = readText(attack, "item.type") === "spell" ? "spell" : readText(attack, "item.system.group");
  return {
    thrown,
    magical,
    tags: [...(kind ? [kind] : []), ...readList(attack, "item.system.traits.value")],
  };
}

/** @type {Weapons} */
export const weapons = {
  async drop(used) {
    // A monster attacks with an entry of its own, which may stand for a weapon that it carries.
    const linked = read(used, "linkedWeapon");
    const item = linked instanceof Item ? linked : used;
    if (readText(item._source, "system.equipped.carryType") !== "held") return null;
    const hands = readNumber(item._source, "system.equipped.handsHeld") || 1;
    await /** @type {Pf2eActor} */ (item.actor).changeCarryType(item, { carryType: "dropped" });
    return { item, hands };
  },

  async pickUp(item, handsHeld = 1) {
    if (readText(item, "system.equipped.carryType") !== "dropped") return;
    await /** @type {Pf2eActor} */ (item.actor).changeCarryType(item, { carryType: "held", handsHeld });
  },

  async damageOf(item) {
    if (String(item.type) === "spell") {
      const damage = await /** @type {Pf2eItem} */ (item).getDamage({ skipDialog: true });
      return typedFormula(damage?.template.damage.roll.formula);
    }
    const actions = /** @type {Pf2eActor | null} */ (item.actor)?.system.actions ?? [];
    const strike = actions
      .flatMap((action) => [action, ...(action.altUsages ?? [])])
      .find((usage) => usage.item.id === item.id && read(usage.item, "isRanged") === read(item, "isRanged"));
    return typedFormula(await strike?.damage?.({ getFormula: true }));
  },
};

/**
 * Turns `(1d8 + 4) slashing + 1d6 fire`, which the system writes in the user's language, into the bridge's spelling.
 * Persistent damage is left out, because it is no part of the hit.
 * @param {unknown} spoken
 */
function typedFormula(spoken) {
  if (typeof spoken !== "string") return null;
  const names = Object.entries(Object(read(CONFIG, "PF2E.damageRollFlavors"))).flatMap(([type, key]) => {
    const damageType = game.i18n.localize(key);
    const persistent = game.i18n.format("PF2E.Damage.RollFlavor.persistent", { damageType });
    return [
      { words: persistent, type: null },
      { words: damageType, type: type === "bleed" ? null : type },
    ];
  });
  names.sort((a, b) => b.words.length - a.words.length);
  const instances = [];
  let terms = [];
  for (const term of spoken.replace(/\[.*?]/g, "").split(" + ")) {
    const name = names.find(({ words }) => term.endsWith(` ${words}`));
    terms.push(name ? term.slice(0, -name.words.length).trim() : term);
    if (name?.type) instances.push(`${terms.join(" + ")}[${packsName(name.type)}]`);
    if (name) terms = [];
  }
  return [...instances, ...terms].join(" + ") || null;
}

/** @param {string} type */
function packsName(type) {
  const known = setting("pack").damage_types ?? {};
  const other = [...OWN_TYPES].find(([name, own]) => own === type && name in known);
  return other && !(type in known) ? other[0] : type;
}
