/**
 * A sentence with its blanks, the clauses that were added to it, and the sentences within it.
 *
 * @import { Child } from "../../client/dom.mjs"
 * @import { Group } from "./menus.mjs"
 * @import { Blank, Cell, Clause, Filled, View } from "./view.mjs"
 */

import { button, h } from "../../client/dom.mjs";
import { keyed } from "../patch.mjs";
import { t } from "../words.mjs";
import { CONTROLS } from "./blanks.mjs";
import { item, menu } from "./menus.mjs";
import { cellOf, problemsAt } from "./view.mjs";

/** @type {WeakMap<object, string>} So that a step keeps its elements when it moves. */
const identities = new WeakMap();
let lastIdentity = 0;

/**
 * A whole part: a line for each clause, and a button that offers the rest.
 * @param {View} view
 * @param {Filled} node
 * @param {string} place
 */
export function partLines(view, node, place) {
  const lines = sentenceLines(view, node, place, []);
  const items = absentClauses(view, node, place);
  const open = () => menu(t("say_more"), [{ items }]);
  const more = button(t("say_more"), open, { name: `${place}.more`, ariaHasPopup: "dialog" });
  return [...lines, items.length > 0 && keyed("more", h("div", {}, more))];
}

/**
 * @param {View} view
 * @param {Filled} node
 * @param {string} place
 * @param {Child[]} tools  They end the first line.
 */
function sentenceLines(view, node, place, tools) {
  const clauses = shownClauses(view, node);
  const inner = { ...view, subject: subjectOf(view, node) };
  const later = clauses
    .filter(({ own_line }) => own_line)
    .map((clause) => {
      const words = clausePieces(inner, clause, node, place);
      const places = blanksOf(clause).map(({ key }) => `${place}.${key}`);
      return keyed(clause.title, h("div", { className: "line" }, words, problemsAt(view, places)));
    });
  // It is drawn last, so that it shows whatever problems are left.
  const words = h("div", { className: "line" }, phrase(view, node, place), problemsAt(view, [place]));
  return [keyed("first", h("div", { className: "opening" }, words, tools)), ...later];
}

/**
 * The clauses that share the sentence's first line.
 * @param {View} view
 * @param {Filled} node
 * @param {string} place
 * @returns {Child[]}
 */
function phrase(view, node, place) {
  return shownClauses(view, node)
    .filter(({ own_line }) => !own_line)
    .flatMap((clause) => {
      const className = clause.start ? "clause" : "";
      return [keyed(clause.title, h("span", { className }, clausePieces(view, clause, node, place))), " "];
    });
}

/**
 * @param {View} view
 * @param {Clause} clause
 * @param {Filled} node
 * @param {string} place
 */
function clausePieces(view, clause, node, place) {
  const keys = Object.keys(clause.start ?? {});
  const drop = () => view.removed(() => keys.forEach((key) => delete node[key]), `${place}.more`);
  const pieces = clause.pieces.flatMap((piece) =>
    typeof piece === "string"
      ? [piece]
      : control(view, piece, cellOf(node, piece.key, place), clause.start ? drop : undefined),
  );
  if (!clause.start) return pieces;
  const kinds = blanksOf(clause).map(({ kind }) => kind);
  if (kinds.includes("list")) return pieces; // It goes with its last item.
  return pieces.toSpliced(kinds.includes("lines") ? -1 : pieces.length, 0, remover(clause.title, drop));
}

/**
 * @param {View} view
 * @param {Blank} blank
 * @param {Cell} cell
 * @param {() => void} [emptied]  What to do when a list loses its last item.
 * @returns {Child[]}
 */
function control(view, blank, cell, emptied) {
  if (blank.kind === "lines") return [listOfLines(view, blank, cell)];
  if (blank.kind === "list") return listInLine(view, blank, cell, emptied);
  if (blank.kind !== "sentence") return CONTROLS[blank.kind]?.(view, blank, cell) ?? [];
  return [...phrase(view, cell.value, cell.place), moreButton(view, cell.value, cell.place, [])];
}

/**
 * @param {View} view
 * @param {Blank} blank
 * @param {Cell} cell
 * @param {() => void} [emptied]
 */
function listInLine(view, blank, cell, emptied) {
  /** @type {Cell["value"][]} */
  const items = cell.value;
  const drawn = items.flatMap((value, index) => {
    const remove = () => {
      if (items.length === 1 && emptied) emptied();
      else view.removed(() => items.splice(index, 1), `${cell.place}.add`);
    };
    const each = /** @type {Blank} */ (blank.item);
    const title = value?.as ? sentenceOf(view, value).title : each.label;
    const pieces = control(view, each, cellOf(items, index, cell.place));
    const element = h("span", { className: "item" }, pieces, remover(title, remove));
    // Names are listed as in prose, with one "and" before the last. Sentences each need theirs.
    const isJoined = index > 0 && (value?.as || index === items.length - 1);
    return [isJoined ? ` ${blank.joiner} ` : " ", keyed(identityOf(value, index), element)];
  });
  const properties = { className: "quiet", name: `${cell.place}.add`, title: blank.label };
  const label = items.length > 0 ? `${blank.joiner}…` : blank.label;
  const add = button(label, () => addItem(view, blank, cell), properties);
  return [...drawn, Object.assign(add, items.length > 0 && { ariaLabel: `${label} (${blank.label})` })];
}

/**
 * @param {View} view
 * @param {Blank} blank
 * @param {Cell} cell
 */
function listOfLines(view, blank, cell) {
  /** @type {Filled[]} */
  const nodes = cell.value;
  const lines = nodes.map((node, index) => {
    const place = `${cell.place}.${index}`;
    const putAt = (/** @type {number} */ to, /** @type {Filled[]} */ taken) => {
      nodes.splice(to, 0, ...taken);
      view.reshaped(`${cell.place}.${to}.more`);
    };
    const moves = [
      index > 0 && item(t("move_up"), () => putAt(index - 1, nodes.splice(index, 1))),
      index < nodes.length - 1 && item(t("move_down"), () => putAt(index + 1, nodes.splice(index, 1))),
      item(t("repeat_below"), () => putAt(index + 1, [structuredClone(node)])),
    ].filter((move) => move !== false);
    const remove = () => view.removed(() => nodes.splice(index, 1), `${cell.place}.add`);
    const tools = h(
      "span",
      { className: "tools" },
      moreButton(view, node, place, [{ title: t("its_place"), items: moves }]),
      remover(sentenceOf(view, node).title, remove),
    );
    return keyed(identityOf(node, index), h("li", {}, sentenceLines(view, node, place, [tools])));
  });
  const properties = { className: "adder", name: `${cell.place}.add` };
  const add = button(blank.label, () => addItem(view, blank, cell), properties);
  return h("div", { className: "lines" }, lines.length > 0 && h("ol", {}, lines), add);
}

/**
 * @param {View} view
 * @param {Blank} blank
 * @param {Cell} cell
 */
function addItem(view, blank, cell) {
  pickValue(view, blank, (value) => view.reshaped(`${cell.place}.${cell.value.push(value) - 1}`));
}

/**
 * What a new item of a list, or a sentence within another, begins as. If there are several kinds, the GM picks.
 * @param {View} view
 * @param {Blank} blank
 * @param {(value: unknown) => void} use
 */
function pickValue(view, blank, use) {
  const sentences = (blank.item ?? blank).sentences.map((as) => sentenceOf(view, { as }));
  if (sentences.length < 2) return use(structuredClone(sentences[0]?.start ?? blank.start));
  menu(blank.label, [
    { items: sentences.map(({ title, start }) => item(title, () => use(structuredClone(start)))) },
  ]);
}

/**
 * @param {View} view
 * @param {Filled} node
 * @param {string} place
 * @param {Group[]} others
 */
function moreButton(view, node, place, others) {
  const items = absentClauses(view, node, place);
  if (items.length + others.length === 0) return null;
  const { title } = sentenceOf(view, node);
  return button(t("more"), () => menu(title, [{ title: t("add_to_it"), items }, ...others]), {
    className: "quiet",
    name: `${place}.more`,
    ariaLabel: `${t("more")} ${title}`,
    ariaHasPopup: "dialog",
  });
}

/**
 * The clauses that can still be added. One that holds a list comes with its first item.
 * @param {View} view
 * @param {Filled} node
 * @param {string} place
 */
function absentClauses(view, node, place) {
  const add = (/** @type {Clause} */ clause) => {
    const [blank] = /** @type {[Blank]} */ (blanksOf(clause));
    const put = (/** @type {Filled} */ chosen) => {
      Object.assign(node, structuredClone(clause.start), chosen);
      view.reshaped(`${place}.${blank.kind === "flag" ? "more" : blank.key}`);
    };
    if (blank.item) pickValue(view, blank, (value) => put({ [blank.key]: [value] }));
    else if (blank.kind === "sentence") pickValue(view, blank, (value) => put({ [blank.key]: value }));
    else put({});
  };
  const absent = sentenceOf(view, node).clauses.filter((clause) => clause.start && !isShown(clause, node));
  return absent.map((clause) => item(clause.title, () => add(clause)));
}

/**
 * @param {string} what
 * @param {() => void} remove
 */
function remover(what, remove) {
  const label = t("remove_this", { what });
  return button("×", remove, { className: "quiet remover", ariaLabel: label, title: label });
}

/**
 * Whom the steps within a step act on: whoever it names.
 * @param {View} view
 * @param {Filled} node
 */
function subjectOf(view, node) {
  const blank = sentenceOf(view, node)
    .clauses.flatMap(blanksOf)
    .find(({ kind }) => kind === "subject");
  return blank?.options.find(({ value }) => value === node[blank.key])?.label ?? view.subject;
}

/**
 * @param {View} view
 * @param {Filled} node
 */
function sentenceOf(view, node) {
  const sentence = view.grammar.sentences[node.as];
  if (!sentence) throw new TypeError(`There is no sentence ${node.as}.`);
  return sentence;
}

/**
 * @param {View} view
 * @param {Filled} node
 */
function shownClauses(view, node) {
  return sentenceOf(view, node).clauses.filter((clause) => isShown(clause, node));
}

/**
 * @param {Clause} clause
 * @param {Filled} node
 */
function isShown({ start, hidden_by }, node) {
  return start ? Object.keys(start).some((key) => key in node) : !hidden_by.some((key) => key in node);
}

/** @param {Clause} clause */
function blanksOf({ pieces }) {
  return pieces.filter((piece) => typeof piece !== "string");
}

/**
 * @param {Cell["value"]} value  An item of a list.
 * @param {number} index
 */
function identityOf(value, index) {
  if (!value?.as) return `at ${index}`;
  if (!identities.has(value)) identities.set(value, String(++lastIdentity));
  return String(identities.get(value));
}
