/**
 * One table of an import: how it was read, when it will be used, and what is proposed for its rows.
 *
 * @import { Methods } from "pifia/protocol"
 * @import { Choice } from "./draft.mjs"
 * @import { Proposal } from "./proposal-list.mjs"
 */

import { button, h, labelled, select } from "../../client/dom.mjs";
import { TRIGGERS } from "../../client/triggers.mjs";
import { keyed } from "../patch.mjs";
import { grid } from "../shell.mjs";
import { t } from "../words.mjs";
import { proposalList } from "./proposal-list.mjs";

/** @typedef {Methods["import_tables"]["result"]} Result */
/** @typedef {Result["found"][number]} Found */
/**
 * @typedef {object} Choosing  What the GM has chosen for one table, and the ways to change it.
 * @property {Choice} choice
 * @property {(changes: Choice) => void} choose
 * @property {Set<string>} accepted
 * @property {(ids: string[], wanted: boolean) => void} accept
 * @property {boolean} isOutdated  Whether another reading is on its way, which may propose other effects.
 * @property {boolean} isWhole  Whether all its rows are shown.
 * @property {() => void} showWhole
 */

const ROWS_SHOWN = 30;
const NOTICES_SHOWN = 6;
const USES = [...TRIGGERS, /** @type {const} */ ({ id: "down", label: "import_down" })];

/**
 * @param {string} text
 * @param {boolean} checked
 * @param {(checked: boolean) => void} changed
 * @param {boolean} [disabled]
 */
export function tickBox(text, checked, changed, disabled = false) {
  const onchange = (/** @type {Event} */ { target }) =>
    changed(/** @type {HTMLInputElement} */ (target).checked);
  return h(
    "label",
    { className: "check" },
    h("input", { type: "checkbox", checked, disabled, onchange }),
    text,
  );
}

/** @param {Event} event */
export function valueIn({ target }) {
  return /** @type {HTMLInputElement} */ (target).value;
}

/** @param {string} text */
export function notice(text) {
  return h("p", { className: "notice" }, text);
}

/**
 * The first few, with the rest folded away so that they don't push the tables off the screen.
 * @param {string[]} texts
 */
export function noticeList(texts) {
  const rest = texts.slice(NOTICES_SHOWN).map(notice);
  const summary = h("summary", {}, t("import_more_notices", { count: rest.length }));
  const folded = rest.length > 0 && h("details", {}, summary, h("div", { className: "stack" }, rest));
  return h("div", { className: "stack" }, texts.slice(0, NOTICES_SHOWN).map(notice), folded);
}

/**
 * @param {Found} found
 * @param {Result} result
 * @param {Choosing} choosing
 */
export function tablePreview(found, result, choosing) {
  const { choice, choose } = choosing;
  const view = found.table && !choice.leave_out ? result.tables[found.table] : undefined;
  const mayLeaveOut = result.found.length > 1 || choice.leave_out;
  const section = h(
    "section",
    { className: "stack found", ariaLabel: found.name },
    h(
      "div",
      { className: "row" },
      h("h3", {}, found.name),
      mayLeaveOut &&
        tickBox(t("import_leave_out"), Boolean(choice.leave_out), (leave_out) => choose({ leave_out })),
    ),
    view && [
      keyed("use", h("div", { className: "stack" }, use(found, choosing), found.notes.map(notice))),
      view.rules && h("p", { className: "rules" }, view.rules),
      ...rows(
        view,
        result.proposals.filter(({ table }) => table === found.table),
        choosing,
      ),
    ],
  );
  return keyed(found.handle, section);
}

/**
 * @param {Found} found
 * @param {Choosing} choosing
 */
function use(found, { choice, choose }) {
  const name = h("input", {
    type: "text",
    maxLength: 200,
    value: choice.name ?? found.name,
    oninput: (event) => choose({ name: valueIn(event).trim() || null }),
  });
  const replacing = found.own_work && [
    notice(found.own_work),
    tickBox(t("import_replace"), Boolean(choice.replace), (replace) => choose({ replace })),
  ];
  const first = [labelled(t("import_name"), name), ...(replacing || [])];
  if (found.rewords) return [...first, h("p", { className: "hint" }, t("import_rewords"))];

  const on = choice.on ?? found.on;
  const boxes = USES.map(({ id, label }) =>
    tickBox(t(label), on.includes(id), (ticked) =>
      choose({ on: [...on.filter((other) => other !== id), ...(ticked ? [id] : [])] }),
    ),
  );
  const who = select(
    ["attacker", "target"].map((role) => [role, t(role)]),
    choice.who ?? found.who,
  );
  who.onchange = (event) => choose({ who: valueIn(event) === "target" ? "target" : "attacker" });
  return [
    ...first,
    h("fieldset", {}, h("legend", {}, t("import_rolled_for")), h("div", { className: "row" }, boxes)),
    !on.length && h("p", { className: "hint" }, t("import_by_name")),
    labelled(t("import_acts_on"), who),
  ];
}

/**
 * @param {Result["tables"][string]} view
 * @param {Result["proposals"]} proposed
 * @param {Choosing} choosing
 */
function rows({ roll, rows: all }, proposed, { accepted, accept, isOutdated, isWhole, showWhole }) {
  const byKey = new Map(proposed.map((row) => [row.key, row]));
  const control = (/** @type {Proposal} */ { id, mechanics }) =>
    tickBox(mechanics, accepted.has(id), (wanted) => accept([id], wanted), isOutdated);
  const lines = (isWhole ? all : all.slice(0, ROWS_SHOWN)).map(({ key, range, text, mechanics }) => {
    const row = byKey.get(key);
    const effects = mechanics
      ? h("p", { className: "hint" }, mechanics)
      : row?.proposals.length
        ? proposalList(row, control)
        : null;
    return [range, h("div", {}, h("p", { className: "story" }, text), effects)];
  });
  const hidden = all.length - lines.length;
  return [
    grid([roll, t("what_happens")], lines),
    hidden > 0 && button(t("and_more", { count: hidden }), showWhole),
  ];
}
