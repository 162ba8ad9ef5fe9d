/**
 * Actors as core Foundry has them, whatever the game system.
 *
 * @import { Borne } from "pifia/protocol"
 * @import { Sheet } from "./sheet.mjs"
 */

import { read, readList } from "../data.mjs";

const ALWAYS_SHOW = 2;

/** Core's own names for the statuses that most games have. */
const CORE_STATUSES = new Map([
  ["blinded", "blind"],
  ["deafened", "deaf"],
  ["frightened", "fear"],
  ["paralyzed", "paralysis"],
  ["poisoned", "poison"],
  ["restrained", "restrain"],
  ["stunned", "stun"],
]);

/** @type {Sheet} */
export const coreSheet = {
  attributes: {},
  tags: () => [],
  buffers: () => ({ tempLost: "temp" }),
  rollNames: () => [],

  conditions: {
    document: "ActiveEffect",
    automate: (_actor, borne, description) => ({
      data: activeEffect(borne, description, borne.status),
      modifiers: {},
      rolls: [],
    }),
    isImmune: () => false,
  },

  weapons: {
    async drop(item) {
      if (read(item._source, "system.equipped") !== true) return null;
      await item.update({ system: { equipped: false } });
      return { item };
    },
    pickUp: (item) => item.update({ system: { equipped: true } }),
  },
};

/**
 * An effect of Pifia's own that carries the system's status. The system follows an actor's statuses, wherever they
 * come from, so somebody else's Prone is another effect, and neither one's end touches the other.
 * @param {Borne} borne
 * @param {string} description
 * @param {string | null | undefined} status
 */
export function activeEffect(borne, description, status) {
  const named = (/** @type {unknown} */ name) => CONFIG.statusEffects.find(({ id }) => id === name);
  const known = status ? (named(status) ?? named(CORE_STATUSES.get(status))) : undefined;
  const implied = known ? [known.id, ...readList(known, "statuses")] : [];
  // A status is what makes v13 draw it; v14 goes by `showIcon`.
  const shown = game.release.generation >= 14 ? { showIcon: ALWAYS_SHOW } : {};
  return { description, statuses: [`pifia-${borne.condition}`, ...implied], ...shown };
}
