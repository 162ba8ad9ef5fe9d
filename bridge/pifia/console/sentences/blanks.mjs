/**
 * The controls for the blanks that hold one value.
 *
 * @import { Child } from "../../client/dom.mjs"
 * @import { Blank, Cell, View } from "./view.mjs"
 */

import { button, h, select } from "../../client/dom.mjs";
import { lang, t } from "../words.mjs";
import { amountMenu } from "./menus.mjs";

/** @typedef {(view: View, blank: Blank, cell: Cell) => Child[]} Control */
/** @typedef {{ value: unknown, label: string }} Option */

const OTHER_LANG = lang === "es" ? "en" : "es";
const TO_TYPE_OVER = "…";

/** @type {Record<string, Control | undefined>} */
export const CONTROLS = {
  flag: () => [],
  number: typed,
  text: typed,
  formula,
  wording,
  paragraph: wording,
  choice: (view, blank, cell) => [chooser(blank, cell, blank.options, edit(view, cell))],
  subject,
  ticks,
  name,
};

/**
 * A text as the GM reads it: in their language, or else in the only one that it has.
 * @param {string | Record<string, string | undefined>} text
 */
function inOwnLanguage(text) {
  return typeof text === "string" ? text : (text[lang] ?? text[OTHER_LANG] ?? "");
}

/**
 * @param {View} view
 * @param {Cell} cell
 */
function edit(view, cell) {
  return (/** @type {unknown} */ value) => {
    cell.set(value);
    view.edited();
  };
}

/**
 * @param {{ label: string, place: string, value: string, hint?: string | null, isLong?: boolean }} what
 * @param {(text: string) => void} write
 */
function textBox({ label, place, value, hint, isLong }, write) {
  const oninput = (/** @type {Event} */ event) => write(/** @type {HTMLInputElement} */ (event.target).value);
  const properties = { name: place, ariaLabel: label, placeholder: hint ?? "", oninput, value };
  // An input would drop the line breaks. Its `size` is for browsers that can't fit it to its content.
  return isLong || value.includes("\n")
    ? h("textarea", { ...properties, rows: 2 })
    : h("input", {
        ...properties,
        type: "text",
        autocomplete: "off",
        size: (value || hint || "").length + 2,
      });
}

/** @type {Control} */
function typed(view, blank, cell) {
  const what = { label: blank.label, place: cell.place, value: cell.value, hint: blank.unset };
  const box = textBox(what, edit(view, cell));
  box.setAttribute("spellcheck", "false");
  box.setAttribute("autocapitalize", "none");
  if (blank.options.length === 0) return [box];
  const id = `suggestions-${cell.place}`;
  box.setAttribute("list", id);
  const suggestions = blank.options.map(({ value, label }) => h("option", { value: String(value) }, label));
  return [box, h("datalist", { id }, suggestions)];
}

/** @type {Control} */
function formula(view, blank, cell) {
  const use = (/** @type {string} */ built) => {
    cell.set(built);
    view.reshaped(cell.place);
    const [box, dots] = [document.activeElement, built.indexOf(TO_TYPE_OVER)];
    if (box instanceof HTMLInputElement && dots >= 0) box.setSelectionRange(dots, dots + 1);
  };
  const title = t("build_amount", { what: blank.label });
  const build = () => amountMenu(title, view.grammar.amounts, cell.value.trim(), use);
  const opener = button("▾", build, { ariaLabel: title, title, ariaHasPopup: "dialog" });
  return [h("span", { className: "formula" }, typed(view, blank, cell), opener)];
}

/** @type {Control} */
function wording(view, blank, cell) {
  const [isLong, write, { place }] = [blank.kind === "paragraph", edit(view, cell), cell];
  const isOpen = view.translated.has(place);
  const texts = () => (typeof cell.value === "string" ? { [lang]: cell.value } : cell.value);
  // A text with no translation serves for both languages, and goes on doing so.
  const writeOwn = (/** @type {string} */ text) =>
    write(typeof cell.value === "string" ? text : { ...cell.value, [lang]: text });
  const writeOther = (/** @type {string} */ text) =>
    write({ ...texts(), [lang]: inOwnLanguage(cell.value), [OTHER_LANG]: text });
  const toggle = () => {
    if (!view.translated.delete(place)) view.translated.add(place);
    view.reshaped(isOpen ? place : `${place}.other`);
  };
  const own = { label: blank.label, place, value: inOwnLanguage(cell.value), hint: blank.unset, isLong };
  const label = t("translation_of", { what: blank.label });
  const other = {
    label,
    place: `${place}.other`,
    value: texts()[OTHER_LANG] ?? "",
    hint: t("translation"),
    isLong,
  };
  const insert = (/** @type {Option} */ { value, label }) =>
    button(label, () => writeOwn(`${inOwnLanguage(cell.value)} ${value}`.trim()), { className: "quiet" });
  return [
    h(
      "span",
      { className: blank.kind },
      textBox(own, writeOwn),
      button(OTHER_LANG.toUpperCase(), toggle, {
        className: "quiet",
        ariaLabel: `${OTHER_LANG.toUpperCase()}: ${t("translate")}`,
        title: t("translate"),
        ariaExpanded: String(isOpen),
      }),
      isOpen && Object.assign(textBox(other, writeOther), { lang: OTHER_LANG }),
      blank.options.map(insert),
    ),
  ];
}

/**
 * @param {Pick<Blank, "label" | "unset">} blank
 * @param {Pick<Cell, "value" | "place">} cell
 * @param {Option[]} options
 * @param {(value: Cell["value"]) => void} choose
 */
function chooser({ label, unset }, { value, place }, options, choose) {
  const chosen = JSON.stringify(value ?? null);
  const listed = options.map((option) => /** @type {const} */ ([JSON.stringify(option.value), option.label]));
  const isListed = listed.some(([each]) => each === chosen);
  if (!isListed && typeof value === "string") listed.unshift([chosen, value]);
  const isUnchosen = !unset && !isListed && chosen === "null";
  if (unset || isUnchosen) listed.unshift(["null", unset ?? t("choose")]);
  const onchange = (/** @type {Event} */ event) =>
    choose(JSON.parse(/** @type {HTMLSelectElement} */ (event.target).value));
  const className = isUnchosen ? "unchosen" : "";
  return Object.assign(select(listed, chosen), { className, name: place, ariaLabel: label, onchange });
}

/**
 * The usual subject goes by its name, and only one of the two ways to say that name is offered.
 * @type {Control}
 */
function subject(view, blank, cell) {
  const options = blank.options.map((option) =>
    option.label === view.subject && option.value !== cell.value ? { ...option, value: null } : option,
  );
  return [chooser(blank, cell, options, edit(view, cell))];
}

/** @type {Control} */
function ticks(view, blank, cell) {
  const boxes = blank.options.map(({ value, label }) => {
    const checked = cell.value.includes(value);
    const others = () => cell.value.filter((/** @type {unknown} */ each) => each !== value);
    const onchange = () => edit(view, cell)(checked ? others() : [...others(), value]);
    const box = h("input", { type: "checkbox", name: cell.place, checked, onchange });
    return h("label", { className: "check" }, box, label);
  });
  return [h("span", { className: "ticks", role: "group", ariaLabel: blank.label }, boxes)];
}

/** @type {Control} */
function name(view, blank, cell) {
  const { options = [], section, new: offer } = view.form.vocabularies[blank.vocabulary ?? ""] ?? {};
  const grammar = section && view.form.grammars[section];
  const isTyped = typeof cell.value?.new === "string";
  if (typeof cell.value?.invented === "number") view.inventions.add(cell.value.invented);
  const choose = (/** @type {Cell["value"]} */ value) => {
    if (value?.new === undefined) return edit(view, cell)(value);
    if (!grammar) {
      cell.set(value);
      return view.reshaped(`${cell.place}.new`);
    }
    const node = structuredClone(grammar.sentences[grammar.root]?.start ?? {});
    const index = view.draft.invented.push({ section, node }) - 1;
    cell.set({ invented: index });
    view.reshaped(`invented.${index}`);
  };
  const sorted = options.toSorted((a, b) => a.label.localeCompare(b.label, lang));
  const unsaved = section ? unsavedParts(view, section, cell) : [];
  const all = [...sorted, ...unsaved, ...(offer ? [{ value: { new: "" }, label: offer }] : [])];
  const shown = { place: cell.place, value: isTyped ? { new: "" } : cell.value };
  const words = { label: t("new_name", { what: blank.label }), place: `${cell.place}.new`, hint: t("name") };
  return [
    chooser(blank, shown, all, choose),
    isTyped && textBox({ ...words, value: cell.value.new }, (text) => edit(view, cell)({ new: text })),
  ];
}

/**
 * What the draft itself brings to a section. One that was given up stays on offer if it got as far as a name.
 * @param {View} view
 * @param {string} section
 * @param {Cell} cell
 * @returns {Option[]}
 */
function unsavedParts({ form, draft }, section, cell) {
  const { named_by = "", new_title = "" } = form.grammars[section] ?? {};
  const parts = draft.invented.map((part, index) => ({
    ...part,
    id: /** @type {number | string} */ (index),
  }));
  if (draft.path.at(-1) === "") parts.push({ section: form.section, node: draft.node, id: "itself" });
  return parts
    .filter((part) => part.section === section)
    .map(({ node, id }) => ({ id, called: inOwnLanguage(/** @type {string} */ (node[named_by])).trim() }))
    .filter(({ id, called }) => called || id === cell.value?.invented)
    .map(({ id, called }) => ({ value: { invented: id }, label: called || new_title }));
}
