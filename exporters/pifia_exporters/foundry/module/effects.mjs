/**
 * Putting one effect on a token, or taking it off again.
 *
 * @import { Effect, Resolution } from "pifia/protocol"
 * @import { Receipt } from "../../client/receipts.mjs"
 */

import { placeOf } from "../../client/ids.mjs";
import { read, readNumber } from "./data.mjs";
import { addTo, changeHealth } from "./health.mjs";
import { setting } from "./settings.mjs";
import { notify, t } from "./text.mjs";
import { actorOf, find, tokenOf } from "./tokens.mjs";

/**
 * @param {Effect} effect
 * @param {Resolution} resolution
 * @param {Receipt[]} undoing  The receipts of the effects that this one reverses.
 * @returns {Promise<Partial<Receipt>>}
 */
export async function applyEffect(effect, resolution, undoing) {
  const actor = actorOf(effect.token);
  const memo = undoing[0]?.memo ?? {};
  if (!actor) return leaveToGM(effect);
  switch (effect.kind) {
    case "hp": {
      const tempLost = undoing.reduce((sum, receipt) => sum + Number(receipt.memo?.tempLost ?? 0), 0);
      const earlier = { tempLost, from: Number(memo.from ?? 0) };
      return (await changeHealth(actor, tokenOf(effect.token), effect.delta, earlier)) ?? leaveToGM(effect);
    }
    case "attribute":
      return { memo: await changeAttribute(actor, effect.attribute, effect.delta, memo.path) };
    case "item":
      if (effect.change !== "restored") return { memo: await loseItem(actor, effect, resolution) };
      await recoverItem(actor, String(memo.loss));
      return {};
    case "death":
    case "revive": {
      const dead = CONFIG.specialStatusEffects.DEFEATED;
      const wasDead = actor.statuses.has(dead);
      if (!memo.wasDead)
        await actor.toggleStatusEffect(dead, { active: effect.kind === "death", overlay: true });
      return { memo: { wasDead } };
    }
    case "condition":
      return {};
  }
}

/** @param {Effect} effect */
function leaveToGM(effect) {
  notify(t("by_hand", { effect: effect.text }));
  return { skipped: true };
}

/**
 * An undo goes back to wherever the change went, even if the GM has picked another field since.
 * @param {Actor} actor
 * @param {string} name
 * @param {number} delta
 * @param {unknown} earlierPath
 */
async function changeAttribute(actor, name, delta, earlierPath) {
  const path = typeof earlierPath === "string" ? earlierPath : (setting("fields")[name] ?? "");
  if (readNumber(actor.system, path) !== null) {
    await addTo(actor, path, delta);
    return { path };
  }
  await actor.setFlag("pifia", "changes", {
    [name]: (actor.getFlag("pifia", "changes")?.[name] ?? 0) + delta,
  });
  return { path: "" };
}

/**
 * Nothing is ever deleted: the loss is noted on the actor, and the weapon is unequipped where that exists.
 * @param {Actor} actor
 * @param {Extract<Effect, { kind: "item" }>} effect
 * @param {Resolution} resolution
 */
async function loseItem(actor, effect, resolution) {
  const weapon = effect.item === "weapon" ? find(resolution.context.weapon) : null;
  const item = weapon instanceof Item && weapon.actor === actor ? weapon : null;
  const unequipped = read(item, "system.equipped") === true ? item : null;
  await unequipped?.update({ system: { equipped: false } });
  const loss = {
    id: `${placeOf(resolution)}.${effect.item}`,
    text: item ? `${effect.text} (${item.name})` : effect.text,
    unequipped: unequipped?.id ?? "",
  };
  await actor.setFlag("pifia", "lost", [...lossesOf(actor), loss]);
  return { loss: loss.id };
}

/** @param {Actor} actor */
export function lossesOf(actor) {
  return actor.getFlag("pifia", "lost") ?? [];
}

/**
 * @param {Actor} actor
 * @param {string} lossId
 */
export async function recoverItem(actor, lossId) {
  const loss = lossesOf(actor).find(({ id }) => id === lossId);
  await actor.items.get(loss?.unequipped ?? "")?.update({ system: { equipped: true } });
  await actor.setFlag(
    "pifia",
    "lost",
    lossesOf(actor).filter(({ id }) => id !== lossId),
  );
}
