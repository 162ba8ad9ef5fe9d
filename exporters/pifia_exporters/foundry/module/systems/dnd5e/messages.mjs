/**
 * dnd5e keeps a message's details in `flags.dnd5e` up to 5.x, and in `system` from 6. With Midi-QOL an attack has
 * no message of its own, and `midi.mjs` notes the same details on the activity's card.
 *
 * @import { AttackNote, Dnd5eMessage } from "pifia/foundry"
 * @import { Adapter } from "../adapter.mjs"
 */

import { read, readText } from "../../data.mjs";
import { fighterOf } from "../../fighters.mjs";
import { naturalD20 } from "../dice.mjs";
import { guard } from "./guard.mjs";
import { weaponOf } from "./weapons.mjs";

/** @type {Adapter} */
export const dnd5e = {
  kind(message) {
    if (message.flags.pifia?.attack) return "attack";
    // Midi-QOL posts a copy of a GM's hidden attack, and its card is what counts.
    if (read(message, "flags.midi-qol.gmHide")) return null;
    const type = readText(message, "flags.dnd5e.roll.type") ?? String(message.type);
    return type === "attack" || type === "damage" ? type : null;
  },

  origin: (message) => ({
    source: activityOf(message)?.uuid,
    card: detail(message, "originatingMessage", "origin"),
  }),

  isCritical: (message) => read(message.rolls[0], "isCritical") === true,

  attack(message) {
    if (this.kind(message) !== "attack") return null;
    const { natural, outcome, targets, ...use } = message.flags.pifia?.attack ?? noteOf(message);
    const activity = activityOf(message);
    const card = game.messages.get(this.origin(message).card ?? "") ?? message;
    const mode = use.mode ?? undefined;
    const thrown = mode?.startsWith("thrown") ?? false;
    // An action type is `mwak`, `rwak`, `msak` or `rsak`: a melee or ranged, weapon or spell attack.
    const ranged = thrown || mode === "ranged" || activity?.actionType.startsWith("r");
    return {
      roll: { attack: ranged ? "ranged" : "melee", outcome, natural },
      targets: targets.flatMap((uuid) => fighterOf(uuid) ?? []),
      item: activity?.item,
      weapon: weaponOf(activity, mode, use.ammunition ?? undefined, card),
    };
  },

  guard,
};

/**
 * @param {ChatMessage} message
 * @returns {AttackNote}
 */
function noteOf(message) {
  const [roll] = message.rolls;
  const targets = read(message, "flags.dnd5e.targets") ?? read(message, "system.targets");
  return {
    natural: naturalD20(roll) ?? null,
    outcome: read(roll, "isCritical") ? "critical" : read(roll, "isFumble") ? "fumble" : null,
    mode: detail(message, "roll.attackMode", "mode") ?? null,
    ammunition: detail(message, "roll.ammunition", "ammunition") ?? null,
    targets: (Array.isArray(targets) ? targets : []).flatMap(
      (/** @type {object} */ target) =>
        readText(target, "token") ?? readText(target, "uuid") ?? readText(target, "actor") ?? [],
    ),
  };
}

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
