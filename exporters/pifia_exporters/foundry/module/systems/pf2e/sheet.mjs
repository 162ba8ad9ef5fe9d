/**
 * pf2e's actors.
 *
 * @import { Sheet } from "../sheet.mjs"
 */

import { read, readList, readText } from "../../data.mjs";
import { conditions, SAVES } from "./conditions.mjs";
import { damage } from "./damage.mjs";
import { weapons } from "./weapons.mjs";

/** @type {Sheet} */
export const pf2eSheet = {
  pack: "d20",
  conditions,
  damage,
  weapons,

  attributes: {
    ...Object.fromEntries(
      Object.entries(SAVES).map(([name, save]) => [name, [`saves.${save}.totalModifier`]]),
    ),
    ac: ["attributes.ac.value"],
    level: ["details.level.value"],
  },

  tags: (actor) => readList(actor.system, "traits.value"),

  buffers: () => ({
    tempLost: "temp",
    ...(read(game, "pf2e.settings.variants.stamina") ? { staminaLost: "sp.value" } : {}),
  }),

  rollNames(message) {
    const context = Object(read(message, "flags.pf2e.context") ?? read(message, "system.context"));
    const [type, domains] = [readText(context, "type"), readList(context, "domains")];
    if (type === "skill-check" || type === "perception-check") return ["ability_check"];
    const saves = Object.entries(SAVES).filter(
      ([, save]) => type === "saving-throw" && domains.includes(save),
    );
    return saves.map(([name]) => name);
  },
};
