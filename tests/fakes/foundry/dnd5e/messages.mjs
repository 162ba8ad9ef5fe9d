/** dnd5e's chat messages. Paths are under module/ in foundryvtt/dnd5e, from 5.0.4 to 5.3.3. */

import { getProperty, Hooks } from "../core.mjs";
import { addMenuEntry, die, speakerFor } from "../dice.mjs";
import { classes, fromUuidSync } from "../documents.mjs";
import { controlled } from "../screen.mjs";
import { activityOf } from "./items.mjs";

classes.ChatMessage.prototype.getAssociatedActivity = function () {
  const uuid = getProperty(this, "flags.dnd5e.item.uuid") ?? getProperty(this, "system.item.uuid");
  const item = uuid && fromUuidSync(uuid);
  return item ? activityOf(item) : undefined;
};

/** documents/activity/mixin.mjs, `messageFlags`. A target is named by its actor. */
export function messageFlags(item) {
  const targets = [...game.user.targets].map(({ actor }) => ({ uuid: actor.uuid }));
  return { activity: { uuid: activityOf(item).uuid }, item: { uuid: item.uuid }, targets };
}

/** dice/d20-roll.mjs. Its getters are plain fields here. */
export function d20Roll(shown) {
  const d20 = die(20, shown, shown.length > 1 ? ["kh"] : []);
  const options = { attackMode: "oneHanded" };
  return {
    dice: [d20],
    total: d20.total + 5,
    options,
    isCritical: d20.total === 20,
    isFumble: d20.total === 1,
  };
}

/** dice/basic-roll.mjs, `buildPost`: only a roll made from a card's button names that card. */
async function post(type, roll, { item = "sword", card, flags, ...more }) {
  const token = canvas.scene.tokens.get("ana");
  // enrichers.mjs: damage from a link in a description has no activity.
  const source = item && messageFlags(token.actor.items.get(item));
  const dnd5e = { ...source, messageType: "roll", roll: { type }, originatingMessage: card };
  const data = { speaker: speakerFor(token), flags: { dnd5e, ...flags }, rolls: [roll], content: type };
  return (await ChatMessage.create({ ...data, ...more })).id;
}

export const attack = ({ shown, ...more }) => post("attack", d20Roll(shown), more);

const damage = ({ total, isCritical = false, ...more }) =>
  post("damage", { total, dice: [], isCritical, options: { type: "slashing" } }, more);

const isDamage = (message) => getProperty(message, "flags.dnd5e.roll.type") === "damage";
/** The real ones pass a list of typed damage. Only its sum matters here. */
const damageOf = ({ rolls }) => rolls.reduce((sum, { total }) => sum + total, 0);
const namesTheMessage = () => globalThis.rolling.release >= "5.3";

/**
 * applications/components/damage-application.mjs. It applies to each target in turn, with the options that it keeps
 * for that target. Up to 5.2.5 nothing names the message, and from 5.3.0 `origin` does.
 */
export class DamageApplication extends HTMLElement {
  #options = new Map();

  getTargetOptions(uuid) {
    if (!this.#options.has(uuid)) this.#options.set(uuid, { multiplier: 1 });
    return this.#options.get(uuid);
  }

  connectedCallback() {
    const message = game.messages.get(this.closest("[data-message-id]").dataset.messageId);
    const damage = this.damage ?? damageOf(message);
    const uuids = (getProperty(message, "flags.dnd5e.targets") ?? []).map(({ uuid }) => uuid);
    const rows = uuids.map((uuid) => `<li data-target-uuid="${uuid}"></li>`).join("");
    this.innerHTML = `<ul>${rows}</ul><button class="apply-damage" data-action="applyDamage">Apply</button>`;
    this.querySelector("button").onclick = async () => {
      for (const uuid of uuids) {
        const options = { ...this.getTargetOptions(uuid), ...(namesTheMessage() && { origin: message }) };
        await fromUuidSync(uuid).applyDamage(damage, options);
      }
    };
  }
}
customElements.define("damage-application", DamageApplication);
Hooks.on("renderChatMessageHTML", (message, element) => {
  if (isDamage(message) && game.user.isGM) element.append(new DamageApplication());
});

// documents/chat-message.mjs, `applyChatCardDamage`. From 5.3.0 it passes `originatingMessage`.
for (const [name, multiplier] of Object.entries({ "Apply Damage": 1, "Apply Healing": -1 })) {
  const apply = (message) => {
    const options = { multiplier, ...(namesTheMessage() && { originatingMessage: message }) };
    return Promise.all(
      controlled.map(({ actor }) => actor.applyDamage(multiplier * damageOf(message), options)),
    );
  };
  addMenuEntry(name, isDamage, apply, { group: "damage" });
}

globalThis.rolling = { release: "5.3", attack, damage, d20Roll };
