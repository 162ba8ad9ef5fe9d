/**
 * Once Pifia has dealt a hit's ordinary damage, the system's own damage roll for that hit must not land too.
 * In the other order, the HP that Pifia finds has changed, so it asks the GM first.
 */

import { notify, t } from "../text.mjs";
import { idOfActor } from "../tokens.mjs";
import { adapter } from "./index.mjs";

export function guardAgainstDoubleDamage() {
  const system = adapter();
  system?.guard((damage, victim) => {
    const messages = game.messages.contents;
    const marks = system.marks(damage);
    const agrees = (/** @type {string | undefined} */ mark, /** @type {number} */ i) =>
      !mark || !marks[i] || mark === marks[i];
    const attack = messages
      .slice(
        0,
        messages.findIndex(({ id }) => id === damage.id),
      )
      .findLast((message) => system.kind(message) === "attack" && system.marks(message).every(agrees));
    const dealt = messages.some(({ flags }) => {
      const card = flags.pifia?.card;
      return (
        attack &&
        card?.message === attack.id &&
        !flags.pifia?.undone &&
        card?.struck.includes(idOfActor(victim))
      );
    });
    if (system.kind(damage) !== "damage" || !dealt) return true;
    notify(t("already_dealt", { name: victim.name }));
    return false;
  });
}
