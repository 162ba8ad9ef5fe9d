/**
 * Once Pifia has dealt a hit's ordinary damage, the system's own damage roll for that hit must not land too.
 * If the system's lands first, Pifia finds that the HP has changed, so it asks the GM first.
 *
 * @import { Adapter } from "./adapter.mjs"
 */

import { notify, t } from "../text.mjs";
import { idOfActor } from "../tokens.mjs";
import { adapter } from "./index.mjs";

export function guardAgainstDoubleDamage() {
  const system = adapter();
  system?.guard((damage, victim) => {
    const attack = system.kind(damage) === "damage" ? attackBefore(damage, system) : undefined;
    if (!attack || !wasDealt(attack, victim)) return true;
    notify(t("already_dealt", { name: victim.name }));
    return false;
  });
}

/**
 * The latest attack before a damage roll that has the same origin.
 * @param {ChatMessage} damage
 * @param {Adapter} system
 */
function attackBefore(damage, system) {
  const messages = game.messages.contents;
  const place = messages.findIndex(({ id }) => id === damage.id);
  const origin = system.origin(damage);
  const sameOrigin = (/** @type {ChatMessage} */ message) =>
    system.origin(message).every((id, index) => !id || !origin[index] || id === origin[index]);
  return messages
    .slice(0, place)
    .findLast((message) => system.kind(message) === "attack" && sameOrigin(message));
}

/**
 * Whether a card that still stands says that Pifia dealt this attack's damage to the victim.
 * @param {ChatMessage} attack
 * @param {Actor} victim
 */
function wasDealt(attack, victim) {
  return game.messages.contents.some(({ flags }) => {
    const card = flags.pifia?.undone ? undefined : flags.pifia?.card;
    return card?.message === attack.id && card.struck.includes(idOfActor(victim));
  });
}
