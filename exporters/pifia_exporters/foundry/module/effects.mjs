/**
 * Putting one effect on a token, or taking it off again.
 *
 * @import { Effect, Resolution } from "pifia/protocol"
 * @import { Receipt } from "../../client/receipts.mjs"
 */

import { placeOf } from "../../client/ids.mjs";
import { changeAttribute, restoreAttribute } from "./attributes.mjs";
import { changeHealth, health } from "./health.mjs";
import { isStored } from "./stored.mjs";
import { sheet } from "./systems/sheets.mjs";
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
      const victim = { actor, token: tokenOf(effect.token) };
      const hp = health(actor, victim.token);
      if (!hp) return leaveToGM(effect);
      if (isStored(actor, hp.path)) return changeHealth(victim, hp, blowOf(effect, resolution), undoing);
      notify(t("not_stored", { name: actor.name, field: hp.path, effect: effect.text }));
      return { skipped: true };
    }
    case "attribute": {
      const { attribute, delta } = effect;
      if (typeof memo.path !== "string")
        return { memo: { path: await changeAttribute(actor, attribute, delta) } };
      await restoreAttribute(actor, attribute, delta, memo.path);
      return { memo };
    }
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
 * @param {Extract<Effect, { kind: "hp" }>} effect
 * @param {Resolution} resolution
 */
export function blowOf(effect, resolution) {
  return { effect, weapon: weaponIn(resolution), fatal: kills(resolution, effect.token) };
}

/**
 * @param {Resolution} resolution
 * @param {string} token
 */
export function kills({ effects }, token) {
  return effects.some((effect) => effect.kind === "death" && effect.token === token);
}

/** @param {Resolution} resolution */
function weaponIn({ context }) {
  const weapon = find(context.weapon);
  return weapon instanceof Item ? weapon : null;
}

/**
 * Nothing is ever deleted: the loss is noted on the actor, and the weapon leaves its hand where the system has that.
 * @param {Actor} actor
 * @param {Extract<Effect, { kind: "item" }>} effect
 * @param {Resolution} resolution
 */
async function loseItem(actor, effect, resolution) {
  const weapon = effect.item === "weapon" ? weaponIn(resolution) : null;
  const item = weapon?.actor === actor ? weapon : null;
  const dropped = item && (await sheet().weapons.drop(item));
  const loss = {
    id: `${placeOf(resolution)}.${effect.item}`,
    text: item ? `${effect.text} (${item.name})` : effect.text,
    unequipped: dropped?.item.id ?? "",
    hands: dropped?.hands,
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
  const item = actor.items.get(loss?.unequipped ?? "");
  if (item) await sheet().weapons.pickUp(item, loss?.hands);
  await actor.setFlag(
    "pifia",
    "lost",
    lossesOf(actor).filter(({ id }) => id !== lossId),
  );
}
