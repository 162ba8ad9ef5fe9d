/**
 * pf2e has no hook before damage, so a click is caught on its way to a message's buttons or its menu.
 *
 * @import { Pf2eUser } from "pifia/foundry"
 * @import { IsAllowed } from "../adapter.mjs"
 */

import { wrapMenuEntries } from "../menu.mjs";

const DAMAGE_ENTRY = /^PF2E\.DamageButton\.(Full|Half|Double|Triple)Context$/;

/** @param {IsAllowed} allowed */
export function guard(allowed) {
  wrapMenuEntries(
    ({ name }) => DAMAGE_ENTRY.test(name),
    (message, proceed) => spareTheStruck(message, allowed) && proceed(),
  );
  Hooks.on("renderChatMessageHTML", (message, element) => {
    const check = (/** @type {Event} */ click) => {
      if (dealsTheHit(click) && !spareTheStruck(message, allowed)) click.stopPropagation();
    };
    element.addEventListener("click", check, { capture: true });
  });
}

/**
 * Shield Block is another action, healing has a negative multiplier, and splash is a message's second roll.
 * @param {Event} click
 */
function dealsTheHit({ target }) {
  const button = target instanceof Element ? target.closest("[data-action=applyDamage]") : null;
  const rollIndex = Number(button?.closest("[data-roll-index]")?.getAttribute("data-roll-index") ?? 0);
  return Number(button?.getAttribute("data-multiplier")) > 0 && rollIndex === 0;
}

/**
 * Damage goes to all the selected tokens, so those that may not take it are deselected.
 * @param {ChatMessage} message
 * @param {IsAllowed} allowed
 * @returns {boolean} False if that leaves nobody.
 */
function spareTheStruck(message, allowed) {
  const tokens = /** @type {Pf2eUser} */ (game.user).getActiveTokens();
  const struck = tokens.filter(({ actor }) => actor && !allowed(message, actor));
  if (struck.length > 0 && struck.length === tokens.length) return false;
  for (const token of struck) token.object?.release();
  return true;
}
