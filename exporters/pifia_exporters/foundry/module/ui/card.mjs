/**
 * The chat card. It holds nothing that only the GM may see, since even a whisper reaches every browser.
 *
 * @import { Effect, Resolution } from "pifia/protocol"
 * @import { Receipt, Receipts } from "../../../client/receipts.mjs"
 */

import { diceList } from "../../../client/dice.mjs";
import { h } from "../../../client/dom.mjs";
import { eventOf, isAbout } from "../../../client/receipts.mjs";
import { link } from "../host.mjs";
import { meetsImmunity } from "../immunities.mjs";
import { setting } from "../settings.mjs";
import { chatHTML, notify, t } from "../text.mjs";
import { tokenOf } from "../tokens.mjs";
import { diceOf } from "./dice-so-nice.mjs";
import { hideNames } from "./names.mjs";

/**
 * @param {Resolution} resolution
 * @param {string[]} effects
 */
export function cardBody(resolution, effects) {
  return h(
    "div",
    { className: "pifia pifia-card" },
    h("h4", {}, resolution.title),
    resolution.text
      .split("\n")
      .map((line) => h("p", resolution.notes?.includes(line) ? { className: "note" } : {}, line)),
    diceList(resolution.rolls, setting("pack").rolls),
    h(
      "ul",
      { className: "effects" },
      effects.map((text) => h("li", {}, text)),
    ),
  );
}

/**
 * @param {Resolution} resolution
 * @param {Receipts} receipts
 */
export async function postCard(resolution, receipts) {
  const { id, seq, epoch, undoes, method, context } = resolution;
  const cards = game.messages.filter((message) => Boolean(message.flags.pifia?.card));
  const reversed = cards.filter(({ flags }) => flags.pifia?.card?.root === undoes);
  if (cards.some(({ flags }) => flags.pifia?.card && isAbout(flags.pifia.card, resolution))) return;
  for (const card of reversed)
    await card.update({ flags: { pifia: { undone: true, undo: { seq, epoch } } } });
  const wanted = undoes ? reversed.length > 0 : hasNews(resolution);
  if (!wanted) return;

  const happened = [...resolution.effects.entries()].filter(([index]) => !receipts.effects[index]?.skipped);
  const texts = resolution.effects.flatMap(
    (effect, index) => whatHappened(effect, receipts.effects[index]) ?? [],
  );
  const struck = happened.flatMap(([, effect]) =>
    effect.kind === "hp" && effect.ordinary ? [effect.token] : [],
  );
  await ChatMessage.implementation.create({
    content: chatHTML(hideNames(cardBody(resolution, texts), resolution)),
    speaker: { alias: "Pifia" },
    ...audienceOf(resolution),
    flags: {
      pifia: {
        dice: diceOf(resolution.rolls),
        card: {
          id,
          epoch,
          root: eventOf(resolution),
          method,
          table: resolution.table,
          message: context.message ?? "",
          struck,
        },
      },
    },
  });
  for (const warning of resolution.warnings) notify(warning);
}

/**
 * An effect's line, with what the game system made of it. Null for one that was left out.
 * @param {Effect} effect
 * @param {Partial<Receipt> | undefined} receipt
 */
export function whatHappened(effect, receipt) {
  if (meetsImmunity(effect) && effect.op !== "remove") {
    const condition = setting("pack").conditions[effect.condition]?.name ?? effect.condition;
    return t("immune", { name: effect.token_name, condition });
  }
  if (receipt?.skipped) return null;
  if (effect.kind !== "hp") return effect.text;
  const [taken, change] = [receipt?.memo?.taken, receipt?.change ?? 0];
  if (typeof taken === "number") return t("resisted", { effect: effect.text, taken });
  return change === effect.delta ? effect.text : t("really", { effect: effect.text, change });
}

/**
 * A quiet turn gets no card, and nor does an attack that was neither a critical nor a fumble. Nor does the clock
 * running down, or the end of a condition that never took.
 * @param {Resolution} resolution
 */
function hasNews({ method, table, quiet, context, effects, rolls, notes, warnings }) {
  const isAttack = method === "roll" || (method === "answer" && context.roller);
  if (quiet || (isAttack && table === null)) return false;
  const isSilent = (/** @type {Effect} */ effect) =>
    effect.kind === "condition" &&
    (effect.op === "remove" ? meetsImmunity(effect) : effect.op === "update" && method === "pass_time");
  const hasMore = table !== null || [rolls, notes ?? [], warnings].some((list) => list.length > 0);
  return hasMore || effects.length === 0 || !effects.every(isSilent);
}

/** Gives their buttons back to the cards whose undo a restore has made the bridge forget. */
export async function reopenCards() {
  const undone = game.messages.contents.flatMap((card) => {
    const { undone, undo } = card.flags.pifia ?? {};
    return undone && undo ? [{ card, ...undo }] : [];
  });
  for (const { card, seq, epoch } of undone.sort((a, b) => b.seq - a.seq)) {
    const [recorded] = (await link.call("history", { after: seq - 1, limit: 1 })).resolutions;
    if (recorded?.epoch === epoch) return; // This one stands, and so do all before it.
    await card.update({ flags: { pifia: { undone: false } } });
  }
}

/** @param {Resolution} resolution */
function audienceOf({ visibility, context, effects }) {
  const gms = game.users.filter((user) => user.isGM).map((user) => user.id);
  const roller = context.roller && game.users.has(context.roller) ? [context.roller] : [];
  // A card must not give away a token that the GM has hidden.
  const hidden = context.hidden || effects.some(({ token }) => tokenOf(token)?.hidden);
  const whisper = {
    public: hidden ? gms : [],
    gm: [...new Set([...gms, ...roller])],
    blind: gms,
    self: roller.length ? roller : gms,
  }[visibility];
  return { whisper, blind: visibility === "blind" };
}
