/**
 * dnd5e lets a hook refuse damage, but says which message it comes from only since 5.3, and under two names.
 * So the click on a message's tray or menu is followed too.
 *
 * @import { Dnd5eDamageTray } from "pifia/foundry"
 * @import { IsAllowed } from "../adapter.mjs"
 */

import { wrapMenuEntries } from "../menu.mjs";

/** @param {IsAllowed} allowed */
export function guard(allowed) {
  /** @type {ChatMessage | undefined} The menu reaches the hook for every selected token before it first waits. */
  let fromMenu;
  wrapMenuEntries(
    ({ group }) => group === "damage",
    (message, proceed) => {
      fromMenu = message;
      try {
        return proceed();
      } finally {
        fromMenu = undefined;
      }
    },
  );
  Hooks.on("renderChatMessageHTML", (message, element) => {
    element.addEventListener("click", (click) => labelTray(click, message), { capture: true });
  });
  Hooks.on("dnd5e.preApplyDamage", (actor, amount, _updates, options) => {
    const named = options.origin ?? options.originatingMessage;
    // A card of Midi-QOL's also holds bonus damage, so its name alone doesn't say that this is the weapon's.
    const trusted = named instanceof ChatMessage && !named.flags.pifia?.attack ? named : undefined;
    const message = fromMenu ?? game.messages.get(options.pifiaMessage ?? "") ?? trusted;
    return !message || amount <= 0 || allowed(message, actor);
  });
}

/**
 * A tray keeps options for each target, and passes them on to the hook. This adds the message's id to them.
 * @param {Event} click
 * @param {ChatMessage} message
 */
function labelTray(click, message) {
  const found = click.composedPath().find((element) => "getTargetOptions" in element);
  const tray = /** @type {Dnd5eDamageTray | undefined} */ (found);
  // Midi-QOL has a tray for each kind of damage, and only its default kind is the weapon's.
  if (!tray || (tray.damageType ?? "defaultDamage") !== "defaultDamage") return;
  for (const row of tray.querySelectorAll("[data-target-uuid]")) {
    tray.getTargetOptions(row.getAttribute("data-target-uuid") ?? "").pifiaMessage = message.id;
  }
}
