/**
 * What a dnd5e attack is made with.
 *
 * @import { Dnd5eActivity } from "pifia/foundry"
 * @import { Weapon } from "pifia/protocol"
 */

import { read } from "../../data.mjs";

/**
 * @param {Dnd5eActivity | undefined} activity
 * @param {string | undefined} attackMode
 * @param {string | undefined} ammunitionId
 * @returns {Weapon}
 */
export function weaponOf(activity, attackMode, ammunitionId) {
  const properties = read(activity?.item, "system.properties");
  return {
    thrown: attackMode?.startsWith("thrown") ?? false,
    magical: properties instanceof Set ? properties.has("mgc") : null,
    damage: activity && ordinaryDamage(activity, attackMode, ammunitionId),
  };
}

/**
 * The formula before the system doubles its dice, without damage types.
 * @param {Dnd5eActivity} activity
 * @param {string | undefined} attackMode
 * @param {string | undefined} ammunitionId
 */
function ordinaryDamage(activity, attackMode, ammunitionId) {
  const ammunition = activity.item.actor?.items.get(ammunitionId ?? "");
  const { rolls } = activity.getDamageConfig({ attackMode, ammunition });
  const parts = rolls.map(({ parts, data }) =>
    Roll.replaceFormulaData(parts.join(" + "), data, { missing: "0" }),
  );
  return (
    parts
      .join(" + ")
      .replace(/\[.*?]/g, "")
      .replace(/\+\s*([+-])/g, "$1") || null
  );
}
