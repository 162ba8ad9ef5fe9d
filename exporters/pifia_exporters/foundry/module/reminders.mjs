/**
 * What a condition does to rolls, in a few words.
 *
 * @import { Borne } from "pifia/protocol"
 * @import { Automation } from "./systems/sheet.mjs"
 */

import { attributeLabel } from "./attributes.mjs";
import { setting } from "./settings.mjs";
import { t } from "./text.mjs";

/**
 * A condition's name, with whatever the table has to remember because the game system won't.
 * @param {Borne} borne
 * @param {Automation} automatic
 */
export function withReminder(borne, automatic) {
  const modifiers = Object.entries(borne.modifiers ?? {})
    .filter(([name, amount]) => amount && !(name in automatic.modifiers))
    .map(([name, amount]) => `${attributeLabel(name)} ${amount > 0 ? "+" : ""}${amount}`);
  const modes = /** @type {const} */ (["advantage", "disadvantage"]).flatMap((mode) => {
    const rolls = (borne[mode] ?? []).filter((name) => !automatic.rolls.includes(name));
    return rolls.length ? t(`${mode}_on`, { rolls: rolls.map(rollLabel).join(", ") }) : [];
  });
  const reminder = [...modifiers, ...modes].join("; ");
  return reminder ? `${borne.text} (${reminder})` : borne.text;
}

/** @param {string} name */
function rollLabel(name) {
  return setting("pack").roll_kinds?.[name] ?? name;
}

/** The units that time is shown and entered in, largest first, with their seconds. */
export const TIME_UNITS = /** @type {const} */ ([
  ["days", 86_400],
  ["hours", 3600],
  ["minutes", 60],
]);

/**
 * What fits in a token's corner, such as `×2·3` for a value of 2 and three turns, or `5h`.
 * @param {Borne} borne
 */
export function badge({ value, turns, seconds }) {
  const [unit, size] = TIME_UNITS.find(([, size]) => (seconds ?? 0) >= size) ?? TIME_UNITS[2];
  const time = seconds ? t(`${unit}_short`, { count: Math.max(1, Math.floor(seconds / size)) }) : null;
  return [value ? `×${value}` : null, turns ?? time].filter((part) => part !== null).join("·");
}
