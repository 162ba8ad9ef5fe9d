/**
 * Plain rolls, recognised by examples that the GM has marked. The pack decides which are criticals and fumbles.
 *
 * A skill check often has the very dice of an attack, so the dice alone never match: the roll's label must too.
 *
 * @import { Attack } from "../rolls.mjs"
 */

import { read } from "../data.mjs";
import { setting } from "../settings.mjs";
import { keptFaces } from "./dice.mjs";
import { hasWords, labelOf, releasedLabelOf } from "./labels.mjs";

/** Keeping, dropping, rerolling and clamping leave a die with a highest face. Exploding and counting don't. */
const HARMLESS_MODIFIER = /^(k[hl]?|d[hl]?|rr?|min|max|adv|dis)[\d<>=]*$/i;

/**
 * The dice that count, so that `2d20kh` and `1d20r1` are both `1d20`. Null if they have no highest result.
 * @param {ChatMessage} message
 */
export function diceOf(message) {
  const [roll] = message.rolls;
  const dropped = roll ? droppedFromPools(roll) : [];
  const terms = roll?.dice.filter((term) => !dropped.includes(term) && keptFaces(term).length > 0) ?? [];
  const isSimple = terms.every(
    ({ faces, modifiers }) => faces && modifiers.every((m) => HARMLESS_MODIFIER.test(m)),
  );
  if (!terms.length || !isSimple) return null;
  return {
    formula: terms.map((term) => `${keptFaces(term).length}d${term.faces}`).join("+"),
    asRolled: terms
      .map(({ number, faces, modifiers }) => `${number}d${faces}${modifiers.join("")}`)
      .join("+"),
    natural: terms.flatMap(keptFaces).reduce((sum, face) => sum + face, 0),
  };
}

/**
 * A pool such as `{1d20,1d20}kh` drops whole rolls, whose dice don't show it.
 * @param {Roll} roll
 */
function droppedFromPools(roll) {
  return (roll.terms ?? []).flatMap((term) => {
    const rolls = /** @type {Roll[]} */ (read(term, "rolls") ?? []);
    return rolls.flatMap(({ dice }, index) => (read(term, `results.${index}.active`) ? [] : dice));
  });
}

/**
 * An example from release 0.1 has its formula as it was rolled, such as `3d6kh2`.
 * @param {string} formula
 */
function keptDice(formula) {
  return formula.replace(/\d+d(\d+)k[hl](\d*)/g, (_, faces, kept) => `${kept || 1}d${faces}`);
}

/**
 * The example that a roll is like. Of several, it is the one with the longest label.
 * @param {ChatMessage} message
 */
export function exampleFor(message) {
  const dice = diceOf(message);
  const sameDice = setting("examples").filter(({ formula }) => keptDice(formula) === dice?.formula);
  if (!sameDice.length) return undefined;
  const labels = [labelOf(message), releasedLabelOf(message)];
  return sameDice
    .filter(({ label, partial }) => (partial ? hasWords(message, label) : labels.includes(label)))
    .sort((a, b) => b.label.length - a.label.length)[0];
}

/**
 * @param {ChatMessage} message
 * @returns {Attack | null}
 */
export function readPlainRoll(message) {
  const [example, dice] = [exampleFor(message), diceOf(message)];
  if (!example || !dice) return null;
  return { roll: { attack: example.attack, attack_roll: { formula: dice.formula, natural: dice.natural } } };
}
