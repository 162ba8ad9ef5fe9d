/**
 * Conditions as icons. They have no duration in Foundry: the bridge keeps the time, and they mirror it.
 *
 * @import { Borne } from "pifia/protocol"
 */

import { h } from "../../client/dom.mjs";
import { link } from "./host.mjs";
import { withReminder } from "./reminders.mjs";
import { setting } from "./settings.mjs";
import { sheet } from "./systems/sheets.mjs";
import { chatHTML } from "./text.mjs";
import { actorOf } from "./tokens.mjs";

/** Marks our own deletions, which reach every client's hooks like anyone else's. */
const OURS = { pifia: true, render: true };

let drawing = Promise.resolve();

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
    if (!borne) await icon.delete(OURS);
    else if (!isSame(borne, drawn)) {
      const changes = iconData(actor, borne);
      // The two branches are alike, but the types need to know which kind of document it is.
      await (icon instanceof Item ? icon.update(changes) : icon.update(changes));
    }
  }
  for (const { instance } of withheld) missing.delete(instance);
  const system = sheet().conditions;
  for (const borne of missing.values()) {
    const img = setting("pack").conditions[borne.condition]?.icon ?? "icons/svg/hazard.svg";
    await actor.createEmbeddedDocuments(system.document, [{ ...iconData(actor, borne), img }]);
  }
  await system.settle?.(
    actor,
    iconsOf(actor).map(({ borne }) => borne),
  );
}

/**
 * @param {Borne} borne
 * @param {Borne} drawn
 */
function isSame(borne, drawn) {
  const earlier = new Map(Object.entries(drawn));
  return Object.entries(borne).every(
    ([key, value]) => JSON.stringify(value) === JSON.stringify(earlier.get(key)),
  );
}

/**
 * @param {Actor} actor
 * @param {Borne} borne
 */
function iconData(actor, borne) {
  const rules = chatHTML(h("p", {}, setting("pack").conditions[borne.condition]?.rules));
  const automatic = sheet().conditions.automate(actor, borne, rules);
  // A list, because an update would merge an object with the one before.
  const applied = Object.entries(automatic.modifiers);
  return { ...automatic.data, name: withReminder(borne, automatic), flags: { pifia: { borne, applied } } };
}
