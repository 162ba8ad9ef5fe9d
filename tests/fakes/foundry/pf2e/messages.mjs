/** pf2e's chat messages. */

import { getProperty, Hooks } from "../core.mjs";
import { classes, fromUuidSync } from "../documents.mjs";
import { controlled } from "../screen.mjs";

Object.defineProperty(classes.ChatMessage.prototype, "item", {
  get() {
    const uuid = getProperty(this, "flags.pf2e.origin.uuid");
    return uuid ? fromUuidSync(uuid) : null;
  },
});
Hooks.on("renderChatMessageHTML", (message, element) => {
  element.querySelector(".damage-application button")?.addEventListener("click", () => {
    for (const { actor } of controlled) {
      actor.update({
        "system.attributes.hp.value": actor.system.attributes.hp.value - message.rolls[0].total,
      });
    }
  });
});
