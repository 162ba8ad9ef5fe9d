/**
 * The combat tracker drives the timers.
 *
 * A turn's event id holds its combat, round, combatant and the server's time. So every tab gives one turn the
 * same id, a turn played again after a rewind gets a new one, and a rewind can tell where the bridge stands.
 */

import { undoId } from "../../client/ids.mjs";
import { isHost, link } from "./host.mjs";
import { anyHidden, idOf } from "./tokens.mjs";

export function followCombat() {
  // `prior` can't be trusted: it is a live object, and a system's own updates overwrite it before the hook fires.
  Hooks.on("combatTurnChange", (combat, _prior, current) => {
    if (!isHost()) return;
    const combatant = current.round ? combat.combatants.get(current.combatantId ?? "") : null;
    const token = combatant?.token;
    void link.send("turn", {
      event_id: ["turn", combat.id, current.round, current.combatantId, combat._stats.modifiedTime].join("/"),
      active: token ? [idOf(token)] : [],
      tokens: token ? [{ id: idOf(token), name: token.name }] : [],
      context: { hidden: combatant?.hidden ? "yes" : anyHidden([token]) },
    });
  });
  Hooks.on("deleteCombat", (combat) => {
    if (isHost() && combat.round) void link.send("end_scene", { event_id: `end-${combat.id}` });
  });
}

/**
 * Reads back an id that `followCombat` made. Any other id, such as a turn passed by hand, gives null.
 * @param {string | null} eventId
 */
function readTurnId(eventId) {
  const [kind, combat, round, combatant, time] = eventId?.split("/") ?? [];
  return kind === "turn" ? { combat, round: Number(round), combatant, time: Number(time) } : null;
}

/**
 * Undoes the bridge's turns that lie ahead of this one in the same combat.
 * @param {string} eventId
 * @returns {Promise<boolean>} Whether the turn still has to be sent.
 */
export async function rewindTo(eventId) {
  const wanted = readTurnId(eventId);
  if (!wanted) return true;
  const order = game.combats.get(wanted.combat ?? "")?.turns.map((combatant) => combatant.id) ?? [];
  const place = (/** @type {string | undefined} */ combatant) => order.indexOf(combatant ?? "");
  for (;;) {
    const { turn } = await link.call("scene", {});
    const latest = readTurnId(turn);
    if (!turn || !latest || latest.combat !== wanted.combat) return wanted.round > 0;
    if (latest.time > wanted.time) return false; // Another tab has already gone further.
    if (latest.round === wanted.round && latest.combatant === wanted.combatant) return false;
    const known = place(wanted.combatant) >= 0;
    const ahead =
      latest.round - wanted.round || (known ? place(latest.combatant) - place(wanted.combatant) : 0);
    if (ahead <= 0) return true;
    // A turn changes only conditions, which are drawn from the bridge, so there is nothing to wait for.
    await link.call("ack", { resolution: turn });
    await link.call("undo", { event_id: undoId(turn), resolution: turn });
  }
}
