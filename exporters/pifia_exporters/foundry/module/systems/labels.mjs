/** The words of a plain roll, which tell an attack from a skill check with the same dice. */

import { targetsOf } from "../tokens.mjs";

const DICE = ".dice-roll, .inline-roll";
const ADVANTAGE = /\b((with|con) )?(advantage|disadvantage|ventaja|desventaja)\b/g;

/**
 * In lower case, and without anything that holds a digit, such as `2d6`.
 * @param {string} text
 */
export function wordsOf(text) {
  return [...(text.toLowerCase().match(/(?<![\p{L}\d])\p{L}+(?![\p{L}\d])/gu) ?? [])];
}

/** @param {ChatMessage} message */
function bodyOf(message) {
  return new DOMParser().parseFromString(message.flavor || message.content, "text/html").body;
}

/**
 * @param {string} text
 * @param {ChatMessage} message
 */
function withoutSpeaker(text, message) {
  const name = new Set(wordsOf(message.speaker.alias ?? ""));
  return wordsOf(text)
    .filter((word) => !name.has(word))
    .join(" ");
}

/**
 * The label as release 0.1 stored it in an example: all the words but the speaker's name.
 * @param {ChatMessage} message
 */
export function releasedLabelOf(message) {
  const body = bodyOf(message);
  for (const dice of body.querySelectorAll(DICE)) dice.remove();
  return withoutSpeaker(body.textContent ?? "", message);
}

/**
 * The text, with a 0 in place of each roll, and a space wherever one element meets the next.
 * @param {ChatMessage} message
 */
function textOf(message) {
  const body = bodyOf(message);
  for (const dice of body.querySelectorAll(DICE)) dice.replaceWith(" 0 ");
  for (const element of body.querySelectorAll("*")) {
    element.before(" ");
    element.after(" ");
  }
  return body.textContent ?? "";
}

/**
 * Leaves out what changes from one attack to the next: who rolls, at whom, and whether with advantage.
 * @param {string} text
 * @param {ChatMessage} message
 */
function steadyWords(text, message) {
  const all = withoutSpeaker(text, message);
  const targets = targetsOf(message.author).map(({ name }) => withoutSpeaker(name, message));
  const rest = targets.reduce((left, name) => left.replaceAll(` ${name} `, " "), ` ${all} `);
  return wordsOf(rest.replace(ADVANTAGE, "")).join(" ") || all;
}

/** @param {ChatMessage} message */
export function labelOf(message) {
  return steadyWords(textOf(message), message);
}

/**
 * The words ahead of the first number. A sheet mostly says what is rolled there, and how it went afterwards.
 * @param {ChatMessage} message
 */
export function openingOf(message) {
  return steadyWords(textOf(message).replace(/\d.*/s, ""), message) || labelOf(message);
}

/**
 * Whether a message has each of a label's words, in that order, whatever stands between them.
 * @param {ChatMessage} message
 * @param {string} label
 */
export function hasWords(message, label) {
  const missing = wordsOf(label);
  for (const word of wordsOf(textOf(message))) if (word === missing[0]) missing.shift();
  return missing.length === 0;
}
