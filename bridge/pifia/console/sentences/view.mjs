/**
 * What every piece of a form is drawn with.
 *
 * @import { Methods } from "pifia/protocol"
 */

import { h } from "../../client/dom.mjs";

/** @typedef {Methods["form"]["result"]} Form */
/** @typedef {Form["draft"]} Draft */
/** @typedef {Form["grammars"][string]} Grammar */
/** @typedef {Grammar["sentences"][string]["clauses"][number]} Clause */
/** @typedef {Exclude<Clause["pieces"][number], string>} Blank */
/** @typedef {Methods["review_draft"]["result"]["problems"][number]} Problem */
/** @typedef {Record<string, any>} Filled  A sentence with its blanks filled in. `as` says which. */

/**
 * @typedef {object} View
 * @property {Form} form
 * @property {Draft} draft
 * @property {Grammar} grammar  That of the part being drawn, which may be an invented one.
 * @property {string} subject  Whom a step acts on here, unless it names another.
 * @property {Set<Problem>} problems  Those that no line has shown yet.
 * @property {Set<string>} translated  The places whose translation is open.
 * @property {Set<number>} inventions  Those that the blanks drawn so far have named.
 * @property {() => void} edited  A blank has a new value.
 * @property {(focus: string) => void} reshaped  Something came or moved. The focus goes to that place.
 * @property {(remove: () => void, focus: string) => void} removed  As that, for what the GM may want back.
 */

/**
 * One value of the draft. `place` is its path, joined by dots.
 * @typedef {{ value: any, place: string, set(value: unknown): void }} Cell
 */

/**
 * @param {Filled} holder  A sentence, or a list.
 * @param {string | number} key
 * @param {string} holderPlace
 * @returns {Cell}
 */
export function cellOf(holder, key, holderPlace) {
  return {
    get value() {
      return holder[key];
    },
    place: `${holderPlace}.${key}`,
    set: (value) => (holder[key] = value),
  };
}

/**
 * @param {string} place
 * @param {string} outer
 */
export function isWithin(place, outer) {
  return `${place}.`.startsWith(`${outer}.`);
}

/** @param {Problem} problem */
export function preventsSaving({ kind }) {
  return kind === "mistake" || kind === "missing";
}

/**
 * Draws the problems within these places, which no other line will then draw again.
 * @param {View} view
 * @param {string[]} places
 */
export function problemsAt(view, places) {
  const own = [...view.problems].filter(({ place }) => places.some((outer) => isWithin(place, outer)));
  for (const problem of own) view.problems.delete(problem);
  return own.map((problem) => {
    const note = h("p", { className: `problem ${problem.kind}` }, problem.text);
    note.dataset.place = problem.place;
    return note;
  });
}
