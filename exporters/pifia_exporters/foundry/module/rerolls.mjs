/**
 * Rerolls. A message is either edited in place or, as in pf2e, deleted and posted again. Whatever the first roll
 * set off is taken back before the new one counts.
 *
 * @import { Attack } from "./rolls.mjs"
 */

import { h } from "../../client/dom.mjs";
import { undoId } from "../../client/ids.mjs";
import { eventOf } from "../../client/receipts.mjs";
import { applier } from "./applying.mjs";
import { link } from "./host.mjs";
import { setting } from "./settings.mjs";
import { adapter, readAttack } from "./systems/index.mjs";
import { t } from "./text.mjs";
import { ask } from "./ui/dialog.mjs";

/**
 * @typedef {object} Take  One rolling of a message's attack.
 * @property {string} message  The message's id.
 * @property {string} event  The id of the event that it is sent as, which is the same in every tab.
 * @property {string} result  Equal for two takes if the dice came to the same.
 */

/** How many of the log's last messages are read on loading, so that an edit can be told from a reroll. */
const READ_ON_LOADING = 100;

/** @type {Map<string, Take | null>} The latest take of each message, or null if it holds no attack. */
const takes = new Map();
/** @type {Map<string | undefined, Take>} The attack that was last deleted, for each weapon. */
const deleted = new Map();

export async function rememberTakes() {
  Hooks.on("deleteChatMessage", (message) => {
    const take = takes.get(message.id ?? "");
    if (take) deleted.set(adapter()?.origin(message).source, take);
    takes.delete(message.id ?? "");
  });
  for (const message of game.messages.contents.slice(-READ_ON_LOADING))
    noteTake(message, readAttack(message));
}

/** @param {ChatMessage} message */
export function isFollowed(message) {
  return takes.has(message.id ?? "");
}

/**
 * Notes what a new or edited message holds.
 * @param {ChatMessage} message
 * @param {Attack | null} attack
 * @returns {{ take: Take, replaces?: Take } | null} Null unless it is an attack whose dice are new.
 */
export function noteTake(message, attack) {
  const id = message.id ?? "";
  const earlier = takes.get(id) ?? null;
  const { natural, attack_roll, outcome } = attack?.roll ?? {};
  const result = `${attack_roll?.natural ?? natural} ${outcome}`;
  if (!attack || result === earlier?.result) {
    takes.set(id, earlier);
    return null;
  }
  const take = {
    message: id,
    event: earlier ? `msg-${id}-${message._stats.modifiedTime}` : `msg-${id}`,
    result,
  };
  takes.set(id, take);
  return { take, replaces: earlier ?? deletedFor(message) };
}

/** @param {ChatMessage} message */
function deletedFor(message) {
  const system = adapter();
  if (!system?.isReroll?.(message)) return undefined;
  const { source } = system.origin(message);
  const take = deleted.get(source);
  deleted.delete(source);
  return take;
}

/**
 * Withdraws what a take set off. If some of it has already been applied, the GM is asked first.
 * @param {Take} take
 * @param {string} name  The roller's.
 */
export async function takeBack({ message, event }, name) {
  await applier.settled();
  // The GM may also have rolled a table by hand for this message, or corrected its result.
  const events = new Set([
    event,
    ...link.waiting.flatMap(({ method, params }) =>
      method === "roll" && params.context?.message === message ? [params.event_id] : [],
    ),
    ...applier.offers.filter(({ table, context }) => table && context.message === message).map(eventOf),
    ...cardsFor(message).map(({ root }) => root),
  ]);
  const applied = [...events].filter((id) => isApplied(id, message));
  for (const id of events) if (!applied.includes(id)) await withdraw(id, message);
  if (!applied.length) return;
  const pressed = await ask("Pifia", [h("p", {}, t("rolled_again", { name }))], ["undo", "keep_it"]);
  if (pressed === "undo") for (const id of applied) await withdraw(id, message);
}

/**
 * The cards that a message has led to, and that still stand.
 * @param {string} message
 */
function cardsFor(message) {
  return game.messages.contents.flatMap(({ flags }) => {
    const card = flags.pifia?.undone ? undefined : flags.pifia?.card;
    return card?.message === message && card.table && card.method !== "undo" ? [card] : [];
  });
}

/**
 * @param {string} event
 * @param {string} message
 */
function isApplied(event, message) {
  const answers = cardsFor(message).flatMap(({ id, root }) => (root === event ? [id] : []));
  const accepted = setting("receipts").flatMap(({ id, declined }) => (declined ? [] : [id]));
  return [event, ...answers].some((id) => accepted.includes(id)) && !accepted.includes(undoId(event));
}

/**
 * Stops an event wherever it has got to: in the queue, waiting for the GM, or played.
 * @param {string} event
 * @param {string} message
 */
async function withdraw(event, message) {
  const cards = cardsFor(message);
  // A roll that waits for an answer to choose its table has no card yet.
  const isAsking =
    !cards.length && [...link.questions.values()].some(({ context }) => context.message === message);
  const wasPlayed = isAsking || isApplied(event, message) || cards.some(({ root }) => root === event);
  // The applier declines an offer, which undoes its event.
  const isOffered = applier.offers.some((offer) => eventOf(offer) === event);
  await link.withdraw(event);
  applier.withdraw(event);
  if (wasPlayed && !isOffered) await link.send("undo", { event_id: undoId(event), resolution: event });
}
