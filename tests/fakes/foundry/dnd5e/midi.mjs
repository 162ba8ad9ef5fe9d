/** Midi-QOL 13's workflow, with damage rolled and applied by itself. Paths are under src/module/ in tposney/midi-qol. */

import { Hooks, listenersOf } from "../core.mjs";
import { speakerFor } from "../dice.mjs";
import { strict } from "../../strict.mjs";
import { activityOf } from "./items.mjs";
import { attack, d20Roll, DamageApplication, messageFlags } from "./messages.mjs";

/** utils.ts, `asyncHooksCallAll`: unlike Foundry, it waits for each listener. They run on the roller's client only. */
async function callHooks(name, ...args) {
  for (const listener of listenersOf(name)) await listener(...args);
}

const workflows = new Map();

/** The activity's card, which is posted before any roll. */
async function use(whisper = []) {
  const token = canvas.scene.tokens.get("ana");
  const item = token.actor.items.get("sword");
  const flags = { dnd5e: { ...messageFlags(item), messageType: "usage" } };
  const card = await ChatMessage.create({ speaker: speakerFor(token), flags, whisper, content: "Sword" });
  const workflow = {
    itemCardUuid: card.uuid,
    activity: activityOf(item),
    targets: new Set(game.user.targets),
    attackMode: "oneHanded",
    ammunition: undefined,
  };
  workflows.set(card.id, strict("Workflow", workflow));
  return card.id;
}

/**
 * activities/AttackActivity.ts, `rollAttack`, then Workflow.ts, `WorkflowState_AttackRollComplete`. The roll goes
 * onto the card, where a second attack replaces it. Only a GM's hidden attack also gets a message of its own.
 */
async function rollAttack(id, shown) {
  const [card, attackRoll] = [game.messages.get(id), d20Roll(shown)];
  const { isCritical, isFumble } = attackRoll;
  if (card.whisper.length)
    await attack({ shown, whisper: card.whisper, flags: { "midi-qol": { gmHide: true } } });
  const workflow = Object.assign(workflows.get(id), { attackRoll, isCritical, isFumble });
  await card.update({ rolls: [attackRoll], flags: { "midi-qol": { isCritical, isFumble } } });
  await callHooks("midi-qol.AttackRollComplete", workflow);
}

const totalOf = (damages) => damages.reduce((sum, { value }) => sum + value, 0);

/** utils.ts, `processDamageRoll` and `setupDamageDetails`. The combined list holds the very entries of the others. */
function damageItemFor(actor, weapon, bonus) {
  const slashing = (value) => (value ? [{ value, type: "slashing" }] : []);
  const damageDetails = {
    defaultDamage: slashing(weapon),
    rawdefaultDamage: slashing(weapon),
    bonusDamage: slashing(bonus),
    rawbonusDamage: slashing(bonus),
    otherDamage: [],
    rawotherDamage: [],
  };
  const { value, temp } = actor.system.attributes.hp;
  const totalDamage = weapon + bonus;
  const tempDamage = Math.min(temp, totalDamage);
  const hpDamage = Math.min(value, totalDamage - tempDamage);
  return Object.seal({
    ...{ damageDetails, totalDamage, healingAdjustedTotalDamage: totalDamage, hpDamage, tempDamage },
    ...{ oldHP: value, newHP: value - hpDamage, oldTempHP: temp, newTempHP: temp - tempDamage },
    damageDetail: [...damageDetails.defaultDamage, ...damageDetails.bonusDamage],
    rawDamageDetail: slashing(totalDamage),
  });
}

/** Resolves to what GMAction.ts, `prepareDamageListItems`, needs on a GM's client. */
async function rollDamage(id, weapon, bonus = 0) {
  const [card, workflow] = [game.messages.get(id), workflows.get(id)];
  const rolls = [workflow.attackRoll, ...[weapon, bonus].map((total) => ({ total, dice: [] }))];
  await card.update({ rolls });
  const damageList = [];
  for (const token of workflow.targets) {
    const damageItem = damageItemFor(token.actor, weapon, bonus);
    await callHooks("midi-qol.preTargetDamageApplication", token, { workflow, damageItem });
    damageList.push({ ...damageItem, token: token.document.id });
  }
  return damageList;
}

/** GMAction.ts, `prepareDamageListItems`: it writes the HP itself, and `hpDamage` wins over the list of damage. */
async function applyDamage(damageList) {
  for (const { token, damageDetail, hpDamage } of damageList) {
    const { actor } = canvas.scene.tokens.get(token);
    const { value, temp } = actor.system.attributes.hp;
    const hp = { value: value - hpDamage, temp: temp - Math.min(temp, totalOf(damageDetail)) };
    await actor.update({ system: { attributes: { hp } } });
  }
}

// ChatClasses/DamageApplicationElementMidi.ts: the card has one of dnd5e's trays for each kind of damage.
Hooks.on("renderChatMessageHTML", ({ rolls, flags }, element) => {
  if (!flags["midi-qol"] || rolls.length < 3 || !game.user.isGM) return;
  for (const [index, damageType] of ["defaultDamage", "bonusDamage"].entries()) {
    const damage = rolls[index + 1].total;
    element.append(Object.assign(new DamageApplication(), { damageType, damage }));
  }
});

globalThis.midi = { use, rollAttack, rollDamage, applyDamage };
