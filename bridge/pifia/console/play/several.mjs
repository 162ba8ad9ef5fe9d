/**
 * One amount of damage or healing for several tokens, as from a fireball.
 *
 * @import { Table } from "./table.mjs"
 */

import { button, h } from "../../client/dom.mjs";
import { Mistake } from "../failures.mjs";
import { checkbox, modal, submit } from "../shell.mjs";
import { t } from "../words.mjs";
import { checkedForm, textField, textIn } from "./fields.mjs";
import { changeHp } from "./hit-points.mjs";

/** @param {Table} table */
export function showSeveral(table) {
  const choices = table.fighters
    .filter(({ dead }) => !dead)
    .map(({ id, name }) => ({ id, ...checkbox(name) }));
  const amount = textField(t("hp_change"), "hp", "", { placeholder: "-3d6, -12, +5" });
  const apply = async () => {
    const targets = choices.filter(({ box }) => box.checked).map(({ id }) => id);
    if (!targets.length) throw new Mistake(t("choose_somebody"));
    await changeHp(table, targets, textIn(amount, "hp"));
    dialog.close();
  };
  const tokens = h(
    "div",
    { className: "fields" },
    choices.map(({ label }) => label),
  );
  const buttons = h(
    "div",
    { className: "row" },
    submit(t("apply")),
    button(t("cancel"), () => dialog.close()),
  );
  const dialog = modal(t("hurt_several"), checkedForm("stack", apply, amount, tokens, buttons));
}
