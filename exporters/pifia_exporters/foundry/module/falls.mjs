/**
 * Reaching 0 hit points rolls the pack's table for `down`, if it has one.
 *
 * @import { Methods, Resolution } from "pifia/protocol"
 * @import { Receipts } from "../../client/receipts.mjs"
 */

import { placeOf } from "../../client/ids.mjs";
import { freshId } from "../../client/random.mjs";
import { eventOf } from "../../client/receipts.mjs";
import { readText } from "./data.mjs";
import { kills } from "./effects.mjs";
import { fighterOf, sheetOf } from "./fighters.mjs";
import { health, isBeingChanged } from "./health.mjs";
import { isHost, link } from "./host.mjs";
import { setting } from "./settings.mjs";
import { report } from "./text.mjs";
import { anyHidden, idOf, idOfActor, snapshot, tokenOf } from "./tokens.mjs";

const hasTable = () => "down" in setting("pack").triggers;

/** Falls that something else causes: the system's damage, another module, or the GM's own typing. */
export function watchFalls() {
  // Only the browser that makes a change sees the HP before it. Its note travels with the change, and gives every
  // tab the same id for the event.
  Hooks.on("preUpdateActor", (actor, changes, options) => {
    if (hasTable() && changes.system && !isBeingChanged(actor) && (hitPoints(actor) ?? 0) > 0)
      Object.assign(options, { pifiaStanding: { ...standing(options), [noteKey(actor)]: freshId() } });
  });
  Hooks.on("updateActor", (actor, _changes, options) => {
    const id = readText(standing(options), noteKey(actor));
    if (id && isHost() && (hitPoints(actor) ?? 1) <= 0)
      sendFall(`down-${id}`, idOfActor(actor), {}).catch(report);
  });
}

/**
 * Several actors that are updated together share their options, so each has its own note in them.
 * @param {object} options
 * @returns {object}
 */
function standing(options) {
  return "pifiaStanding" in options ? Object(options.pifiaStanding) : {};
}

/** @param {Actor} actor */
function noteKey(actor) {
  return idOfActor(actor).replaceAll(".", "-");
}

/** @param {Actor} actor */
function hitPoints(actor) {
  return health(actor, tokenOf(idOfActor(actor)))?.own;
}

/**
 * Falls that a result of Pifia's has caused, where it is known who struck and with what.
 * @param {Resolution} resolution
 * @param {Receipts} receipts
 */
export async function reportFalls(resolution, receipts) {
  if (resolution.undoes || !hasTable()) return;
  for (const [index, { token }] of resolution.effects.entries()) {
    if (!receipts.effects[index]?.memo?.fell || kills(resolution, token)) continue;
    const { attacker, weapon } = resolution.table
      ? await link.call("record", { resolution: eventOf(resolution) })
      : {};
    const { roller, hidden, weapon: item } = resolution.context;
    const blow = {
      attacker,
      weapon,
      visibility: resolution.visibility,
      context: { roller, hidden, weapon: item },
    };
    await sendFall(`down-${placeOf(resolution)}-${index}`, token, blow);
  }
}

/**
 * @param {string} event_id
 * @param {string} token
 * @param {Partial<Methods["roll"]["params"]>} blow
 */
async function sendFall(event_id, token, blow) {
  const fallen = fighterOf(token);
  if (!fallen || (setting("players_only") && !sheetOf(fallen)?.hasPlayerOwner)) return;
  const attacker = fighterOf(blow.attacker) ?? fallen;
  await link.send("roll", {
    ...blow,
    event_id,
    trigger: "down",
    attacker: idOf(attacker),
    target: idOf(fallen),
    tokens: snapshot(fallen, attacker),
    context: { ...blow.context, hidden: blow.context?.hidden ?? anyHidden([fallen, attacker]) },
  });
}
