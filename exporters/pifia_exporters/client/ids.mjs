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

/**
 * A short name for a Resolution, which no other has. Its `seq` alone comes again after a restore.
 * @param {{ seq: number, epoch?: string | null }} resolution
 */
export function placeOf({ seq, epoch }) {
  return epoch ? `${seq}-${epoch}` : String(seq);
}
