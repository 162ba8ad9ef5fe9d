/** dnd5e's items and their activities, after 5.3.3. Paths are under its `module/`. */

import { demand, strict } from "../../strict.mjs";
import { getProperty, merge } from "../core.mjs";
import { classes } from "../documents.mjs";

/** The values of a dnd5e weapon's `system.type.value` that make a ranged attack, and those that don't. */
const RANGED_WEAPONS = ["simpleR", "martialR", "siege"];
const OTHER_WEAPONS = ["simpleM", "martialM", "natural", "improv"];

/**
 * As in config.mjs, data/item/weapon.mjs and data/activity/attack-data.mjs, for an attack that sets no type of its
 * own. It goes by the weapon's type and not by the attack mode: a bow's mode is `twoHanded`.
 */
function actionTypeOf(item) {
  if (item.type === "spell") return "rsak";
  const type = getProperty(item, "system.type.value");
  demand([...RANGED_WEAPONS, ...OTHER_WEAPONS].includes(type), `a weapon of type ${type}`);
  return RANGED_WEAPONS.includes(type) ? "rwak" : "mwak";
}

/**
 * `_processDamagePart` in data/activity/base-activity.mjs. A spell gains dice for each step of the item's `scaling`
 * flag, and a weapon's first part gains the ability modifier, which is -1 here.
 */
function damageRolls(item) {
  const { formula, activities } = item._source.system;
  const parts = activities?.dnd5eactivity000.damage.parts ?? [{ custom: { formula }, types: [] }];
  const steps = getProperty(item, "flags.dnd5e.scaling") ?? 0;
  return parts.map(({ number, denomination, custom, types, scaling }, index) => ({
    parts: [
      custom?.formula ?? `${number + steps * (scaling?.number ?? 0)}d${denomination}`,
      ...(index === 0 && item.type !== "spell" ? ["@mod"] : []),
    ],
    data: { mod: -1 },
    options: { type: types[0], types },
  }));
}

/** An item's attack. */
export function activityOf(item) {
  return strict("Activity", {
    id: "dnd5eactivity000",
    uuid: `${item.uuid}.Activity.dnd5eactivity000`,
    item,
    actor: item.actor,
    actionType: actionTypeOf(item),
    getDamageConfig: () => ({ rolls: damageRolls(item) }),
  });
}

Object.defineProperty(classes.Item.prototype, "system", {
  get() {
    const activities = { get: (id) => (id === "dnd5eactivity000" ? activityOf(this) : undefined) };
    return { ...this._source.system, properties: new Set(this._source.system.properties), activities };
  },
});

classes.Item.prototype.clone = function (changes, { keepId }) {
  demand(keepId, "a clone with no id");
  return new classes.Item(merge(this.toObject(), changes), this.parent);
};
