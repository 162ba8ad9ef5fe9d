/** How dnd5e and pf2e differ from core, as far as the module can tell. */

import { demand, strict } from "../strict.mjs";
import { fire, getProperty, Hooks, mode } from "./core.mjs";
import { classes, fromUuidSync } from "./documents.mjs";
import { controlled } from "./screen.mjs";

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

function dnd5e() {
  Object.assign(classes.Actor.prototype, {
    modifyTokenAttribute(path, value, isDelta) {
      demand(path === "attributes.hp" && isDelta, "anything but a change to HP");
      return this.applyDamage(-value, {});
    },
    async applyDamage(amount, options) {
      const { value, temp, max } = this.system.attributes.hp;
      const absorbed = amount > 0 ? Math.min(temp, amount) : 0;
      const hp = { temp: temp - absorbed, value: Math.max(0, Math.min(max, value - amount + absorbed)) };
      if (fire("dnd5e.preApplyDamage", this, amount, {}, options))
        await this.update({ system: { attributes: { hp } } });
    },
  });
  classes.ChatMessage.prototype.getAssociatedActivity = function () {
    const uuid = getProperty(this, "flags.dnd5e.item.uuid") ?? getProperty(this, "system.item.uuid");
    const item = uuid && fromUuidSync(uuid);
    if (!item) return undefined;
    item.system.properties = new Set(item.system.properties);
    return strict("Activity", {
      uuid: `${uuid}.Activity.dnd5eactivity000`,
      item,
      actionType: actionTypeOf(item),
      getDamageConfig: () => ({ rolls: [{ parts: [item.system.formula, "@mod"], data: { mod: -1 } }] }),
    });
  };
}

function pf2e() {
  classes.Actor.prototype.modifyTokenAttribute = () => demand(false, "pf2e would post this damage in public");
  classes.ActiveEffect.allows = (data) => data.statuses.includes("dead");
  Object.defineProperty(classes.ChatMessage.prototype, "item", {
    get() {
      const uuid = getProperty(this, "flags.pf2e.origin.uuid");
      return uuid ? fromUuidSync(uuid) : null;
    },
  });
  Object.assign(classes.Item.prototype, { isRanged: true, isThrown: false, isMagical: false });
  Hooks.on("renderChatMessageHTML", (message, element) => {
    element.querySelector(".damage-application button")?.addEventListener("click", () => {
      for (const { actor } of controlled) {
        actor.update({
          "system.attributes.hp.value": actor.system.attributes.hp.value - message.rolls[0].total,
        });
      }
    });
  });
}

({ dnd5e, pf2e })[mode.system]?.();
