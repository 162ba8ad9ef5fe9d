/**
 * The last step before a queued request leaves, and what to do when the bridge refuses one.
 *
 * @import { Refusal } from "../../client/errors.mjs"
 * @import { QueuedRequest } from "../../client/link.mjs"
 */

import { CONFLICT } from "../../client/errors.mjs";
import { applier } from "./applying.mjs";
import { catchUp } from "./clock.mjs";
import { fighterOf } from "./fighters.mjs";
import { link } from "./host.mjs";
import { notify } from "./text.mjs";
import { idOf, snapshot } from "./tokens.mjs";
import { deliverTurn, orderOf } from "./turns.mjs";
import { pickFighter } from "./ui/pick-fighter.mjs";

/** @param {QueuedRequest} entry */
export async function deliver(entry) {
  await applier.settled();
  if (["roll", "act", "answer"].includes(entry.method)) await catchUp();
  if (entry.method === "turn") return deliverTurn(entry.params, entry.at);
  if (entry.method === "end_scene" && entry.params.order)
    return link.call("end_scene", { ...entry.params, order: await orderOf(entry.params.order) });
  return applier.deliver(entry);
}

/** @param {{ entry: QueuedRequest, error: Refusal }} refusal */
export async function explainRefusal({ entry, error }) {
  if (entry.method === "answer" && error.code === CONFLICT) return; // An earlier answer settled it.
  if (entry.method === "roll" && error.field === "weapon.damage") {
    // The bridge can't roll the system's formula. Sent with none, it asks the GM for the damage.
    return link.send("roll", { ...entry.params, weapon: { ...entry.params.weapon, damage: null } });
  }
  if (entry.method === "roll" && error.field === "target") {
    const target = await pickFighter("pick_target", fighterOf(entry.params.attacker));
    if (!target) return;
    // The roll's own snapshot is kept, since it shows whether the system has dealt the damage meanwhile.
    const known = entry.params.tokens;
    const added = snapshot(target).filter(({ id }) => id === idOf(target) && !known.some((t) => t.id === id));
    return link.send("roll", { ...entry.params, target: idOf(target), tokens: [...known, ...added] });
  }
  notify(error.message, error.code === CONFLICT ? "warn" : "error");
}
