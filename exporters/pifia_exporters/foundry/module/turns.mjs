/**
 * Sends queued turns. One move of the tracker can be several, and each must start from the HP that the one
 * before leaves. So the move stays in the queue, and takes one step each time that the queue comes round to it.
 *
 * @import { Methods } from "pifia/protocol"
 * @import { Step, Turn } from "./tracker.mjs"
 */

import { undoId } from "../../client/ids.mjs";
import { UNFINISHED } from "../../client/link.mjs";
import { fighterIn, seatsIn, turnOf } from "./combat.mjs";
import { fighterOf } from "./fighters.mjs";
import { link } from "./host.mjs";
import { snapshot } from "./tokens.mjs";
import { readTurnId, stepsFor, turnId } from "./tracker.mjs";

/** @typedef {Methods["turn"]["params"]} TurnEvent */

/** The most that the bridge lists, and so the furthest that one move can go back. */
const TURNS_READ = 1000;
const MOST_TOKENS = 2000;
/** How long another tab leaves a move to the applier, which may be in a browser with a queue of its own. */
const APPLIERS_TIME_MS = 10_000;

/** @type {{ id: string, order: string | null, steps: Step[] } | undefined} What is left of the move in hand. */
let plan;

/**
 * @param {TurnEvent} event
 * @param {number} queuedAt
 */
export async function deliverTurn(event, queuedAt) {
  const move = readTurnId(event.event_id);
  if (!move) return playTurn(event);
  // Tabs share the queue, and only the applier knows when a turn's damage has landed.
  if (!link.isApplier && Date.now() - queuedAt < APPLIERS_TIME_MS) {
    await new Promise((resolve) => setTimeout(resolve, 250));
    return UNFINISHED;
  }
  if (plan?.id !== event.event_id) plan = await planMove(move, Number(event.context?.direction ?? 0));
  const { order, steps } = plan;
  if (steps[0]) await takeStep(steps[0], { ...event, order });
  steps.shift();
  return steps.length ? UNFINISHED : undefined;
}

/**
 * Each combat is a turn order of its own. Release 0.1 named none, so a combat that it began goes on with none.
 * @param {string} combat
 */
export async function orderOf(combat) {
  const { turn } = await link.call("scene", {});
  return readTurnId(turn)?.combat === combat ? null : combat;
}

/**
 * @param {Turn} move
 * @param {number} direction
 */
async function planMove(move, direction) {
  const order = await orderOf(move.combat);
  const { turns } = await link.call("scene", { order, turns: TURNS_READ });
  const since = turns.findLastIndex((id) => readTurnId(id)?.combat !== move.combat) + 1;
  const played = turns.slice(since).flatMap((id) => readTurnId(id) ?? []);
  const steps = stepsFor(move, direction, played, seatsIn(game.combats.get(move.combat)));
  return { id: turnId(move), order, steps };
}

/**
 * @param {Step} step
 * @param {TurnEvent} move  As it was queued, which holds even if its combat has ended since.
 */
async function takeStep(step, move) {
  const id = turnId(step.turn);
  if (step.do === "undo") {
    // The turn may wait behind a preview. It changes no HP, or the queue would be held, so it can be acked.
    if (link.isApplier) await link.call("ack", { resolution: id });
    await link.call("undo", { event_id: undoId(id), resolution: id });
    return;
  }
  const combatant = game.combats.get(step.turn.combat)?.combatants.get(step.turn.combatant);
  const event = id === move.event_id ? move : { ...move, ...turnOf(combatant), event_id: id };
  await playTurn(step.counts ? event : { ...event, active: [] }, combatant);
}

/**
 * Sends a turn with the tokens that conditions' steps may read, as they are at this moment.
 * @param {TurnEvent} event
 * @param {Combatant} [combatant]  A linked actor may have tokens on several scenes, and this says which one.
 */
async function playTurn(event, combatant) {
  const scene = await link.call("scene", { order: event.order });
  const playing = new Set([...event.active, ...scene.active]);
  const involved = scene.bearers
    .map(({ token, causes }) => [token, ...causes])
    .filter((ids) => ids.some((id) => playing.has(id)));
  const current = scene.bearers.length
    ? snapshot(fighterIn(combatant), ...involved.flat().map(fighterOf))
    : [];
  const ids = new Set(current.map(({ id }) => id));
  const named = (event.tokens ?? []).filter(({ id }) => !ids.has(id));
  await link.call("turn", { ...event, tokens: [...current, ...named].slice(0, MOST_TOKENS) });
}
