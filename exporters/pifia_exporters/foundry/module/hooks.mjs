/**
 * The hooks that other modules can listen to. They fire in the tab that applies the result.
 *
 * @import { Effect, Resolution } from "pifia/protocol"
 * @import { Decision, Receipts } from "../../client/receipts.mjs"
 */

import { actorOf } from "./tokens.mjs";

/** @type {WeakSet<Resolution>} Those being applied. After a reload a result can be shown again, and is not news. */
const announced = new WeakSet();

/**
 * Fires `pifia.preApplyEffect` for each effect that the GM has let through.
 * @param {Resolution} offer
 * @param {Decision} decision
 * @returns {Decision} The same, less the effects that a listener has cancelled.
 */
export function askOtherModules(offer, decision) {
  if (decision.choice !== "apply") return decision;
  announced.add(offer);
  const omit = [...(decision.omit ?? [])];
  // Listeners get a copy, so that none can change what is applied.
  const copy = structuredClone(offer);
  for (const [index, effect] of copy.effects.entries()) {
    const actor = actorOf(effect.token);
    if (!actor || omit.includes(index)) continue;
    const cancellable = canBeCancelled(effect, offer);
    const amount = decision.amounts?.[index];
    const edited = amount === undefined ? effect : { ...effect, amount };
    if (!Hooks.call("pifia.preApplyEffect", edited, actor, copy) && cancellable) omit.push(index);
  }
  return { ...decision, omit };
}

/**
 * An undo, and the change or end of a condition, have already happened in the bridge.
 * @param {Effect} effect
 * @param {Resolution} offer
 */
function canBeCancelled(effect, offer) {
  return offer.method !== "undo" && (effect.kind !== "condition" || effect.op === "add");
}

/**
 * Fires `pifia.applyEffect` for each effect that has landed.
 * @param {Resolution} resolution
 * @param {Receipts} receipts
 */
export function tellOtherModules(resolution, receipts) {
  if (!announced.delete(resolution)) return;
  const copy = structuredClone(resolution);
  for (const [index, effect] of copy.effects.entries()) {
    const [actor, receipt] = [actorOf(effect.token), receipts.effects[index]];
    // A condition gets a receipt only when it is left out.
    const landed = receipt ? !receipt.skipped : effect.kind === "condition";
    if (actor && landed) Hooks.callAll("pifia.applyEffect", effect, actor, copy, receipt?.change ?? null);
  }
}
