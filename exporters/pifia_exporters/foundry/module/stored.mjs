/**
 * Writing numbers to a sheet. Only what the actor stores may be written: a system works its other numbers out, and
 * can take a value that is stored in their place as an order to stop.
 */

import { read, readNumber } from "./data.mjs";

/**
 * @param {Actor} actor
 * @param {string} path  Under `system`.
 */
export function isStored(actor, path) {
  return readNumber(actor._source.system, path) !== null;
}

/**
 * Changes stored values, not those that active effects have modified, and keeps text as text.
 * @param {Actor} actor
 * @param {Record<string, number>} deltas  By their path under `system`.
 * @param {object} [options]
 */
export async function addTo(actor, deltas, options = {}) {
  const stored = actor._source.system;
  const changes = Object.entries(deltas).flatMap(([path, delta]) => {
    const [value, total] = [read(stored, path), (readNumber(stored, path) ?? 0) + delta];
    // Null is stored too: dnd5e keeps it for no temporary HP.
    return delta && value !== undefined
      ? [[`system.${path}`, typeof value === "string" ? String(total) : total]]
      : [];
  });
  // Foundry and the systems add to the options that they are given.
  if (changes.length) await actor.update(Object.fromEntries(changes), structuredClone(options));
}
