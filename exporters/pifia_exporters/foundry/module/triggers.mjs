/**
 * What sets a table off: a recognised roll, a draw, or somebody's click.
 *
 * @import { Visibility } from "pifia/protocol"
 * @import { Fighter } from "./tokens.mjs"
 */

import { command } from "./commands.mjs";
import { fighterFor, speakerOf } from "./fighters.mjs";
import { isHost, link } from "./host.mjs";
import { sendAttack } from "./rolls.mjs";
import { setting } from "./settings.mjs";
import { readAttack } from "./systems/index.mjs";
import { readDraw } from "./tables.mjs";
import { notify, report, t } from "./text.mjs";
import { targetsOf } from "./tokens.mjs";
import { pickFighter } from "./ui/pick-fighter.mjs";

export function watchRolls() {
  Hooks.on("createChatMessage", (message) => {
    if (isHost()) onMessage(message).catch(report);
  });
}

/** @param {ChatMessage} message */
async function onMessage(message) {
  const draw = message.flags.core?.RollTable ? await readDraw(message) : undefined;
  const attack = draw === undefined && setting("automatic") ? readAttack(message) : draw;
  if (!attack || !(attack.roll.outcome || attack.roll.attack_roll || attack.roll.table)) return;
  let attacker = speakerOf(message);
  if (!attacker && !attack.roll.attack_roll && (link.isApplier || link.status !== "online")) {
    attacker = await pickFighter("pick_attacker", null);
  }
  if (!attacker) return;
  const context = { roller: message.author?.id, message: message.id };
  const event = { event_id: `msg-${message.id}`, visibility: visibilityOf(message), context };
  // `game.user.targets` would be the GM's own, not the roller's.
  await sendAttack(event, attacker, { targets: targetsOf(message.author), ...attack });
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
