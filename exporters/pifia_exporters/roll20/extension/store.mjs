/** @import { QueuedRequest } from "../../client/link.mjs" */

import { freshId } from "../../client/random.mjs";

/** @typedef {{ secret: string, port: number, macroKey: string, bar: number, damageTypes: Record<string, string>, queue: QueuedRequest[] }} Stored */

/** The extension's settings, and the macros that still wait for the bridge. */
export async function load() {
  const defaults = { secret: "", port: 7266, macroKey: freshId(), bar: 1, damageTypes: {}, queue: [] };
  const stored = /** @type {Stored} */ (await chrome.storage.local.get(defaults));
  if (stored.macroKey === defaults.macroKey) await chrome.storage.local.set({ macroKey: stored.macroKey });
  return stored;
}
