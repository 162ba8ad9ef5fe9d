/**
 * What sets a table off: a recognised roll, a draw, or somebody's click.
 *
 * @import { Visibility } from "pifia/protocol"
 * @import { Attack } from "./rolls.mjs"
 * @import { Fighter } from "./tokens.mjs"
 */

import { command } from "./commands.mjs";
import { fighterFor, sheetOf, speakerOf } from "./fighters.mjs";
import { isHost, link } from "./host.mjs";
import { isFollowed, noteTake, rememberTakes, takeBack } from "./rerolls.mjs";
import { sendAttack } from "./rolls.mjs";
import { setting } from "./settings.mjs";
import { readAttack } from "./systems/index.mjs";
import { readDraw } from "./tables.mjs";
import { notify, report, t } from "./text.mjs";
import { targetsOf } from "./tokens.mjs";
import { pickFighter } from "./ui/pick-fighter.mjs";

/** @type {Set<Promise<void>>} */
const beingRead = new Set();
/** Rerolls go one at a time, since each may ask the GM about what the one before it left. */
let lastReroll = Promise.resolve();

/** Every GM's tab follows the rolls, because any of them may be the host by the time that one is rolled again. */
export function watchRolls() {
  if (!game.user.isGM) return;
  const read = (/** @type {ChatMessage} */ message) => {
    const reading = onMessage(message)
      .catch(report)
      .finally(() => beingRead.delete(reading));
    beingRead.add(reading);
  };
  Hooks.on("createChatMessage", (message) => {
    if (message.flags.core?.RollTable) onDraw(message).catch(report);
    else read(message);
  });
  Hooks.on("updateChatMessage", (message, changes) => {
    const mayBeReroll = "rolls" in changes || changes.flags?.pifia?.attack;
    if (mayBeReroll && isFollowed(message)) read(message);
  });
  rememberTakes().catch(report);
}

/** Resolves when each roll so far has been queued for the bridge, or passed over. */
export async function allRollsRead() {
  while (beingRead.size) await Promise.all(beingRead);
}

/** @param {ChatMessage} message */
async function onDraw(message) {
  const draw = isHost() && (await readDraw(message));
  const attacker = draw && (await attackerOf(message, draw));
  if (attacker) await send(message, `msg-${message.id}`, attacker, draw);
}

/** @param {ChatMessage} message */
async function onMessage(message) {
  const attack = readAttack(message);
  const { take, replaces } = noteTake(message, attack) ?? {};
  if (!attack || !take || !isHost()) return;
  if (!replaces) return onAttack(message, take.event, attack);
  if (!isInCharge()) return;
  lastReroll = lastReroll
    .then(() => takeBack(replaces, speakerOf(message)?.name ?? message.speaker.alias ?? ""))
    .then(() => onAttack(message, take.event, attack))
    .catch(report);
  await lastReroll;
}

/**
 * @param {ChatMessage} message
 * @param {string} eventId
 * @param {Attack} attack
 */
async function onAttack(message, eventId, attack) {
  if (!setting("automatic") || !(attack.roll.outcome || attack.roll.attack_roll)) return;
  const speaker = speakerOf(message);
  const isPlayers = speaker ? sheetOf(speaker)?.hasPlayerOwner : !message.author?.isGM;
  if (setting("players_only") && !isPlayers) return;
  const attacker = await attackerOf(message, attack);
  if (attacker) await send(message, eventId, attacker, attack);
}

/** Of the host's tabs, only one may ask the GM. */
function isInCharge() {
  return link.isApplier || link.status !== "online";
}

/**
 * The GM is not asked about a plain roll, which is seldom a critical or a fumble.
 * @param {ChatMessage} message
 * @param {Attack} attack
 */
async function attackerOf(message, attack) {
  const mayAsk = isInCharge() && !attack.roll.attack_roll;
  return speakerOf(message) ?? (mayAsk ? pickFighter("pick_attacker", null) : null);
}

/**
 * @param {ChatMessage} message
 * @param {string} event_id
 * @param {Fighter} attacker
 * @param {Attack} attack
 */
function send(message, event_id, attacker, attack) {
  const context = { roller: message.author?.id, message: message.id };
  const event = { event_id, visibility: visibilityOf(message), context };
  // `game.user.targets` would be the GM's own, not the roller's.
  return sendAttack(event, attacker, { targets: targetsOf(message.author), ...attack });
}

/**
 * @typedef {object} RollOptions
 * @property {"melee" | "ranged"} [attack]
 * @property {Fighter | null} [attacker]  The selected token or the user's character, if not given.
 * @property {Fighter | null} [target]  The targeted token, if not given.
 * @property {string} [damage]  A formula.
 * @property {ChatMessage} [message]  The roll that it is for.
 * @property {boolean} [preview]
 */

/**
 * @param {"critical" | "fumble"} outcome
 * @param {RollOptions} options
 */
export async function rollByHand(outcome, { attack = "melee", damage, message, preview, ...given }) {
  const attacker =
    given.attacker ??
    (message && speakerOf(message)) ??
    canvas.tokens?.controlled[0]?.document ??
    fighterFor(game.user.character);
  if (!attacker?.isOwner) return notify(t("select_token"));
  const fromRoll = message ? (readAttack(message)?.targets ?? targetsOf(message.author)) : [];
  const targets = (fromRoll.length ? fromRoll : targetsOf(game.user)).filter((token) => token !== attacker);
  let target = given.target ?? (targets.length === 1 ? targets[0] : null);
  if (!target && outcome === "critical") {
    target = await pickFighter("pick_target", attacker);
    if (!target) return;
  }
  const visibility = message ? visibilityOf(message) : chosenVisibility();
  const tokens = { attacker: attacker.uuid, target: target?.uuid };
  await command({
    do: "roll",
    attack,
    outcome,
    ...tokens,
    visibility,
    damage,
    preview,
    message: message?.id ?? "",
  });
}

/**
 * @param {ChatMessage} message
 * @returns {Visibility}
 */
function visibilityOf({ blind, whisper, author }) {
  if (blind) return "blind";
  if (!whisper.length) return "public";
  return whisper.every((id) => id === author?.id) ? "self" : "gm";
}

/**
 * The mode picked under the chat box: `rollMode` up to v13, `messageMode` after.
 * @returns {Visibility}
 */
function chosenVisibility() {
  const renamed = game.settings.settings.has("core.messageMode");
  const mode = renamed ? game.settings.get("core", "messageMode") : game.settings.get("core", "rollMode");
  return /** @type {const} */ (["gm", "blind", "self"]).find((name) => mode?.startsWith(name)) ?? "public";
}
