/**
 * A campaign's own settings, and going to another campaign.
 *
 * @import { Table } from "./table.mjs"
 */

import { button, h } from "../../client/dom.mjs";
import { freshId } from "../../client/random.mjs";
import { TABLE_WORLD } from "../bridge.mjs";
import { Mistake } from "../failures.mjs";
import { modal, submit } from "../shell.mjs";
import { t } from "../words.mjs";
import { checkedForm, neededNumberIn, numberField, textField, textIn } from "./fields.mjs";

/**
 * @param {Table} table
 * @param {(world: string, name: string) => void} goTo  It makes the campaign, if that is new.
 */
export function showCampaigns(table, goTo) {
  const { name, initiative_dice, board, campaigns } = table.tracker;
  const size = { min: "2", max: "40" };
  const fields = h(
    "div",
    { className: "fields" },
    textField(t("campaign_name"), "name", name, { maxLength: 200 }),
    textField(t("initiative_dice"), "initiative_dice", initiative_dice),
    numberField(t("board_columns"), "columns", board.columns, size),
    numberField(t("board_rows"), "rows", board.rows, size),
  );
  const save = async () => {
    await table.link.call("edit_tracker", {
      name: textIn(fields, "name"),
      initiative_dice: textIn(fields, "initiative_dice"),
      columns: neededNumberIn(fields, "columns"),
      rows: neededNumberIn(fields, "rows"),
    });
    dialog.close();
  };
  /** @type {typeof goTo} */
  const leaveFor = (...campaign) => {
    dialog.close();
    goTo(...campaign);
  };
  const start = (/** @type {HTMLFormElement} */ form) => {
    if (!textIn(form, "name")) throw new Mistake(t("needs_name"), "name");
    leaveFor(`${TABLE_WORLD}-${freshId().slice(0, 8)}`, textIn(form, "name"));
  };
  const others = campaigns.filter(({ world }) => world !== table.world);
  const dialog = modal(
    t("campaign"),
    checkedForm(
      "stack",
      save,
      fields,
      h(
        "div",
        { className: "row" },
        submit(t("save")),
        button(t("cancel"), () => dialog.close()),
      ),
    ),
    h("h3", {}, t("other_campaigns")),
    h(
      "div",
      { className: "row" },
      others.map((other) => button(other.name, () => leaveFor(other.world, other.name))),
    ),
    checkedForm(
      "row",
      start,
      textField(t("new_campaign"), "name", "", { maxLength: 200 }),
      h("button", {}, t("start_campaign")),
    ),
  );
}
