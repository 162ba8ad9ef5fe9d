/**
 * Event ids. The bridge plays an id once, so an id that is made from what happened lets every tab send the
 * same event safely. Roll20's Mod includes this file, so it must import nothing.
 */

const LONGEST_ID = 200;

/**
 * An id for an event that happens in one tab only. It avoids `randomUUID`, which plain http pages lack.
 * The Mod's sandbox has no `crypto` at all, and makes its own.
 */
export function freshId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");
}

/**
 * The same in every tab, so that two clicks on Undo are one event.
 * @param {string} resolution
 */
export function undoId(resolution) {
  return `undo-${resolution}`.slice(0, LONGEST_ID);
}

/**
 * The same in every tab, so that only the first answer to a question counts.
 * @param {string} question
 */
export function answerId(question) {
  return `answer-${question}`;
}
