/** Loads how the world's game system differs from core, as far as the module can tell. */

import { mode } from "./core.mjs";

if (["dnd5e", "pf2e"].includes(mode.system)) {
  await import(`./${mode.system}/sheets.mjs`);
  await import(`./${mode.system}/messages.mjs`);
}
