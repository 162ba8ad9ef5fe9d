/**
 * Asks the GM before effects are applied: with a preview, or because applying them may be wrong.
 *
 * @import { Effect, Resolution } from "pifia/protocol"
 * @import { Decision, ReasonToAsk } from "../../../client/receipts.mjs"
 */

import { h, numberInput, wholeNumber } from "../../../client/dom.mjs";
import { eventOf, isTick } from "../../../client/receipts.mjs";
import { blowOf } from "../effects.mjs";
import { foresee } from "../health.mjs";
import { meetsImmunity } from "../immunities.mjs";
import { rollAgain } from "../rolls.mjs";
import { setting } from "../settings.mjs";
import { t } from "../text.mjs";
import { actorOf, tokenOf } from "../tokens.mjs";
import { cardBody, whatHappened } from "./card.mjs";
import { ask, tickBox } from "./dialog.mjs";

/**
 * @param {Resolution} offer
 * @param {ReasonToAsk | null} reason
 * @param {AbortSignal} cancelled
 * @returns {Promise<Decision>}
 */
export async function review(offer, reason, cancelled) {
  const decision = await decide(offer, reason, cancelled);
  // The bridge doesn't know who is immune. A condition that is left out is ended there too.
  const immune = offer.effects.flatMap((effect, index) =>
    meetsImmunity(effect) && effect.op !== "remove" ? index : [],
  );
  return { ...decision, omit: [...(decision.omit ?? []), ...immune] };
}

/**
 * @param {Resolution} offer
 * @param {ReasonToAsk | null} reason
 * @param {AbortSignal} cancelled
 * @returns {Promise<Decision>}
 */
async function decide(offer, reason, cancelled) {
  if (!reason && !needsPreview(offer)) return { choice: "apply" };
  const notes = [...(reason ? [t(`reason_${reason}`)] : []), ...offer.warnings];
  const body = [
    notes.map((note) => h("p", { className: "notice" }, note)),
    cardBody(offer, await Promise.all(offer.effects.map((effect) => whatWillHappen(effect, offer)))),
  ];
  // Only a table can be rolled again or declined. What a turn brings can be left out under Edit.
  const others = offer.table === null ? [] : /** @type {const} */ (["reroll", "decline"]);
  const pressed = reason
    ? await ask(t("please_check"), body, ["apply", "already_done", "discard"], cancelled)
    : await ask(t("preview"), body, ["apply", "edit", ...others], cancelled);
  switch (pressed) {
    case "apply":
      return { choice: "apply" };
    case "already_done":
      return { choice: "done" };
    case "edit":
      return (await edit(offer, cancelled)) ?? decide(offer, reason, cancelled);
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

/**
 * @param {Effect} effect
 * @param {Resolution} offer
 */
async function whatWillHappen(effect, offer) {
  if (effect.kind !== "hp") return whatHappened(effect, {}) ?? effect.text;
  const actor = effect.reverses ? null : actorOf(effect.token);
  const taken = actor
    ? await foresee({ actor, token: tokenOf(effect.token) }, blowOf(effect, offer))
    : effect.amount;
  return taken === effect.amount ? effect.text : t("resisted", { effect: effect.text, taken });
}

/** @param {Resolution} offer */
function needsPreview({ method, table, context, effects }) {
  const grave = effects.some(
    (effect) =>
      actorOf(effect.token)?.hasPlayerOwner &&
      (effect.kind === "death" ||
        (effect.kind === "condition" &&
          effect.op === "add" &&
          setting("pack").conditions[effect.condition]?.grave)),
  );
  if (table === null) return grave && (isTick({ method }) || method === "answer");
  return setting("preview") || Boolean(context.preview) || grave;
}

/**
 * @param {Resolution} offer
 * @param {AbortSignal} cancelled
 * @returns {Promise<Decision | null>}
 */
async function edit(offer, cancelled) {
  const lines = offer.effects.map((effect) => {
    // Healing is negative damage, but the GM enters either as a plain amount.
    const sign = effect.kind === "hp" && effect.amount < 0 ? -1 : 1;
    const amount =
      effect.kind === "hp" &&
      Object.assign(numberInput(sign * effect.amount), { ariaLabel: t(sign < 0 ? "heal" : "damage") });
    return { amount, sign, ...tickBox(effect.text, true, amount) };
  });
  const body = [h("p", {}, t("edit_hint")), lines.map(({ row }) => row)];
  if ((await ask(t("edit"), body, ["apply", "cancel"], cancelled)) !== "apply") return null;
  /** @type {Required<Omit<Decision, "afterwards">>} */
  const decision = { choice: "apply", amounts: {}, omit: [] };
  for (const [index, { box, amount, sign }] of lines.entries()) {
    if (!box.checked) decision.omit.push(index);
    else if (amount) decision.amounts[index] = sign * Math.max(0, wholeNumber(amount) ?? 0);
  }
  return decision;
}
