/** Undo and Correct, added to each card as it is drawn for a GM. */

import { button, h, labelled, numberInput, select, wholeNumber } from "../../../client/dom.mjs";
import { command } from "../commands.mjs";
import { t } from "../text.mjs";
import { ask } from "./dialog.mjs";
import { fighterChoices } from "./pick-fighter.mjs";

export function addCardButtons() {
  Hooks.on("renderChatMessageHTML", (message, element) => {
    const card = message.flags.pifia?.card;
    const body = element.querySelector(".pifia-card");
    if (!card || !body) return;
    if (message.flags.pifia?.undone) {
      body.classList.add("undone");
      body.append(h("footer", {}, t("undone")));
    } else if (game.user.isGM && card.method !== "undo") {
      const undo = button(t("undo"), () => command({ do: "undo", id: card.root }));
      body.append(h("footer", {}, undo, card.table && button(t("correct"), () => correct(card.root))));
    }
  });
}

/** @param {string} id */
async function correct(id) {
  const target = select([["", t("unchanged")], ...fighterChoices(null)]);
  const damage = Object.assign(numberInput(), { placeholder: t("unchanged") });
  const body = [h("p", {}, t("correct_hint")), labelled(t("target"), target), labelled(t("damage"), damage)];
  if ((await ask(t("correct"), body, ["correct", "cancel"])) === "correct") {
    await command({ do: "correct", id, target: target.value, damage: wholeNumber(damage) });
  }
}
