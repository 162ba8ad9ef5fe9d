/**
 * Conditions as icons. They have no duration in Foundry: the bridge keeps the time, and they mirror it.
 *
 * @import { Borne } from "pifia/protocol"
 */

import { link } from "./host.mjs";
import { setting } from "./settings.mjs";
import { actorOf } from "./tokens.mjs";

/** Marks our own deletions, which reach every client's hooks like anyone else's. */
const OURS = { pifia: true, render: true };
const ALWAYS_SHOW = 2;

let drawing = Promise.resolve();

/** pf2e refuses active effects, and draws icons from items of type `effect`. */
const usesItems = () => game.system.id === "pf2e";

/**
 * Pifia's icons on an actor, each with the condition that it shows. Worlds store that under the flag `borne`.
 * @param {Actor | null} actor
 */
export function iconsOf(actor) {
  const documents = [...(actor?.effects ?? []), ...(actor?.items ?? [])];
  return documents.flatMap((icon) => {
    const borne = icon.flags.pifia?.borne;
    return borne ? [{ icon, borne }] : [];
  });
}

/**
 * One drawing at a time, or two could each add the same missing icon.
 * @param {Iterable<string>} tokens
 * @param {() => { instance: string }[]} withheld  Instances not to add yet.
 */
export function drawIcons(tokens, withheld) {
  const next = drawing.then(async () => {
    for (const token of tokens) {
      const actor = actorOf(token);
      if (actor) await reconcile(actor, (await link.call("state", { token })).conditions, withheld());
    }
  });
  drawing = next.catch(() => {});
  return next;
}

/**
 * @param {Actor} actor
 * @param {Borne[]} conditions
 * @param {{ instance: string }[]} withheld
 */
async function reconcile(actor, conditions, withheld) {
  const missing = new Map(conditions.map((borne) => [borne.instance, borne]));
  for (const { icon, borne: drawn } of iconsOf(actor)) {
    // After a restore, an instance's id can come again for another condition.
    const borne = conditions.find(
      ({ instance, condition }) =>
        missing.has(instance) && instance === drawn.instance && condition === drawn.condition,
    );
    if (borne) missing.delete(borne.instance);
    const changes = borne && { name: borne.text, flags: { pifia: { borne } } };
    if (!changes) await icon.delete(OURS);
    // The two branches are alike, but the types need to know which kind of document it is.
    else if (changes.name !== drawn.text)
      await (icon instanceof Item ? icon.update(changes) : icon.update(changes));
  }
  for (const { instance } of withheld) missing.delete(instance);
  for (const borne of missing.values()) await addIcon(actor, borne);
}

/**
 * @param {Actor} actor
 * @param {Borne} borne
 */
async function addIcon(actor, borne) {
  const img = setting("pack").conditions[borne.condition]?.icon ?? "icons/svg/hazard.svg";
  const icon = { name: borne.text, img, flags: { pifia: { borne } } };
  if (usesItems()) {
    await actor.createEmbeddedDocuments("Item", [{ ...icon, type: "effect" }]);
  } else {
    // A status is what makes v13 draw it; v14 goes by `showIcon`.
    const shown = game.release.generation >= 14 ? { showIcon: ALWAYS_SHOW } : {};
    await actor.createEmbeddedDocuments("ActiveEffect", [
      { ...icon, statuses: [`pifia-${borne.condition}`], ...shown },
    ]);
  }
}
