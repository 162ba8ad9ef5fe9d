/**
 * Plain rolls, recognised by examples that the GM has marked.
 *
 * A skill check often has the very dice of an attack, so the dice alone never match: the roll's label must too.
 *
 * @import { Attack } from "../rolls.mjs"
 */

import { setting } from "../settings.mjs";
import { notify, t } from "../text.mjs";

/** @param {ChatMessage} message */
function signature(message) {
  const dice = message.rolls[0]?.dice ?? [];
  // Exploding or rerolled dice have no highest face to be a critical.
  const simple = dice.every(
    (die) => die.faces && die.modifiers.every((modifier) => /^k[hl]?\d*$/.test(modifier)),
  );
  const formula = dice.map(
    (die) => `${die.number}d${die.faces}${die.modifiers.join("").replace(/^k(?![hl])/, "kh")}`,
  );
  const natural = dice.flatMap((die) => die.results).reduce((sum, r) => sum + (r.active ? r.result : 0), 0);
  return { formula: simple ? formula.join("+") : "", natural, label: labelOf(message) };
}

/**
 * Its words, less the numbers and the speaker's name, which change from one roll to the next.
 * @param {ChatMessage} message
 */
function labelOf(message) {
  const { body } = new DOMParser().parseFromString(message.flavor || message.content, "text/html");
  for (const dice of body.querySelectorAll(".dice-roll, .inline-roll")) dice.remove();
  const wordsOf = (/** @type {string} */ text) =>
    text.toLowerCase().match(/(?<![\p{L}\d])\p{L}+(?![\p{L}\d])/gu) ?? [];
  const name = new Set(wordsOf(message.speaker.alias ?? ""));
  return wordsOf(body.textContent ?? "")
    .filter((word) => !name.has(word))
    .join(" ");
}

/** @param {ChatMessage} message */
export function exampleFor(message) {
  const { formula, label } = signature(message);
  return setting("examples").find((example) => example.formula === formula && example.label === label);
}

/**
 * @param {ChatMessage} message
 * @returns {Attack | null}
 */
export function readPlainRoll(message) {
  const example = message.rolls.length ? exampleFor(message) : undefined;
  if (!example) return null;
  const { formula, natural } = signature(message);
  return { roll: { attack: example.attack, attack_roll: { formula, natural } } };
}

/**
 * @param {ChatMessage} message
 * @param {"melee" | "ranged" | null} attack  Null forgets the example.
 */
export async function markExample(message, attack) {
  const { formula, label } = signature(message);
  if (!formula || !label) return notify(t(formula ? "example_needs_label" : "example_needs_dice"));
  const old = exampleFor(message);
  const others = setting("examples").filter((e) => e.formula !== old?.formula || e.label !== old?.label);
  await game.settings.set("pifia", "examples", attack ? [...others, { formula, label, attack }] : others);
  notify(t(attack ? `example_${attack}` : "example_forgotten", { formula, label }), "info");
}
