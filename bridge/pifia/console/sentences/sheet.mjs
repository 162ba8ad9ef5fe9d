/**
 * A whole draft on the page: its part, what was invented in it, and the blanks that are wrong.
 *
 * @import { Problem, View } from "./view.mjs"
 */

import { h } from "../../client/dom.mjs";
import { freshId } from "../../client/random.mjs";
import { keyed } from "../patch.mjs";
import { partLines } from "./sentence.mjs";
import { isWithin } from "./view.mjs";

/** @typedef {Pick<View, "form" | "draft" | "translated" | "edited" | "reshaped" | "removed">} Sheet */

const BLANKS = "input, select, textarea";

/**
 * An invention is shown, and saved, only while some blank names it.
 * @param {Sheet} sheet
 * @param {Problem[]} problems
 */
export function drawSheet(sheet, problems) {
  const shared = { ...sheet, problems: new Set(problems), inventions: new Set(/** @type {number[]} */ ([])) };
  const viewOf = (/** @type {string} */ section) => {
    const grammar = /** @type {View["grammar"]} */ (sheet.form.grammars[section]);
    return { ...shared, grammar, subject: grammar.subject };
  };
  const own = partLines(viewOf(sheet.form.section), sheet.draft.node, "node");
  /** @type {HTMLElement[]} */
  const drawn = [keyed("own", h("div", { className: "part" }, own))];
  // The set grows meanwhile, as one invention may name another.
  for (const index of shared.inventions) {
    const { section, node } = /** @type {View["draft"]["invented"][number]} */ (sheet.draft.invented[index]);
    const view = viewOf(section);
    const lines = partLines(view, node, `invented.${index}.node`);
    const legend = h("legend", {}, view.grammar.new_title);
    drawn.push(keyed(`invented ${index}`, h("fieldset", { className: "part invented" }, legend, lines)));
  }
  return drawn;
}

/**
 * Ties each mistake that has been drawn to its blank.
 * @param {Element} root
 */
export function markBlanks(root) {
  const notes = [...root.querySelectorAll(".problem.mistake, .problem.missing")];
  for (const note of notes) note.id = freshId();
  for (const blank of root.querySelectorAll(BLANKS)) {
    const note = notes.find((each) => isWithin(each.getAttribute("data-place") ?? "", placeOf(blank)));
    blank.ariaInvalid = note ? "true" : null;
    if (note) blank.setAttribute("aria-describedby", note.id);
    else blank.removeAttribute("aria-describedby");
  }
}

/**
 * Focuses the first blank within a place that is to be chosen or typed in, or else the nearest thing to it.
 * @param {Element} root
 * @param {string} place
 */
export function focusAt(root, place) {
  const controls = /** @type {HTMLInputElement[]} */ ([...root.querySelectorAll("[name]")]);
  const within = controls.filter((control) => isWithin(placeOf(control), place));
  const target = within.find((control) => control.matches(".unchosen, input, textarea")) ?? within[0];
  if (!target && place.includes(".")) return focusAt(root, place.slice(0, place.lastIndexOf(".")));
  target?.focus();
  if (target?.type === "text") target.select();
}

/** @param {Element} control */
function placeOf(control) {
  return control.getAttribute("name") ?? "";
}
