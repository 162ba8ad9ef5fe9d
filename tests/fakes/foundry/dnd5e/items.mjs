/** dnd5e's items and their activities. */

import { demand, strict } from "../../strict.mjs";
import { getProperty } from "../core.mjs";

/** The values of a dnd5e weapon's `system.type.value` that make a ranged attack, and those that don't. */
const RANGED_WEAPONS = ["simpleR", "martialR", "siege"];
const OTHER_WEAPONS = ["simpleM", "martialM", "natural", "improv"];

/**
 * As in dnd5e 5.3.3 (config.mjs, data/item/weapon.mjs, data/activity/attack-data.mjs) for an attack that sets no
 * type of its own. It goes by the weapon's type and not by the attack mode: a bow's mode is `twoHanded`.
 */
function actionTypeOf(weapon) {
  const type = getProperty(weapon, "system.type.value");
  demand([...RANGED_WEAPONS, ...OTHER_WEAPONS].includes(type), `a weapon of type ${type}`);
  return RANGED_WEAPONS.includes(type) ? "rwak" : "mwak";
}

/** An item's attack. */
export function activityOf(item) {
  item.system.properties = new Set(item.system.properties);
  return strict("Activity", {
    uuid: `${item.uuid}.Activity.dnd5eactivity000`,
    item,
    actionType: actionTypeOf(item),
    getDamageConfig: () => ({ rolls: [{ parts: [item.system.formula, "@mod"], data: { mod: -1 } }] }),
  });
}
