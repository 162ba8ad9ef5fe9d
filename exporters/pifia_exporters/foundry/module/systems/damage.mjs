/**
 * Once Pifia has dealt a hit's ordinary damage, the system's own damage roll for that hit must not land too.
 * If the system's lands first, Pifia finds that the HP has changed, so it asks the GM first.
 *
 * @import { Adapter } from "./adapter.mjs"
 */

import { notify, t } from "../text.mjs";
import { idOfActor } from "../tokens.mjs";
import { adapter } from "./index.mjs";

/** Nobody rolls a hit's damage that Pifia has dealt, so a much later roll of that weapon is for something else. */
const LONGEST_WAIT_MS = 10 * 60 * 1000;

export function guardAgainstDoubleDamage() {
  const system = adapter();
  system?.guard((damage, victim) => {
    // A card of Midi-QOL's holds both the attack and its damage.
    const attack = system.kind(damage) === "attack" ? damage : attackBefore(damage, system);
    if (!attack || !wasDealt(attack, victim)) return true;
    notify(t("already_dealt", { name: victim.name }));
    return false;
  });
}

/**
 * The attack that a damage roll is for. That is the weapon's latest, unless its damage has been rolled already.
 * Critical damage goes with the latest critical, since some players roll all their attacks before any damage.
 * @param {ChatMessage} damage
 * @param {Adapter} system
 */
function attackBefore(damage, system) {
  if (system.kind(damage) !== "damage") return undefined;
  const rolls = relatedRolls(damage, system);
  const kinds = rolls.map((roll) => system.kind(roll));
  const latest = kinds.lastIndexOf("attack");
  const attacksInARow = rolls.slice(kinds.slice(0, latest + 1).lastIndexOf("damage") + 1, latest + 1);
  const critical = system.isCritical(damage) ? attacksInARow.findLast(system.isCritical) : undefined;
  return critical ?? (latest === rolls.length - 1 ? rolls[latest] : undefined);
}

/**
 * The attacks and damage that the same weapon rolled shortly before, oldest first.
 * @param {ChatMessage} damage
 * @param {Adapter} system
 */
function relatedRolls(damage, system) {
  const { source, card } = system.origin(damage);
  if (!source) return [];
  const messages = game.messages.contents;
  const place = messages.findIndex(({ id }) => id === damage.id);
  return messages.slice(0, place).filter((message) => {
    if (damage.timestamp - message.timestamp > LONGEST_WAIT_MS || !system.kind(message)) return false;
    const other = system.origin(message);
    return other.source === source && (!card || !other.card || other.card === card);
  });
}

/**
 * Whether a card that still stands says that Pifia dealt this attack's damage to the victim.
 * @param {ChatMessage} attack
 * @param {Actor} victim
 */
export function wasDealt(attack, victim) {
  return game.messages.contents.some(({ flags }) => {
    const card = flags.pifia?.undone ? undefined : flags.pifia?.card;
    return card?.message === attack.id && card.struck.includes(idOfActor(victim));
  });
}
