/**
 * Passing game time, with or without a rest for the party.
 *
 * @import { Table } from "./table.mjs"
 */

import { button, h } from "../../client/dom.mjs";
import { modal, submit } from "../shell.mjs";
import { t } from "../words.mjs";
import { checkedForm, listField, neededNumberIn, numberField, textField, textIn } from "./fields.mjs";

const SECONDS = { minutes: 60, hours: 3600, days: 86400, weeks: 604800 };

/** @param {Table} table */
export function showRest(table) {
  const units = Object.entries(SECONDS).map(
    ([unit, seconds]) => /** @type {const} */ ([String(seconds), t(`unit_${unit}`)]),
  );
  const recoveries = ["all", "dice", "nothing"].map(
    (how) => /** @type {const} */ ([how, t(`recovers_${how}`)]),
  );
  const dice = Object.assign(textField(t("healing_dice"), "rest.healing", "1d8"), { hidden: true });
  const fields = h(
    "div",
    { className: "fields" },
    numberField(t("how_long"), "seconds", 8, { min: "0" }),
    listField(t("time_unit"), "unit", units, String(SECONDS.hours)),
    listField(t("party_recovers"), "recovery", recoveries, "all", (how) => (dice.hidden = how !== "dice")),
    dice,
  );
  const pass = async () => {
    const seconds = neededNumberIn(fields, "seconds") * Number(textIn(fields, "unit"));
    const resting = table.fighters.filter(({ side }) => side === "party").map(({ id }) => id);
    const how = textIn(fields, "recovery");
    const rest = { resting, healing: how === "dice" ? textIn(fields, "rest.healing") : null };
    await table.play("pass_time", { seconds, rest: how === "nothing" ? null : rest });
    dialog.close();
  };
  const buttons = h(
    "div",
    { className: "row" },
    submit(t("let_time_pass")),
    button(t("cancel"), () => dialog.close()),
  );
  const dialog = modal(t("rest_and_time"), checkedForm("stack", pass, fields, buttons));
}
