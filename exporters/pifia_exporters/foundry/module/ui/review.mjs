/**
 * Asks the GM before effects are applied: with a preview, or because applying them may be wrong.
 *
 * @import { Resolution } from "pifia/protocol"
 * @import { Decision, ReasonToAsk } from "../../../client/receipts.mjs"
 */

import { h, numberInput, wholeNumber } from "../../../client/dom.mjs";
import { eventOf } from "../../../client/receipts.mjs";
import { rollAgain } from "../rolls.mjs";
import { setting } from "../settings.mjs";
import { t } from "../text.mjs";
import { actorOf } from "../tokens.mjs";
import { cardBody } from "./card.mjs";
import { ask, tickBox } from "./dialog.mjs";

/**
 * @param {Resolution} offer
 * @param {ReasonToAsk | null} reason
 * @param {AbortSignal} cancelled
 * @returns {Promise<Decision>}
 */
export async function review(offer, reason, cancelled) {
  if (!reason && !needsPreview(offer)) return { choice: "apply" };
  const notes = [...(reason ? [t(`reason_${reason}`)] : []), ...offer.warnings];
  const body = [
    notes.map((note) => h("p", { className: "notice" }, note)),
    cardBody(
      offer,
      offer.effects.map((effect) => effect.text),
    ),
  ];
  const pressed = reason
    ? await ask(t("please_check"), body, ["apply", "already_done", "discard"], cancelled)
    : await ask(t("preview"), body, ["apply", "edit", "reroll", "decline"], cancelled);
  switch (pressed) {
    case "apply":
      return { choice: "apply" };
    case "already_done":
      return { choice: "done" };
    case "edit":
      return (await edit(offer, cancelled)) ?? review(offer, reason, cancelled);
    case "reroll":
      return {
        choice: "decline",
        afterwards: () => rollAgain(eventOf(offer), { sameDice: false }),
      };
    case null:
      return { choice: "later" };
    default:
      return { choice: "decline" };
  }
}

/** @param {Resolution} offer */
function needsPreview({ table, context, effects }) {
  const grave = effects.some(
    (effect) =>
      actorOf(effect.token)?.hasPlayerOwner &&
      (effect.kind === "death" ||
        (effect.kind === "condition" &&
          effect.op === "add" &&
          setting("pack").conditions[effect.condition]?.grave)),
  );
  return table !== null && (setting("preview") || Boolean(context.preview) || grave);
}

/**
 * @param {Resolution} offer
 * @param {AbortSignal} cancelled
 * @returns {Promise<Decision | null>}
 */
async function edit(offer, cancelled) {
  const lines = offer.effects.map((effect) => {
    const amount =
      effect.kind === "hp" && Object.assign(numberInput(effect.amount), { ariaLabel: t("damage") });
    return { amount, ...tickBox(effect.text, true, amount) };
  });
  const body = [h("p", {}, t("edit_hint")), lines.map(({ row }) => row)];
  if ((await ask(t("edit"), body, ["apply", "cancel"], cancelled)) !== "apply") return null;
  /** @type {Required<Omit<Decision, "afterwards">>} */
  const decision = { choice: "apply", amounts: {}, omit: [] };
  for (const [index, { box, amount }] of lines.entries()) {
    if (!box.checked) decision.omit.push(index);
    else if (amount) decision.amounts[index] = Math.max(0, wholeNumber(amount) ?? 0);
  }
  return decision;
}
