/**
 * The rules for applying each effect once, shared by Foundry, the console and Roll20's Mod.
 *
 * The bridge offers a Resolution until it is acked, so an offer can come twice. A client keeps a receipt for
 * each effect that it applies. The receipts say what is left to do, what to ack, and what an undo reverses.
 *
 * The Mod includes this file in its synchronous sandbox. So it imports nothing, uses no browser API and no
 * promise, and changes none of its arguments.
 *
 * @import { Effect, Resolution } from "pifia/protocol"
 */

/**
 * @typedef {object} Receipt  What applying one effect really did.
 * @property {string} token
 * @property {number} at  When, in milliseconds.
 * @property {number} [change]  To hit points.
 * @property {number} [floor]  The hit points that healing started from, if below 0. An undo may go back to them.
 * @property {boolean} [skipped]  It was not applied, so an undo has nothing to reverse.
 * @property {Record<string, string | number | boolean>} [memo]  What the tabletop needs to reverse it.
 */
/**
 * @typedef {object} Receipts  Those of one Resolution.
 * @property {string} id  The Resolution's.
 * @property {string} [epoch]  The Resolution's too, if it has one.
 * @property {Record<number, Receipt>} effects  By the effect's index.
 * @property {boolean} [declined]
 */
/** @typedef {(id: string) => Receipts | undefined} FindReceipts */
/** @typedef {(token: string) => number | null} ReadHp  Null if the token or its HP can't be found. */
/** @typedef {"redelivered" | "hp_differs" | "unknown_original" | "undone_before" | "failed"} ReasonToAsk */
/**
 * @typedef {object} Decision  What to do with an offer.
 * @property {"apply" | "done" | "decline" | "later"} choice  `done` means that the GM has applied it by hand.
 * @property {Record<number, number>} [amounts]  Other damage, by the effect's index. Below 0 it heals.
 * @property {number[]} [omit]  The indexes of effects to leave out.
 * @property {() => unknown} [afterwards]  Run once the choice has been carried out.
 */

/**
 * The list with these receipts as its newest entry, less the oldest entries beyond the limit.
 * @template {{ id: string }} T
 * @param {T[]} list  Oldest first.
 * @param {T} receipts
 * @param {number} limit
 */
export function withNewest(list, receipts, limit) {
  return [...list.filter(({ id }) => id !== receipts.id), receipts].slice(-limit);
}

/**
 * Whether something that a client has kept, such as receipts or a card, is about this very Resolution. After a
 * restore the bridge has forgotten the latest events, so their ids can come again for new ones.
 * @param {{ id: string, epoch?: string | null }} kept
 * @param {Resolution} resolution
 */
export function isAbout(kept, resolution) {
  if (kept.id !== resolution.id) return false;
  if (kept.epoch) return kept.epoch === resolution.epoch;
  // Release 0.1 kept no epoch. The ids that a GM makes again are those of answers and undos, and release 0.1
  // can't have seen one that a later bridge is offering for the first time.
  const canRecur = resolution.method === "answer" || resolution.method === "undo";
  return !(canRecur && resolution.epoch && !resolution.redelivered);
}

/**
 * An offer's own receipts, if it has any yet.
 * @param {Resolution} offer
 * @param {FindReceipts} find
 */
export function receiptsOf(offer, find) {
  const found = find(offer.id);
  return found && isAbout(found, offer) ? found : undefined;
}

/**
 * @param {Resolution} offer
 * @returns {Receipts}
 */
export function emptyReceipts({ id, epoch }) {
  return { id, ...(epoch && { epoch }), effects: {} };
}

/**
 * Whether an offer's receipts earn a place in the list. Even empty ones show that the GM has seen the offer.
 * But the game's clock ticks so often that it would crowd the others out, so it only keeps those with content.
 * @param {Resolution} offer
 * @param {Receipts} receipts
 */
export function worthKeeping(offer, receipts) {
  return offer.apply && (!isTick(offer) || Object.keys(receipts.effects).length > 0);
}

/**
 * Whether it comes of the game going on, and not of something that the GM asked for.
 * @param {Pick<Resolution, "method">} resolution
 */
export function isTick({ method }) {
  return method === "turn" || method === "rolled" || method === "pass_time";
}

/**
 * The id of the event that a Resolution belongs to. An answer belongs to the event that asked the question.
 * @param {Pick<Resolution, "id" | "parent">} resolution
 */
export function eventOf({ id, parent }) {
  return parent ?? id;
}

/**
 * The effects that still need applying, each with its index. Conditions never do, because they are drawn
 * from the bridge's state. Nor does the reversal of something that is known never to have been applied.
 * @param {Resolution} offer
 * @param {FindReceipts} find
 */
export function effectsToApply(offer, find) {
  const applied = receiptsOf(offer, find)?.effects ?? {};
  return [...offer.effects.entries()].filter(([index, effect]) => {
    if (effect.kind === "condition" || applied[index]) return false;
    return !effect.reverses || reversesUnknown(effect, find) || receiptsToReverse(effect, find).length > 0;
  });
}

/**
 * The receipts of the applied effects that this one reverses.
 * @param {Effect} effect
 * @param {FindReceipts} find
 */
export function receiptsToReverse(effect, find) {
  const receipts = (effect.reverses ?? []).map(({ resolution, index }) => find(resolution)?.effects[index]);
  return receipts.flatMap((receipt) => (receipt && !receipt.skipped ? [receipt] : []));
}

/**
 * Whether it reverses something whose receipts are gone, or were kept by another client.
 * @param {Effect} effect
 * @param {FindReceipts} find
 */
function reversesUnknown(effect, find) {
  return (effect.reverses ?? []).some(({ resolution }) => !find(resolution));
}

/**
 * Whether a token's HP has changed since the bridge saw it, as when somebody has dealt the damage by hand.
 * @param {Resolution} offer
 * @param {FindReceipts} find
 * @param {ReadHp} readHp
 */
export function hpDiffers(offer, find, readHp) {
  return effectsToApply(offer, find).some(
    ([, effect]) => effect.kind === "hp" && effect.before !== null && effect.before !== readHp(effect.token),
  );
}

/**
 * Whether it is an undo that was applied here once already, and that a restore made the bridge forget. Only
 * the GM knows whether the tokens have been put back since.
 * @param {Resolution} offer
 * @param {FindReceipts} find
 */
export function undoneBefore(offer, find) {
  const earlier = find(offer.id);
  if (offer.method !== "undo" || !earlier || earlier.declined || isAbout(earlier, offer)) return false;
  return effectsToApply(offer, find).length > 0;
}

/**
 * Why the GM must look at an offer before it is applied, if there is a reason.
 * @param {Resolution} offer
 * @param {FindReceipts} find
 * @param {ReadHp} readHp
 * @returns {ReasonToAsk | null}
 */
export function reasonToAsk(offer, find, readHp) {
  const effects = effectsToApply(offer, find).map(([, effect]) => effect);
  // A tab can close after it has applied an effect and before it has saved the receipt.
  if (offer.redelivered && effects.length > 0) return "redelivered";
  if (effects.some((effect) => reversesUnknown(effect, find))) return "unknown_original";
  if (undoneBefore(offer, find)) return "undone_before";
  return hpDiffers(offer, find, readHp) ? "hp_differs" : null;
}

/**
 * The change to HP that damage makes. It stops at the floor, and takes nothing from a token that is already
 * below. Healing is negative damage, and passes whole: the tabletop knows the maximum, and stops it there.
 * @param {number} damage
 * @param {number | null} hp
 * @param {number} [floor]
 */
export function hpChange(damage, hp, floor = 0) {
  const taken = hp === null ? damage : Math.min(damage, Math.max(hp - floor, 0));
  return taken === 0 ? 0 : -taken;
}

/**
 * An effect's parts for another amount, in the same proportions, so that they still add up to it.
 * With healing on either side there are no proportions to keep, and the amount has no type.
 * @param {Extract<Effect, { kind: "hp" }>} effect
 * @param {number} amount
 */
function partsFor(effect, amount) {
  if (amount === effect.amount) return effect.parts;
  const parts = effect.parts ?? [];
  const allDamage = amount > 0 && effect.amount > 0 && parts.every((part) => part.amount >= 0);
  if (!allDamage || parts.length === 0) return [{ amount, type: null }];
  const shares = parts.map((part) => ({
    ...part,
    amount: Math.floor((part.amount * amount) / effect.amount),
  }));
  const left = amount - shares.reduce((sum, share) => sum + share.amount, 0);
  return shares.map((share, index) => (index === 0 ? { ...share, amount: share.amount + left } : share));
}

/**
 * What a decision means for one effect: the effect for the tabletop to apply, unless the token is to be left
 * alone, and the start of its receipt.
 * @param {Effect} effect
 * @param {number} index
 * @param {Decision} decision
 * @param {ReadHp} readHp
 * @param {Receipt[]} [undoing]  The receipts of what it reverses.
 * @returns {{ apply: Effect, receipt: Partial<Receipt> } | { receipt: Partial<Receipt> }}
 */
export function planEffect(effect, index, decision, readHp, undoing = []) {
  if (decision.omit?.includes(index)) return { receipt: { skipped: true } };
  if (decision.choice === "done") {
    const receipt =
      effect.kind === "hp" ? { change: effect.delta, ...floorOf(effect.before, effect.amount) } : {};
    // Dated long ago, so that `hpChangeSince` leaves out a change that the snapshots already have.
    return { receipt: { at: 0, ...receipt } };
  }
  if (effect.kind !== "hp") return { apply: effect, receipt: {} };
  // The bridge worked its `delta` out from a snapshot, and both the HP and the damage may have changed since.
  const amount = decision.amounts?.[index] ?? effect.amount;
  const hp = readHp(effect.token);
  const delta = hpChange(amount, hp, Math.min(0, ...undoing.map((receipt) => receipt.floor ?? 0)));
  return {
    apply: { ...effect, amount, delta, parts: partsFor(effect, amount) },
    receipt: floorOf(hp, amount),
  };
}

/**
 * @param {number | null} hp
 * @param {number} damage
 */
function floorOf(hp, damage) {
  return damage < 0 && hp !== null && hp < 0 ? { floor: hp } : {};
}

/**
 * The parameters of an offer's `ack`. It names each change to HP that was not the one that the bridge
 * expected, so that an undo gives back what was really taken.
 * @param {Resolution} offer
 * @param {FindReceipts} find
 */
export function ackFor(offer, find) {
  const applied = receiptsOf(offer, find)?.effects ?? {};
  const differences = offer.effects.flatMap((effect, index) => {
    const change = applied[index]?.change ?? 0;
    return effect.kind === "hp" && change !== effect.delta ? [[effect.token, change]] : [];
  });
  return { resolution: offer.id, hp: Object.fromEntries(differences) };
}

/**
 * The event to undo when the GM declines an offer. An undo can't be undone, so declining one only acks it.
 * @param {Resolution} offer
 */
export function eventToUndo(offer) {
  return offer.method === "undo" ? null : eventOf(offer);
}

/**
 * How much Pifia itself has changed a token's HP since a moment.
 * @param {Receipts[]} list
 * @param {string} token
 * @param {number} time
 */
export function hpChangeSince(list, token, time) {
  return list
    .flatMap(({ effects }) => Object.values(effects))
    .filter((receipt) => receipt.token === token && receipt.at > time)
    .reduce((sum, receipt) => sum + (receipt.change ?? 0), 0);
}
