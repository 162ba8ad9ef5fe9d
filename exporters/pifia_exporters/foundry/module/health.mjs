/** An actor's hit points and other numbers, wherever its system keeps them. */

import { read, readNumber } from "./data.mjs";
import { setting } from "./settings.mjs";

/**
 * The field that the GM picked, or else the token's first bar. Temporary HP count, since they go first.
 * @param {Actor} actor
 * @param {TokenDocument | null} token
 */
export function health(actor, token) {
  const bar = token?.getBarAttribute("bar1");
  const path =
    setting("fields").hp || (bar && (bar.type === "bar" ? `${bar.attribute}.value` : bar.attribute));
  const current = readNumber(actor.system, path ?? "");
  if (!path || current === null) return null;
  const pool = path.endsWith(".value") ? path.slice(0, -".value".length) : null;
  const temp = (pool && readNumber(actor.system, `${pool}.temp`)) || 0;
  const max = readNumber(actor.system, setting("fields").max_hp || (pool ? `${pool}.max` : ""));
  return { path, pool, temp, value: current + temp, max: max !== null && max >= 0 ? max : null };
}

/**
 * Returns the change that really happened, and how much of a loss was temporary HP.
 * @param {Actor} actor
 * @param {TokenDocument | null} token
 * @param {number} delta
 * @param {number} tempToRestore  The part of a gain that goes back into temporary HP.
 */
export async function changeHealth(actor, token, delta, tempToRestore) {
  const before = health(actor, token);
  if (!before) return null;
  const { path, pool } = before;
  const room = before.max === null ? Infinity : Math.max(0, before.max - before.value + before.temp);
  const own = Math.min(delta - tempToRestore, room);
  if (tempToRestore) await actor.update({ [`system.${pool}.temp`]: before.temp + tempToRestore });
  if (own && typeof read(actor.system, path) === "string") await addTo(actor, path, own);
  else if (own) {
    const isBar = pool !== null && read(actor.system, `${pool}.max`) !== undefined;
    await actor.modifyTokenAttribute(isBar ? pool : path, own, true, isBar);
  }
  const after = health(actor, token) ?? before;
  return { change: after.value - before.value, tempLost: Math.max(0, before.temp - after.temp) };
}

/**
 * Changes the stored value, not the one that active effects have modified, and keeps text as text.
 * @param {Actor} actor
 * @param {string} path
 * @param {number} delta
 */
export async function addTo(actor, path, delta) {
  const stored = actor.toObject().system;
  const total = (readNumber(stored, path) ?? readNumber(actor.system, path) ?? 0) + delta;
  await actor.update({
    [`system.${path}`]: typeof read(actor.system, path) === "string" ? String(total) : total,
  });
}
