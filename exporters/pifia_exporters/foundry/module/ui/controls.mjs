/** The buttons on a token's HUD, and the entries in a chat roll's menu. */

import { button, h } from "../../../client/dom.mjs";
import { TRIGGERS } from "../../../client/triggers.mjs";
import { speakerOf } from "../fighters.mjs";
import { exampleFor } from "../systems/plain.mjs";
import { report, t } from "../text.mjs";
import { rollByHand } from "../triggers.mjs";
import { chooseWords, markExample } from "./examples.mjs";
import { openPanel } from "./panel.mjs";

const ICONS = {
  "melee-critical": "fa-burst",
  "ranged-critical": "fa-bullseye",
  "melee-fumble": "fa-person-falling",
  "ranged-fumble": "fa-arrows-turn-to-dots",
};

export function addControls() {
  Hooks.on("renderTokenHUD", (hud, element) => {
    const attacker = hud.document;
    const buttons = TRIGGERS.map(({ attack, outcome, label }) =>
      button(t(label), () => rollByHand(outcome, { attack, attacker }).catch(report), {
        className: outcome,
      }),
    );
    if (game.user.isGM) buttons.push(button(t("panel"), () => openPanel(attacker).catch(report)));
    element.querySelector(".pifia-hud")?.remove();
    element.append(h("div", { className: "pifia pifia-hud" }, buttons));
  });

  Hooks.on("getChatMessageContextOptions", (_log, entries) => {
    for (const { id, attack, outcome, label } of TRIGGERS) {
      const offered = (/** @type {ChatMessage} */ message) =>
        game.user.isGM || Boolean(speakerOf(message)?.isOwner);
      entries.push(entry(label, ICONS[id], offered, (message) => rollByHand(outcome, { attack, message })));
    }
    for (const attack of /** @type {const} */ (["melee", "ranged", null])) {
      const offered = (/** @type {ChatMessage} */ message) =>
        game.user.isGM && Boolean(exampleFor(message)) === !attack;
      entries.push(
        entry(`mark_${attack ?? "none"}`, "fa-tag", offered, (message) => markExample(message, attack)),
      );
    }
    const isMarked = (/** @type {ChatMessage} */ message) => game.user.isGM && Boolean(exampleFor(message));
    entries.push(entry("mark_words", "fa-tag", isMarked, chooseWords));
  });
}

/**
 * v14 renamed an entry's fields, and warns of the old names.
 * @param {string} key
 * @param {string} icon
 * @param {(message: ChatMessage) => boolean} offered
 * @param {(message: ChatMessage) => Promise<unknown>} act
 */
function entry(key, icon, offered, act) {
  const rollAt = (/** @type {HTMLElement} */ element) => {
    const message = game.messages.get(element.dataset.messageId ?? "");
    return message?.rolls.length ? message : null;
  };
  const condition = (/** @type {HTMLElement} */ element) => {
    const message = rollAt(element);
    return Boolean(message && offered(message));
  };
  const callback = (/** @type {HTMLElement} */ element) => {
    const message = rollAt(element);
    if (message) act(message).catch(report);
  };
  const [name, shared] = [`Pifia: ${t(key)}`, { icon: `<i class="fa-solid ${icon}"></i>`, group: "pifia" }];
  const v13 = { ...shared, name, condition, callback };
  const onClick = (/** @type {Event} */ _event, /** @type {HTMLElement} */ element) => callback(element);
  const v14 = /** @type {object} */ ({ ...shared, label: name, visible: condition, onClick });
  return game.release.generation >= 14 ? /** @type {typeof v13} */ (v14) : v13;
}
