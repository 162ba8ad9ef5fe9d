/**
 * The world's clock drives the conditions that last for a time.
 *
 * A calendar may tick every second, and a round moves the clock too. So the bridge is told only while such a
 * condition is running, and then only when one runs out or enough has passed to show on its icon.
 *
 * The setting `clock` holds the moment up to which it has been told, and the id of the next event. An event that is
 * sent twice, after a crash or from two tabs, is therefore played once.
 */

import { Offline } from "../../client/errors.mjs";
import { freshId } from "../../client/random.mjs";
import { fighterOf } from "./fighters.mjs";
import { isHost, link, onBecomingApplier } from "./host.mjs";
import { setting } from "./settings.mjs";
import { report } from "./text.mjs";
import { snapshot } from "./tokens.mjs";

const [MINUTE, HOUR] = [60, 3600];
const LONGEST_EVENT = 1e12;

let working = Promise.resolve();

export function followClock() {
  Hooks.on("updateWorldTime", (now, delta) => {
    if (!isHost() || (link.status === "online" && !link.isApplier)) return;
    inTurn(() => check(now - delta, false)).catch((error) => error instanceof Offline || report(error));
  });
  onBecomingApplier(() => inTurn(() => check(null, false)));
}

/** Tells the bridge of all the time that has passed, so that none of it counts against a condition that is to come. */
export function catchUp() {
  return inTurn(() => check(null, true));
}

/** @param {() => Promise<void>} task */
function inTurn(task) {
  const next = working.then(task);
  working = next.catch(() => {});
  return next;
}

/**
 * @param {number | null} tickedFrom  Where the clock stood, if it has just moved.
 * @param {boolean} atOnce
 */
async function check(tickedFrom, atOnce) {
  const told = setting("clock").told ?? tickedFrom;
  if (told === null) return;
  const isNew = setting("clock").told === undefined;
  if (link.status !== "online") return isNew ? mark(told) : undefined;
  const now = game.time.worldTime;
  const { bearers } = await link.call("scene", {});
  const timed = bearers.filter(({ conditions }) => conditions.some(({ seconds }) => seconds));
  if (!timed.length) return isNew ? undefined : mark(null);
  // Going back a round and on again counts once. Going back further is the GM setting the calendar.
  if (now < told - HOUR) return mark(now);
  if (isNew) await mark(told);

  const left = Math.min(
    ...timed.flatMap(({ conditions }) => conditions.flatMap(({ seconds }) => seconds ?? [])),
  );
  const seconds = Math.min(Math.floor(now - told), LONGEST_EVENT);
  if (seconds < (atOnce ? 1 : Math.min(left, Math.max(MINUTE, left / 10)))) return;
  const tokens = snapshot(...timed.map(({ token }) => fighterOf(token)));
  const passed = await link.call("pass_time", { event_id: `time-${setting("clock").next}`, seconds, tokens });
  await mark(told + (passed.seconds ?? seconds));
  if (passed.replayed) await check(null, atOnce);
}

/** @param {number | null} told  Null while no condition is running on the clock. */
async function mark(told) {
  await game.settings.set("pifia", "clock", told === null ? {} : { told, next: freshId() });
}
