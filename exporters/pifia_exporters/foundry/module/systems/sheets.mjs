/**
 * Each game system's actors. A system with no entry here gets what core Foundry offers.
 *
 * @import { Sheet } from "./sheet.mjs"
 */

import { coreSheet } from "./core.mjs";
import { dnd5eSheet } from "./dnd5e/sheet.mjs";
import { pf2eSheet } from "./pf2e/sheet.mjs";

/** @type {Record<string, Sheet>} */
const SHEETS = { dnd5e: dnd5eSheet, pf2e: pf2eSheet };

export function sheet() {
  return SHEETS[game.system.id] ?? coreSheet;
}
