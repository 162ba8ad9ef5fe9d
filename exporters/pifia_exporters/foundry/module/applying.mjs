/** Applies results to Foundry's actors. */

import { Applier } from "../../client/applier.mjs";
import { applyEffect } from "./effects.mjs";
import { reportFalls } from "./falls.mjs";
import { health } from "./health.mjs";
import { askOtherModules, tellOtherModules } from "./hooks.mjs";
import { link } from "./host.mjs";
import { drawIcons } from "./icons.mjs";
import { setting } from "./settings.mjs";
import { report } from "./text.mjs";
import { actorOf, tokenOf } from "./tokens.mjs";
import { postCard } from "./ui/card.mjs";
import { review } from "./ui/review.mjs";

export const applier = new Applier(link, {
  // In the world, not the browser: whichever GM applies next must know what was done.
  receipts: { load: () => setting("receipts"), save: (all) => game.settings.set("pifia", "receipts", all) },
  hp(token) {
    const actor = actorOf(token);
    return (actor && health(actor, tokenOf(token))?.value) ?? null;
  },
  apply: applyEffect,
  review: async (offer, reason, cancelled) => askOtherModules(offer, await review(offer, reason, cancelled)),
  async show(resolution, receipts) {
    const conditions = resolution.effects.filter((effect) => effect.kind === "condition");
    const omitted = conditions.filter(
      (effect) => receipts.effects[resolution.effects.indexOf(effect)]?.skipped,
    );
    await drawIcons(new Set(conditions.map(({ token }) => token)), () => [
      ...omitted,
      ...unreviewed(resolution.id),
    ]);
    tellOtherModules(resolution, receipts);
    await postCard(resolution, receipts);
    await reportFalls(resolution, receipts);
  },
  fail: report,
});

/**
 * The conditions that waiting offers add. The bridge already counts them, but they get no icon until the GM agrees.
 * @param {string} [except]  The id of an offer to leave out.
 * @returns {{ instance: string }[]}
 */
export function unreviewed(except) {
  const effects = applier.offers.filter(({ id }) => id !== except).flatMap((offer) => offer.effects);
  return effects.flatMap((effect) => (effect.kind === "condition" && effect.op === "add" ? [effect] : []));
}
