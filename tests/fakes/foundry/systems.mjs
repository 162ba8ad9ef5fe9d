/** Loads how the world's game system differs from core, as far as the module can tell. */

import { mode } from "./core.mjs";

/** What the system adds to `CONFIG`, to `game` and to the language file. */
export let additions = {};

if (["dnd5e", "pf2e"].includes(mode.system)) {
  ({ additions } = await import(`./${mode.system}/sheets.mjs`));
  await import(`./${mode.system}/messages.mjs`);
}
