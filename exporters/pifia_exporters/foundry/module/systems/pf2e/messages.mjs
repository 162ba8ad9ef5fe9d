/**
 * pf2e describes a roll in `flags.pf2e.context` or `system.context`.
 *
 * @import { Adapter } from "../adapter.mjs"
 */

import { read, readText } from "../../data.mjs";
import { tokenOf } from "../../tokens.mjs";
import { weaponOf } from "./weapons.mjs";

/**
 * @param {ChatMessage} message
 * @param {string} path
 */
function context(message, path) {
  return readText(message, `flags.pf2e.context.${path}`) ?? readText(message, `system.context.${path}`);
}

/** @param {ChatMessage} message */
function itemOf(message) {
  const item = read(message, "item");
  return item instanceof Item ? item : null;
}

/** @type {Adapter} */
export const pf2e = {
  kind(message) {
    const type = context(message, "type");
    return type?.endsWith("attack-roll") ? "attack" : type === "damage-roll" ? "damage" : null;
  },

  origin: (message) => [readText(message, "speaker.actor"), itemOf(message)?.uuid],

  attack(message) {
    if (this.kind(message) !== "attack") return null;
    const [item, degree] = [itemOf(message), context(message, "outcome")];
    const target = tokenOf(context(message, "target.token") ?? context(message, "target.actor"));
    return {
      roll: {
        attack: read(item, "isRanged") ? "ranged" : "melee",
        outcome: degree === "criticalSuccess" ? "critical" : degree === "criticalFailure" ? "fumble" : null,
      },
      targets: target ? [target] : [],
      item,
      weapon: weaponOf(message),
    };
  },

  // There is no hook, so the click is caught on its way to the buttons, which act on the selected tokens.
  guard(allowed) {
    Hooks.on("renderChatMessageHTML", (message, element) => {
      const check = (/** @type {Event} */ click) => {
        if (!(click.target instanceof Element && click.target.closest(".damage-application button"))) return;
        const selected = canvas.tokens?.controlled ?? [];
        if (selected.some(({ actor }) => actor && !allowed(message, actor))) click.stopPropagation();
      };
      element.addEventListener("click", check, { capture: true });
    });
  },
};
