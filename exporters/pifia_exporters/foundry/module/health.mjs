/** An actor's hit points and other numbers, wherever its system keeps them. */

import { read, readNumber } from "./data.mjs";
import { setting } from "./settings.mjs";

/**
 * The field that the GM picked, or else the token's first bar. Temporary HP count, since they go first.
 * @param {Actor} actor
 * @param {TokenDocument | null} token
 */
export function health(actor, token) {
  const bar = (token ?? actor.prototypeToken).getBarAttribute("bar1");
  const path =
    setting("fields").hp || (bar && (bar.type === "bar" ? `${bar.attribute}.value` : bar.attribute));
  const current = readNumber(actor.system, path ?? "");
  if (!path || current === null) return null;
  const pool = path.endsWith(".value") ? path.slice(0, -".value".length) : null;
  const temp = (pool && readNumber(actor.system, `${pool}.temp`)) || 0;
  const limits = [setting("fields").max_hp ?? "", `${pool}.effectiveMax`, `${pool}.max`];
  const max = limits.map((limit) => readNumber(actor.system, limit)).find((limit) => limit !== null) ?? null;
  return { path, pool, temp, value: current + temp, max: max !== null && max >= 0 ? max : null };
}

/**
 * Returns the change that really happened, and what an undo needs to know of it.
 * @param {Actor} actor
 * @param {TokenDocument | null} token
 * @param {number} delta
 * @param {{ tempLost: number, from: number }} undoing  How much was temporary HP, and what the rest stood at.
 */
export async function changeHealth(actor, token, delta, undoing) {
  const before = health(actor, token);
  if (!before) return null;
  const { path, pool, temp } = before;
  const [from, max] = [before.value - temp, before.max ?? Infinity];
  // An undo gives temporary HP back as such, and heals up to the maximum or to where the HP were, if higher.
  const total = Math.min(delta - undoing.tempLost, Math.max(0, Math.max(max, undoing.from) - from));
  // The system's own method is best, since other modules hook into it. But it would concatenate HP that are
  // stored as text, and clip HP that are over the maximum. In pf2e it would post the damage in public, with a
  // second button to take it back. In those cases the field is written directly.
  const direct =
    typeof read(actor.system, path) === "string" ||
    Math.max(from, from + total) > max ||
    game.system.id === "pf2e";
  const absorbed = direct ? Math.min(temp, Math.max(0, -total)) : 0;
  if (undoing.tempLost || absorbed) await addTo(actor, `${pool}.temp`, undoing.tempLost - absorbed);
  const isBar = pool !== null && read(actor.system, `${pool}.max`) !== undefined;
  if (direct) await addTo(actor, path, total + absorbed);
  else if (total) await actor.modifyTokenAttribute(isBar ? pool : path, total, true, isBar);
  const after = health(actor, token) ?? before;
  return { change: after.value - before.value, memo: { from, tempLost: Math.max(0, temp - after.temp) } };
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
