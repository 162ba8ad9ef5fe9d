/**
 * dnd5e keeps a message's details in `flags.dnd5e` up to 5.x, and in `system` from 6.
 *
 * @import { Dnd5eMessage } from "pifia/foundry"
 * @import { Adapter } from "../adapter.mjs"
 */

import { read, readText } from "../../data.mjs";
import { tokenOf } from "../../tokens.mjs";
import { weaponOf } from "./weapons.mjs";

/** @type {Adapter} */
export const dnd5e = {
  kind(message) {
    const type = readText(message, "flags.dnd5e.roll.type") ?? String(message.type);
    return type === "attack" || type === "damage" ? type : null;
  },

  origin: (message) => [
    readText(message, "speaker.actor"),
    activityOf(message)?.uuid,
    detail(message, "originatingMessage", "origin"),
  ],

  attack(message) {
    if (this.kind(message) !== "attack") return null;
    const activity = activityOf(message);
    const mode = detail(message, "roll.attackMode", "mode");
    const thrown = mode?.startsWith("thrown") ?? false;
    // An action type is `mwak`, `rwak`, `msak` or `rsak`: a melee or ranged, weapon or spell attack.
    const ranged = thrown || mode === "ranged" || activity?.actionType.startsWith("r");
    const [critical, fumble] = ["isCritical", "isFumble"].map((flag) => read(message.rolls[0], flag));
    const targets = read(message, "flags.dnd5e.targets") ?? read(message, "system.targets");
    return {
      roll: {
        attack: ranged ? "ranged" : "melee",
        outcome: critical ? "critical" : fumble ? "fumble" : null,
      },
      targets: (Array.isArray(targets) ? targets : []).flatMap(
        (/** @type {object} */ target) =>
          tokenOf(readText(target, "token") ?? readText(target, "uuid") ?? readText(target, "actor")) ?? [],
      ),
      item: activity?.item,
      weapon: weaponOf(activity, mode, detail(message, "roll.ammunition", "ammunition")),
    };
  },

  guard(allowed) {
    Hooks.on("dnd5e.preApplyDamage", (actor, amount, _updates, { originatingMessage }) => {
      return !originatingMessage || amount <= 0 || allowed(originatingMessage, actor);
    });
  },
};

/**
 * @param {ChatMessage} message
 * @param {string} flag  Its name up to 5.x.
 * @param {string} field  Its name from 6.
 */
function detail(message, flag, field) {
  const value = read(message, `flags.dnd5e.${flag}`) ?? read(message, `system.${field}`);
  return typeof value === "string"
    ? value
    : value instanceof ChatMessage
      ? (value.id ?? undefined)
      : undefined;
}

/** @param {ChatMessage} message */
function activityOf(message) {
  return /** @type {Dnd5eMessage} */ (message).getAssociatedActivity?.();
}
