/**
 * The turn tracker only says what it looks like, so what happened is worked out from two looks at it. The Mod
 * includes this file, so it must import nothing.
 *
 * @import { Entry, Move } from "pifia/roll20"
 */

/**
 * @param {string} turnorder  Roll20's JSON, which is blank for an empty tracker.
 * @returns {Entry[]}
 */
export function entriesIn(turnorder) {
  const entries = /** @type {{ id: unknown, pr: unknown }[] | null} */ (JSON.parse(turnorder || "[]"));
  return (entries ?? []).map(({ id, pr }) => ({ id: String(id), initiative: String(pr) }));
}

/**
 * Roll20 steps forward by moving the first entry to the end. Other Mods step past round counters and hidden
 * tokens in one go, so a rotation is taken to have gone the way that passes fewer visible tokens.
 * @param {Entry[]} before
 * @param {Entry[]} after
 * @param {(id: string) => boolean} isVisible
 * @returns {Move}
 */
export function moveBetween(before, after, isVisible) {
  const [was, now] = [before.map(({ id }) => id), after.map(({ id }) => id)];
  const becomes = (/** @type {string[]} */ order) => order.join() === now.join();
  const [first] = now;
  if (becomes(was)) return { starts: [] };
  if (first === undefined) return { starts: [], endsScene: true };
  if (becomes(was.slice(1))) return { starts: [first] };

  const steps = was.findIndex((_, index) => becomes([...was.slice(index), ...was.slice(0, index)]));
  if (steps > 0) {
    const passedForward = was.slice(1, steps).filter(isVisible).length;
    const passedBack = was.slice(steps + 1).filter(isVisible).length;
    if (passedForward <= passedBack) return { starts: was.slice(1, steps + 1) };
    if (passedBack === 0) return { takesBack: was.length - steps, resumes: first, starts: [] };
  }
  if (first === was[0]) return { starts: [] };
  // A sort corrects whose turn it is. With new initiative it starts a round, and the last turn did happen.
  const isRerolled = after.some(({ id, initiative }) => {
    const earlier = before.filter((entry) => entry.id === id);
    return isVisible(id) && earlier.length > 0 && earlier.every((entry) => entry.initiative !== initiative);
  });
  return { takesBack: isRerolled ? 0 : 1, starts: [first] };
}
