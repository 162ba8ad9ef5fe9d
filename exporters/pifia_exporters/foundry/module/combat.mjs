/** Queues each move of a combat tracker, and each combat's end. `turns.mjs` sends them. */

import { isHost, link } from "./host.mjs";
import { report } from "./text.mjs";
import { anyHidden, idOf } from "./tokens.mjs";
import { turnId } from "./tracker.mjs";

/** @import { Seat } from "./tracker.mjs" */

/** @type {WeakMap<Combat, { time: unknown, direction: unknown }>} Each combat's latest update. */
const updates = new WeakMap();

export function followCombat() {
  Hooks.on("updateCombat", (combat, _changes, options) => {
    const direction = "direction" in options ? options.direction : 0;
    updates.set(combat, { time: combat._stats.modifiedTime, direction });
  });
  // `prior` can't be trusted: it is a live object, and a system's own updates overwrite it before the hook fires.
  Hooks.on("combatTurnChange", (combat, _prior, current) => {
    if (queuesHere()) queueMove(combat, current).catch(report);
  });
  Hooks.on("deleteCombat", (combat) => {
    if (queuesHere() && combat.round) void queueEnd(combat);
  });
}

/** While the link is down, any of the host's tabs may be the next applier. */
function queuesHere() {
  return isHost() && (link.isApplier || link.status !== "online");
}

/**
 * @param {Combat} combat
 * @param {Combat.HistoryData} current
 */
async function queueMove(combat, { round, combatantId }) {
  const time = combat._stats.modifiedTime ?? 0;
  // Only `updateCombat` says which button was pressed, and it may fire just after this hook.
  await Promise.resolve();
  const update = updates.get(combat);
  const direction = update?.time === time ? Math.sign(Number(update.direction)) || 0 : 0;
  // A direction belongs to one move. Removing a combatant moves the tracker again, and leaves the time as it was.
  updates.delete(combat);
  const { active, tokens, context } = turnOf(round ? combat.combatants.get(combatantId ?? "") : undefined);
  await link.send("turn", {
    event_id: turnId({ combat: combat.id ?? "", round: round ?? 0, combatant: combatantId ?? "", time }),
    active,
    tokens,
    context: { ...context, direction: String(direction) },
  });
}

/** @param {Combat} ended */
function queueEnd(ended) {
  const others = game.combats.filter((combat) => combat !== ended && combat.started);
  const fighting = others.flatMap((combat) => combat.turns.flatMap((combatant) => turnOf(combatant).active));
  return link.send("end_scene", {
    event_id: `end-${ended.id}`,
    order: ended.id,
    spare: [...new Set(fighting)],
  });
}

/** @param {Combatant | undefined} combatant */
export function fighterIn(combatant) {
  return combatant?.token ?? combatant?.actor ?? null;
}

/**
 * What a `turn` event says of the combatant whose turn it is.
 * @param {Combatant | undefined} combatant
 */
export function turnOf(combatant) {
  const fighter = fighterIn(combatant);
  return {
    active: fighter ? [idOf(fighter)] : [],
    tokens: fighter ? [{ id: idOf(fighter), name: fighter.name }] : [],
    context: { hidden: combatant?.hidden ? "yes" : anyHidden([fighter]) },
  };
}

/**
 * One token that is in the tracker twice, such as a boss, has two turns. Two linked tokens share one.
 * @param {Combat | undefined} combat
 * @returns {Seat[]}
 */
export function seatsIn(combat) {
  const combatants = combat?.turns ?? [];
  return combatants.map(({ id, token, actor, _stats }) => ({
    id: id ?? "",
    joined: _stats.createdTime ?? 0,
    twins: combatants
      .filter((other) => actor && other.actor === actor && other.token !== token)
      .map((other) => other.id ?? ""),
  }));
}
