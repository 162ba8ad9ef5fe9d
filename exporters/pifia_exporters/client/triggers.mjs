/** The four things that set a table off. Roll20's Mod includes this file, so it must import nothing. */

/** Each has its id in the protocol, and the key of its name in the language files. */
export const TRIGGERS = /** @type {const} */ ([
  { id: "melee-critical", attack: "melee", outcome: "critical", label: "melee_critical" },
  { id: "ranged-critical", attack: "ranged", outcome: "critical", label: "ranged_critical" },
  { id: "melee-fumble", attack: "melee", outcome: "fumble", label: "melee_fumble" },
  { id: "ranged-fumble", attack: "ranged", outcome: "fumble", label: "ranged_fumble" },
]);

/** @param {string} id */
export function findTrigger(id) {
  return TRIGGERS.find((trigger) => trigger.id === id);
}
