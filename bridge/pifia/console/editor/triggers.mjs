/**
 * What a table is rolled for, and the attacks that have been left with no table.
 *
 * @import { Methods } from "pifia/protocol"
 * @import { Desk } from "./desk.mjs"
 */

import { h, labelled, select } from "../../client/dom.mjs";
import { TRIGGERS } from "../../client/triggers.mjs";
import { link } from "../bridge.mjs";
import { keyed } from "../patch.mjs";
import { checkbox, form, submit } from "../shell.mjs";
import { lang, t } from "../words.mjs";

/** @typedef {NonNullable<Methods["edit_table"]["params"]["on"]>[number]} Trigger */

const ALL = [...TRIGGERS, /** @type {const} */ ({ id: "down", label: "down_at_0" })];

/** Boxes may be ticked faster than they are saved, and each must start from what the last one left. */
let saving = Promise.resolve();

/** @param {string[]} ids */
export function triggerNames(ids) {
  const names = ALL.filter(({ id }) => ids.includes(id)).map(({ label }) => t(label));
  return new Intl.ListFormat(lang).format(names);
}

/**
 * @param {string} table
 * @param {Trigger} trigger
 * @param {boolean} wanted
 */
function setTrigger(table, trigger, wanted) {
  const done = saving.then(async () => {
    const now = (await link.call("table_outline", { table })).on;
    const on = ALL.map(({ id }) => id).filter((id) => (id === trigger ? wanted : now.includes(id)));
    await link.call("edit_table", { table, on });
  });
  saving = done.catch(() => {});
  return done;
}

/**
 * @param {Desk} desk
 * @param {NonNullable<Desk["table"]>} table
 */
export function triggerChoices(desk, { id: table, on, who, who_is_unusual, guarded }) {
  const placeOf = (/** @type {Element} */ field) => field.closest("details") ?? field;
  const boxes = ALL.map(({ id, label: key }) => {
    const { box, label } = checkbox(t(key), on.includes(id));
    // A trigger's own table can't give it up. Another table has to claim it.
    box.disabled = id === table && box.checked;
    box.onchange = async ({ currentTarget }) => {
      const ticked = /** @type {HTMLInputElement} */ (currentTarget);
      const wanted = ticked.checked;
      if (!(await desk.run(placeOf(ticked), () => setTrigger(table, id, wanted)))) ticked.checked = !wanted;
    };
    return keyed(`${table} ${id}`, label);
  });
  const subject = select(Object.entries({ attacker: t("attacker"), target: t("target") }), who);
  subject.onchange = async ({ currentTarget }) => {
    const chosen = /** @type {HTMLSelectElement} */ (currentTarget);
    const edit = () =>
      link.call("edit_table", { table, who: chosen.value === "target" ? "target" : "attacker" });
    if (!(await desk.run(placeOf(chosen), edit))) chosen.value = who;
  };
  const hint = guarded ? "shares_triggers" : on.includes(table) ? "keeps_its_trigger" : "takes_triggers";
  return h(
    "details",
    { id: "triggers" },
    h("summary", {}, t("used_for")),
    h("div", { className: "row ticks" }, boxes),
    h("p", { className: "hint" }, t(hint)),
    h("div", { className: "row" }, keyed(table, labelled(t("acts_on"), subject))),
    who_is_unusual && h("p", { className: "notice", role: "status" }, t(`unusual_${who}`)),
  );
}

/**
 * Says which of Play's buttons have gone for want of a table, and asks for one.
 * @param {Desk} desk
 */
export function unansweredNotices(desk) {
  const options = desk
    .entries("tables")
    .filter(({ mark }) => mark !== "removed")
    .map(({ path, name }) => /** @type {const} */ ([path[1] ?? "", name]));
  const unanswered = ALL.filter(({ id }) => options.length && desk.outline?.unanswered.includes(id));
  return unanswered.map(({ id, label }) => {
    const use = async (/** @type {HTMLFormElement} */ { elements }) => {
      const table = /** @type {HTMLSelectElement} */ (elements.namedItem("table")).value;
      await setTrigger(table, id, true);
      await desk.show(["tables", table]);
    };
    const choice = Object.assign(select([["", "—"], ...options]), { name: "table", required: true });
    const fields = [labelled(t("table_for", { attack: t(label) }), choice), submit(t("use_this_table"))];
    const text = h("p", {}, t("unanswered", { attack: t(label) }));
    return keyed(`unanswered ${id}`, form("notice stack", use, text, h("div", { className: "row" }, fields)));
  });
}
