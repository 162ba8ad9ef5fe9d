/** Dice So Nice, after its `Dice3D` class. Dice land at once, unless a test holds them in the air. */

import { demand, strict } from "../strict.mjs";

export const thrown = [];
const inTheAir = new Map();
let holding = false;

/** As in a hidden tab, where an animation goes on until the tab is shown. */
export function holdDice() {
  holding = true;
}

/** Lands one message's dice, or else those that `show` threw. */
export function landDice(messageId = "shown") {
  inTheAir.get(messageId)?.resolve(true);
  inTheAir.delete(messageId);
}

async function landing(key) {
  if (holding && !inTheAir.has(key)) inTheAir.set(key, Promise.withResolvers());
  return inTheAir.get(key)?.promise ?? true;
}

export const dice3d = strict("dice3d", {
  /** "Resolves true when the animation completes". Without `synchronize`, only this browser shows it. */
  show(data, user, synchronize = false, users = null) {
    demand(data.throws.length && user.id, "a throw with no dice or no user");
    thrown.push({ ...data, synchronize, users });
    return landing("shown");
  },
  /**
   * It resolves on the hook `diceSoNiceRollComplete` for that message. Older versions don't check that the
   * message is still animating, and then never resolve.
   */
  async waitFor3DAnimationByMessageID(id) {
    return game.messages.get(id)?._dice3danimating ? landing(id) : new Promise(() => {});
  },
});

/** Its `createChatMessage` listener marks a message that has dice until they land. */
export function animate(message) {
  message._dice3danimating = message.rolls.length > 0;
  if (message._dice3danimating) void landing(message.id).then(() => (message._dice3danimating = false));
}
