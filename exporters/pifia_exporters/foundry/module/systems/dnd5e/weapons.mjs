/**
 * What a dnd5e attack is made with.
 *
 * @import { Dnd5eActivity } from "pifia/foundry"
 * @import { Weapon } from "pifia/protocol"
 * @import { Dnd5eItem } from "pifia/systems"
 */

import { read, readList, readNumber, readText } from "../../data.mjs";

/**
 * @param {Dnd5eActivity | undefined} activity
 * @param {string | undefined} attackMode
 * @param {string | undefined} ammunitionId
 * @param {ChatMessage} card  The card of the item's use, which knows how far a spell was upcast.
 * @returns {Weapon}
 */
export function weaponOf(activity, attackMode, ammunitionId, card) {
  const thrown = attackMode?.startsWith("thrown") ?? false;
  if (!activity) return { thrown };
  const properties = readList(activity.item, "system.properties");
  const kinds = ["value", "baseItem"].flatMap((key) => readText(activity.item, `system.type.${key}`) || []);
  const isSpell = String(activity.item.type) === "spell" || activity.actionType.endsWith("sak");
  return {
    thrown,
    magical: properties.includes("mgc"),
    tags: [...(isSpell ? ["spell"] : []), ...kinds, ...properties],
    damage: ordinaryDamage(asCast(activity, card), attackMode, ammunitionId),
  };
}

/**
 * @param {string | null | undefined} type
 * @returns {type is string}
 */
export function isDamageType(type) {
  return Boolean(type && read(CONFIG, `DND5E.damageTypes.${type}`));
}

/**
 * The activity at the level that it was used at. The system makes the same copy when the card's Damage is pressed.
 * @param {Dnd5eActivity} activity
 * @param {ChatMessage} card
 */
function asCast(activity, card) {
  const scaling = readNumber(card, "system.scaling") ?? readNumber(card, "flags.dnd5e.scaling");
  if (!scaling) return activity;
  const item = /** @type {Dnd5eItem} */ (/** @type {object} */ (activity.item));
  return (
    item.clone({ "flags.dnd5e.scaling": scaling }, { keepId: true }).system.activities.get(activity.id) ??
    activity
  );
}

/**
 * The formula before the system doubles its dice, as in `1d8 + 3[slashing] + 1d6[fire]`.
 * @param {Dnd5eActivity} activity
 * @param {string | undefined} attackMode
 * @param {string | undefined} ammunitionId
 */
function ordinaryDamage(activity, attackMode, ammunitionId) {
  const ammunition = activity.item.actor?.items.get(ammunitionId ?? "");
  /** @type {Map<string, string[]>} */
  const byType = new Map();
  for (const { parts, data, options } of activity.getDamageConfig({ attackMode, ammunition }).rolls) {
    for (const part of parts) {
      const formula = Roll.replaceFormulaData(String(part), data, { missing: "0" });
      // A bonus such as `1d6[fire]` has a type of its own. Other words in brackets are only labels.
      const own = /^[^[]*\[(\w+)]\s*$/.exec(formula)?.[1];
      const type = [options.type, own].findLast(isDamageType) ?? "";
      byType.set(type, [...(byType.get(type) ?? []), formula.replace(/\[.*?]/g, "")]);
    }
  }
  // A bracket types all that stands before it, so what has no type goes last.
  const typed = [...byType].flatMap(([type, terms]) => (type ? `${terms.join(" + ")}[${type}]` : []));
  return [...typed, ...(byType.get("") ?? [])].join(" + ").replace(/\+\s*([+-])/g, "$1") || null;
}
