/** pf2e 7's chat messages. Paths are under src/module/ in foundryvtt/pf2e. */

import { getProperty } from "../core.mjs";
import { addMenuEntry, die, speakerFor } from "../dice.mjs";
import { classes, fromUuidSync } from "../documents.mjs";
import { controlled } from "../screen.mjs";

Object.defineProperty(classes.ChatMessage.prototype, "item", {
  get() {
    const uuid = getProperty(this, "flags.pf2e.origin.uuid");
    return uuid ? fromUuidSync(uuid) : null;
  },
});

/** user/document.ts: the selected tokens, or else the one of the user's character. */
classes.User.prototype.getActiveTokens = function () {
  const own = canvas.scene.tokens.filter((token) => token.actorId === this.character?.id);
  return controlled.length ? controlled.map(({ document }) => document) : own.slice(0, 1);
};

const DEGREES = ["criticalFailure", "failure", "success", "criticalSuccess"];

/** system/degree-of-success.ts: ten either way is critical, and a natural 20 or 1 then moves it a step. */
function degreeOf(natural, total, dc) {
  const degree = [dc - 9, dc, dc + 10].filter((least) => total >= least).length;
  return DEGREES[Math.min(3, Math.max(0, degree + ({ 20: 1, 1: -1 }[natural] ?? 0)))];
}

function checkRoll(shown, bonus, isReroll) {
  const d20 = die(20, shown, shown.length > 1 ? ["kh"] : []);
  const dice = shown.length > 1 ? "2d20kh" : "1d20";
  return { dice: [d20], total: d20.total + bonus, options: { dice, totalModifier: bonus, isReroll } };
}

function post(token, item, context, roll, content) {
  const flags = { pf2e: { context, origin: { uuid: token.actor.items.get(item).uuid } } };
  return ChatMessage.create({ speaker: speakerFor(token), flags, rolls: [roll], content });
}

/** system/check/check.ts, `roll`. With no target there is no DC, and so no outcome. */
async function strike({ shown, by = "ana", at = null, bonus = 0, ac = 15, item = "sword" }) {
  const [token, target] = [by, at].map((id) => canvas.scene.tokens.get(id));
  const roll = checkRoll(shown, bonus, false);
  const natural = roll.dice[0].total;
  const context = {
    type: "attack-roll",
    target: target ? { actor: target.actor.uuid, token: target.uuid } : null,
    dc: target ? { slug: "ac", value: ac } : null,
    outcome: target ? degreeOf(natural, roll.total, ac) : null,
    contextualOptions: { postRoll: [`check:total:natural:${natural}`] },
    isReroll: false,
  };
  return (await post(token, item, context, roll, String(roll.total))).id;
}

/**
 * system/check/check.ts, `rerollFromMessage`: the message is deleted, and another is posted with a copy of its
 * flags. As real messages show, `postRoll` keeps the first die.
 */
async function reroll(id, face) {
  const message = game.messages.get(id);
  const { speaker, flags } = message.toObject();
  const roll = checkRoll([face], message.rolls[0].options.totalModifier, true);
  const { context } = flags.pf2e;
  context.isReroll = true;
  if (context.dc) context.outcome = degreeOf(face, roll.total, context.dc.value);
  await message.delete({ render: false });
  return (await ChatMessage.create({ speaker, flags, rolls: [roll], content: String(roll.total) })).id;
}

/** The markup that apps/sidebar/chat-log.ts reads. A second roll, such as splash, has buttons of its own. */
const BUTTONS = `<section class="damage-application" data-roll-index="0">
  <button data-action="applyDamage" data-multiplier="1"><span>Damage</span></button>
  <button data-action="shieldBlock">Block</button>
  <button data-action="applyDamage" data-multiplier="-1">Heal</button>
</section>`;

async function damage({ total, outcome = "success", by = "ana", item = "sword" }) {
  const context = { type: "damage-roll", outcome };
  return (await post(canvas.scene.tokens.get(by), item, context, { total, dice: [] }, BUTTONS)).id;
}

/** chat-message/helpers.ts, `applyDamageFromMessage`, less resistances. No hook announces it. */
function applyDamageFrom(message, multiplier) {
  for (const { actor } of game.user.getActiveTokens()) {
    const value = actor.system.attributes.hp.value - multiplier * message.rolls[0].total;
    actor.update({ "system.attributes.hp.value": value });
  }
}

// apps/sidebar/chat-log.ts: the buttons are actions of the log, which hears a click as it bubbles.
document.querySelector("#chat").addEventListener("click", ({ target }) => {
  const button = target.closest(".damage-application button");
  if (button?.dataset.action === "shieldBlock") button.classList.toggle("shield-activated");
  if (button?.dataset.action !== "applyDamage") return;
  const message = game.messages.get(button.closest("[data-message-id]").dataset.messageId);
  applyDamageFrom(message, Number(button.dataset.multiplier));
});

for (const [name, multiplier] of Object.entries({ Full: 1, Healing: -1 })) {
  addMenuEntry(
    `PF2E.DamageButton.${name}Context`,
    (message) => getProperty(message, "flags.pf2e.context.type") === "damage-roll",
    (message) => applyDamageFrom(message, multiplier),
  );
}

globalThis.rolling = { strike, reroll, damage };
