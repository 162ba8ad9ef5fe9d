/** The numbers that a pack asks for, such as Agility or a save: on the sheet, or as Pifia remembers them. */

import { readNumber } from "./data.mjs";
import { recall } from "./memory.mjs";
import { setting } from "./settings.mjs";
import { addTo, isStored } from "./stored.mjs";
import { sheet } from "./systems/sheets.mjs";
import { notify, t } from "./text.mjs";

/** The pack's attributes, and the one that the `aim` query starts from. */
export function attributeNames() {
  return [...Object.keys(setting("pack").attributes), "aim"];
}

/** @param {string} name */
export function attributeLabel(name) {
  return setting("pack").attributes[name] ?? (["aim", "hp", "max_hp"].includes(name) ? t(name) : name);
}

/**
 * In the field that the GM has picked, or else where the system is known to show it.
 * @param {Actor} actor
 * @param {string} name
 */
export function onSheet(actor, name) {
  const own = sheet().attributes[name] ?? [];
  const picked = setting("fields")[name];
  const values = (picked ? [picked] : own).flatMap((path) => readNumber(actor.system, path) ?? []);
  return values.length ? { value: values.find(Boolean) ?? 0, isOwn: !picked || own.includes(picked) } : null;
}

/**
 * The sheet's side of a token's snapshot. `modifiers` says how much of each number Pifia's own icons account for.
 * @param {Actor} actor
 */
export function describeSheet(actor) {
  const [remembered, changes] = [recall(actor), actor.getFlag("pifia", "changes") ?? {}];
  const applied = appliedModifiers(actor);
  /** @type {Record<string, number>} */
  const attributes = {};
  /** @type {Record<string, number>} */
  const modifiers = applied.max_hp && !setting("fields").max_hp ? { max_hp: applied.max_hp } : {};
  for (const name of attributeNames()) {
    const shown = onSheet(actor, name);
    const value = shown?.value ?? remembered[name];
    if (typeof value === "number") attributes[name] = value + (changes[name] ?? 0);
    if (shown?.isOwn && applied[name]) modifiers[name] = applied[name];
  }
  return { attributes, modifiers, tags: [...sheet().tags(actor), ...(actor.getFlag("pifia", "tags") ?? [])] };
}

/** @param {Actor} actor */
function appliedModifiers(actor) {
  /** @type {Record<string, number>} */
  const totals = {};
  for (const icon of [...actor.effects.filter((effect) => !effect.disabled), ...actor.items]) {
    for (const [name, amount] of icon.flags.pifia?.applied ?? []) totals[name] = (totals[name] ?? 0) + amount;
  }
  return totals;
}

/**
 * Changes the field that the GM has picked, if the actor stores it. Otherwise the change is kept beside the sheet.
 * @param {Actor} actor
 * @param {string} name
 * @param {number} delta
 * @returns {Promise<string>} The field that was changed, or "" for none.
 */
export async function changeAttribute(actor, name, delta) {
  const path = setting("fields")[name] ?? "";
  if (isStored(actor, path)) {
    await addTo(actor, { [path]: delta });
    return path;
  }
  await noteChange(actor, name, delta);
  if (onSheet(actor, name))
    notify(t("kept_aside", { name: actor.name, field: attributeLabel(name), change: delta }));
  return "";
}

/**
 * An undo goes back to wherever the change went, even if the GM has picked another field since.
 * @param {Actor} actor
 * @param {string} name
 * @param {number} delta
 * @param {string} path  What `changeAttribute` returned.
 */
export async function restoreAttribute(actor, name, delta, path) {
  await (path ? addTo(actor, { [path]: delta }) : noteChange(actor, name, delta));
}

/**
 * @param {Actor} actor
 * @param {string} name
 * @param {number} delta
 */
function noteChange(actor, name, delta) {
  return actor.setFlag("pifia", "changes", {
    [name]: (actor.getFlag("pifia", "changes")?.[name] ?? 0) + delta,
  });
}
