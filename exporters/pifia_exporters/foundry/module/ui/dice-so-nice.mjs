/**
 * With Dice So Nice, a card shows once the attack's dice and then its own have landed. The message is posted at
 * once and each browser hides it meanwhile, so no effect waits, and a reload loses nothing.
 *
 * @import { Roll } from "pifia/protocol"
 */

import { read } from "../data.mjs";

/** Dice stay in the air for as long as their tab is hidden, and a card must not. */
const LONGEST_WAIT_MS = 10_000;

/** @type {Map<string | null, HTMLElement[]>} Each waiting card, as the chat log and its pop-ups have drawn it. */
const waiting = new Map();
/** Cards show in order, or an answer would give away the roll before it. */
let lastShown = Promise.resolve();

export function holdCardsForDice() {
  Hooks.on("createChatMessage", (message) => {
    if (!game.dice3d || !message.flags.pifia?.card || !message.visible) return;
    waiting.set(message.id, []);
    const overdue = new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT_MS));
    const landed = Promise.race([throwDice(message).catch(() => {}), overdue]);
    lastShown = Promise.all([lastShown, landed]).then(() => show(message));
  });
  Hooks.on("renderChatMessageHTML", (message, element) => {
    waiting.get(message.id)?.push(element);
    element.classList.toggle("pifia-waiting", waiting.has(message.id));
  });
}

/**
 * What a card keeps of its dice, for each browser to throw.
 * @param {Roll[]} rolls
 */
export function diceOf(rolls) {
  return rolls.flatMap(({ dice, sides }) =>
    (dice ?? []).map((face, index) => ({ sides: sides?.[index] ?? 0, face })),
  );
}

/** @param {ChatMessage} card */
async function throwDice(card) {
  const attack = game.messages.get(card.flags.pifia?.card?.message ?? "");
  // Older versions would wait for ever for dice that have already landed.
  if (attack && read(attack, "_dice3danimating")) await game.dice3d?.waitFor3DAnimationByMessageID(attack.id);
  const dice = (card.flags.pifia?.dice ?? []).flatMap(modelsOf);
  if (dice.length) await game.dice3d?.show({ throws: [{ dice }] }, card.author ?? game.user, false);
}

/** @param {ChatMessage} card */
function show(card) {
  // Only the v14 types describe the chat log.
  const chat = /** @type {{ isAtBottom?: boolean, scrollBottom?: () => unknown } | undefined} */ (ui.chat);
  const [elements, wasAtBottom] = [waiting.get(card.id) ?? [], chat?.isAtBottom];
  waiting.delete(card.id);
  for (const element of elements) element.classList.remove("pifia-waiting");
  if (wasAtBottom) chat?.scrollBottom?.();
}

/**
 * The 3D dice for one die. A d100 is thrown as tens and units, and a size that has no model is shown only on the card.
 * @param {{ sides: number, face: number }} die
 */
function modelsOf({ sides, face }) {
  const model = (/** @type {number} */ n, /** @type {number} */ result, resultLabel = result) => ({
    type: `d${n}`,
    result,
    resultLabel,
    vectors: [],
    options: {},
  });
  const tens = Math.floor(face / 10) % 10;
  if (sides === 100) return [model(100, tens, tens * 10), model(10, face % 10)];
  return [2, 3, 4, 6, 8, 10, 12, 20].includes(sides) ? [model(sides, face)] : [];
}
