/**
 * Event ids that are made from what happened. The bridge plays an id once, so every tab can safely send the
 * same event. Roll20's Mod includes this file, so it must import nothing.
 */

const LONGEST_ID = 200;

/**
 * The same in every tab, so that two clicks on Undo are one event.
 * @param {string} resolution
 */
export function undoId(resolution) {
  return [...`undo-${resolution}`].slice(0, LONGEST_ID).join("");
}

/**
 * The same in every tab, so that only the first answer to a question counts.
 * @param {string} question
 */
export function answerId(question) {
  return `answer-${question}`;
}
