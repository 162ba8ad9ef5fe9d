/**
 * Rolls in chat end the conditions that last `until` them. The bridge hears only of a roll that ends one.
 *
 * @import { Fighter } from "./tokens.mjs"
 */

import { read } from "./data.mjs";
import { sheetOf, speakerOf } from "./fighters.mjs";
import { isHost, link } from "./host.mjs";
import { iconsOf } from "./icons.mjs";
import { adapter, readAttack } from "./systems/index.mjs";
import { sheet } from "./systems/sheets.mjs";
import { anyHidden, idOf, snapshot, targetsOf } from "./tokens.mjs";

/** It must listen before the tables do, or a fumble's "until your next attack" would end with the fumble itself. */
export function watchEndingRolls() {
  Hooks.on("createChatMessage", (message) => {
    if (message.rolls.length > 0) onRoll(message);
  });
  // With Midi-QOL an attack is noted on a card that is already there.
  Hooks.on("updateChatMessage", (message, changes) => {
    if (read(changes, "flags.pifia.attack.targets")) onRoll(message);
  });
}

/** @param {ChatMessage} message */
function onRoll(message) {
  const roller = isHost() ? speakerOf(message) : null;
  if (!roller || adapter()?.isReroll?.(message)) return;
  const attack = readAttack(message);
  if (!attack)
    return sheet()
      .rollNames(message)
      .forEach((name) => tell(message, roller, name));
  tell(message, roller, "attack");
  for (const target of attack.targets ?? targetsOf(message.author)) tell(message, target, "attacks_against");
}

/**
 * @param {ChatMessage} message
 * @param {Fighter} fighter
 * @param {string} name
 */
function tell(message, fighter, name) {
  if (!iconsOf(sheetOf(fighter)).some(({ borne }) => borne.until === name)) return;
  void link.send("rolled", {
    event_id: `rolled-${message.id}-${name}-${fighter.id}`,
    token: idOf(fighter),
    name,
    tokens: snapshot(fighter),
    context: { hidden: message.whisper.length ? "yes" : anyHidden([fighter]) },
  });
}
