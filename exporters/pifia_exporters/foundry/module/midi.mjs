/**
 * Midi-QOL runs a dnd5e attack on the roller's client and puts every roll on one card. The roller notes the finished
 * attack on that card, where the host reads it as it reads any message.
 *
 * Midi may apply damage within a second, long before the GM has seen Pifia's result. So a critical's note says
 * `waiting`, which holds Midi's damage back until the host clears it.
 *
 * @import { MidiDamage, MidiDamageItem, MidiWorkflow } from "pifia/foundry"
 */

import { applier } from "./applying.mjs";
import { readNumber, readText } from "./data.mjs";
import { host, isHost, link } from "./host.mjs";
import { wasDealt } from "./systems/damage.mjs";
import { naturalD20 } from "./systems/dice.mjs";
import { report } from "./text.mjs";
import { find } from "./tokens.mjs";
import { allRollsRead } from "./triggers.mjs";

/** Entries of these types in Midi's lists of damage don't come off the HP. */
const NOT_DAMAGE = ["healing", "temphp", "maximum", "vitality", "midi-none"];
/** @type {string} */
const WAITING = "flags.pifia.attack.waiting";

export function followMidi() {
  if (game.system.id !== "dnd5e") return;
  // Midi waits for what these two return.
  Hooks.on("midi-qol.AttackRollComplete", (workflow) => noteAttack(workflow).catch(report));
  Hooks.on("midi-qol.preTargetDamageApplication", async ({ actor }, { workflow, damageItem }) => {
    const card = cardOf(workflow);
    if (!card || !actor) return;
    await stopsWaiting(card);
    if (wasDealt(card, actor)) leaveOutWeapon(damageItem, actor);
  });

  const release = () => void releaseCards().catch(report);
  Hooks.on("updateChatMessage", (message) => message.flags.pifia?.attack?.waiting && release());
  link.on("change", release);
  applier.addEventListener("change", release);
}

/** @param {MidiWorkflow | undefined} workflow */
function cardOf(workflow) {
  const card = find(workflow?.itemCardUuid);
  return card instanceof ChatMessage ? card : null;
}

/**
 * By this point any reaction or optional reroll has been made, and Midi's own rules have had their say.
 * @param {MidiWorkflow} workflow
 */
async function noteAttack(workflow) {
  const { attackRoll, isCritical, isFumble } = workflow;
  if (!attackRoll) return;
  await cardOf(workflow)?.setFlag("pifia", "attack", {
    natural: naturalD20(attackRoll) ?? null,
    outcome: isCritical ? "critical" : isFumble ? "fumble" : null,
    mode: workflow.attackMode ?? readText(attackRoll, "options.attackMode") ?? null,
    ammunition: workflow.ammunition?.id ?? null,
    // These are tokens up to Midi-QOL 14, and may be their documents after.
    targets: Array.from(workflow.targets, (token) => ("document" in token ? token.document : token).uuid),
    waiting: Boolean(isCritical && host()),
  });
}

/**
 * Resolves when the host lets the card go, or when there is no host or card left.
 * @param {ChatMessage} card
 */
async function stopsWaiting(card) {
  const { promise, resolve } = /** @type {PromiseWithResolvers<void>} */ (Promise.withResolvers());
  const check = () => {
    if (!host() || !game.messages.get(card.id ?? "")?.flags.pifia?.attack?.waiting) resolve();
  };
  const names = /** @type {const} */ (["updateChatMessage", "deleteChatMessage", "userConnected"]);
  const hooks = names.map((name) => /** @type {const} */ ([name, Hooks.on(name, check)]));
  check();
  await promise;
  for (const [name, id] of hooks) Hooks.off(name, id);
}

/** @type {Set<ChatMessage>} The link changes often, and a card's update takes a while. */
const beingReleased = new Set();

/** With the bridge down nothing waits: Midi's damage lands first, and Pifia later asks before it adds its own. */
async function releaseCards() {
  await allRollsRead();
  const online = link.status === "online";
  if (!isHost() || (online && (!link.isApplier || link.waiting.length || applier.offers.length))) return;
  const asking = online ? Array.from(link.questions.values(), ({ context }) => context.message) : [];
  for (const card of game.messages) {
    if (!card.flags.pifia?.attack?.waiting || asking.includes(card.id) || beingReleased.has(card)) continue;
    beingReleased.add(card);
    card
      .update({ [WAITING]: false })
      .catch(report)
      .finally(() => beingReleased.delete(card));
  }
}

/**
 * Takes the weapon's own damage out of what Midi is about to apply. Bonus damage, such as a sneak attack, stays.
 * Midi worked its totals out before Pifia's damage landed, so they are worked out again.
 * @param {MidiDamageItem} item
 * @param {Actor} actor
 */
function leaveOutWeapon(item, actor) {
  const lists = item.damageDetails;
  const rest = item.damageDetail.filter((entry) => !lists.defaultDamage?.includes(entry));
  if (rest.length === item.damageDetail.length) return;
  const ifKept = (/** @type {MidiDamage[]} */ calculated = [], /** @type {MidiDamage[]} */ raw = []) =>
    calculated.some((entry) => rest.includes(entry)) ? raw : [];
  const sum = rest.reduce((total, { type, value }) => total + (NOT_DAMAGE.includes(type) ? 0 : value), 0);
  const totalDamage = Math.max(0, Math.floor(sum));
  const oldHP = readNumber(actor.system, "attributes.hp.value") ?? 0;
  const oldTempHP = readNumber(actor.system, "attributes.hp.temp") ?? 0;
  const tempDamage = Math.min(oldTempHP, totalDamage);
  const hpDamage = Math.min(oldHP, totalDamage - tempDamage);
  Object.assign(item, {
    damageDetail: rest,
    rawDamageDetail: [
      ...ifKept(lists.bonusDamage, lists.rawbonusDamage),
      ...ifKept(lists.otherDamage, lists.rawotherDamage),
    ],
    totalDamage,
    healingAdjustedTotalDamage: totalDamage,
    hpDamage,
    tempDamage,
    oldHP,
    oldTempHP,
    newHP: oldHP - hpDamage,
    newTempHP: oldTempHP - tempDamage,
  });
}
