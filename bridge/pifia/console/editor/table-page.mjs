/**
 * One table with its rows, beside its odds, and the ways to get another.
 *
 * @import { Desk, Entry } from "./desk.mjs"
 */

import { button, h, labelled, select } from "../../client/dom.mjs";
import { link } from "../bridge.mjs";
import { importPanel } from "../importing/panel.mjs";
import { proposalsPanel } from "../importing/proposals.mjs";
import { kept, keyed, patch } from "../patch.mjs";
import { waitingDrafts } from "../sentences/drafts.mjs";
import { tryButton } from "../trying/dummy.mjs";
import { oddsPanel } from "../trying/odds.mjs";
import { t } from "../words.mjs";
import {
  bringBackButton,
  editButton,
  marks,
  moreMenu,
  newButton,
  resetButton,
  strayDrafts,
} from "./controls.mjs";
import { manageButtons } from "./dialogs.mjs";
import { draftOf, fillSlot } from "./form-slot.mjs";
import { leftBehind } from "./left-behind.mjs";
import { pathOf, Rows } from "./rows.mjs";
import { triggerChoices, unansweredNotices } from "./triggers.mjs";

export class TablePage {
  element;

  #desk;
  #rows;
  #own = h("section", { className: "panel" });
  #slot = kept(h("div", { className: "slot" }));
  #leftBehind;
  #importer;
  #proposals = proposalsPanel();
  #odds;

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    this.#rows = new Rows(desk);
    const show = (/** @type {string} */ id) => void desk.show(["tables", id]);
    this.#leftBehind = leftBehind(show);
    kept(this.#proposals.element);
    this.#importer = importPanel(show);
    this.#odds = oddsPanel(() => {
      if (!desk.form?.isReviewed) return { table: desk.table?.id };
      const { path, draft } = draftOf(desk);
      return { table: path?.[1] || desk.table?.id, draft };
    });
    desk.addEventListener("typing", () => desk.page === "tables" && this.#odds.outdate());
    desk.addEventListener("draft", () => desk.page === "tables" && this.#odds.update());
    const column = h("div", { className: "stack" }, this.#leftBehind.element, this.#own, this.#importer);
    this.element = h("div", { className: "tables" }, column, this.#odds.element);
  }

  draw() {
    const desk = this.#desk;
    const { table, form } = desk;
    const entry = desk.entries("tables").find(({ path }) => path[1] === table?.id);
    const hasOwnForm = form?.path.length === 2;
    const isNew = hasOwnForm && !form.path[1];
    if (hasOwnForm) fillSlot(desk, this.#slot);
    if (table) this.#rows.draw(table);
    this.#proposals.show(table?.id ?? "");
    patch(
      this.#own,
      h("h2", { className: "unseen" }, t("tab_tables")),
      this.#picker(),
      isNew && this.#slot,
      unansweredNotices(desk),
      !table && !isNew && h("p", { className: "empty" }, t("no_tables")),
      table && entry && !isNew
        ? [
            this.#heading(table, entry),
            hasOwnForm ? this.#slot : triggerChoices(desk, table),
            this.#proposals.element,
            this.#coverage(table),
            ...this.#strayDrafts(table),
            this.#rows.element,
            this.#removedRows(table),
            h(
              "div",
              { className: "row", id: "new-row" },
              newButton(desk, [...entry.path, "rows", ""], t("new_row")),
            ),
          ]
        : [],
      this.#removedTables(),
    );
    for (const part of this.#own.querySelectorAll(":scope > :not(#picker)")) {
      part.toggleAttribute("inert", desk.isChangingTable);
    }
    this.#odds.element.hidden = !table;
    // A draft that is being typed will ask for its own odds.
    if (table && !form?.editor.awaitsReview) void this.#odds.update();
    void this.#leftBehind.update();
  }

  #picker() {
    const desk = this.#desk;
    const drafted = new Set(waitingDrafts().map(([section, id]) => section === "tables" && id));
    const options = desk
      .entries("tables")
      .filter(({ mark }) => mark !== "removed")
      .map(({ path: [, id = ""], name }) => {
        const isWaiting = drafted.has(id) && id !== desk.table?.id;
        return /** @type {const} */ ([id, isWaiting ? `${name} (${t("draft_waiting")})` : name]);
      });
    const choice = Object.assign(select(options, desk.table?.id), { id: "table" });
    choice.onchange = ({ currentTarget }) => {
      void desk.show(["tables", /** @type {HTMLSelectElement} */ (currentTarget).value], { focus: false });
    };
    return h(
      "div",
      { className: "row", id: "picker" },
      options.length > 0 && labelled(t("table"), choice),
      newButton(desk, ["tables", ""], t("new_tables")),
      button(t("go_to_import"), () => this.#importer.querySelector("textarea")?.focus()),
    );
  }

  /**
   * @param {NonNullable<Desk["table"]>} table
   * @param {Entry} entry
   */
  #heading(table, entry) {
    const desk = this.#desk;
    const lacksChances = table.rows.some(({ chance }) => !chance);
    const notes = [table.rules, lacksChances && t("no_chances")].filter(Boolean).join(" ");
    const buttons = [
      editButton(desk, entry),
      tryButton(() => ({ table: table.id })),
      moreMenu(entry.name, [...manageButtons(desk, entry), resetButton(desk, entry)]),
    ];
    return h(
      "div",
      { className: "entry table-head", id: "heading" },
      h(
        "div",
        {},
        h("h3", {}, entry.name),
        h("p", { className: "hint" }, entry.about),
        h("p", { className: "rules" }, notes),
        h("div", { className: "marks" }, marks(desk, entry)),
      ),
      h("div", { className: "buttons" }, buttons),
    );
  }

  /** @param {NonNullable<Desk["table"]>} table */
  #coverage({ id, gaps, overlaps, can_refit }) {
    const listed = (/** @type {typeof gaps} */ spans) => spans.map(({ text }) => text).join(", ");
    const refit = () => this.#desk.run(this.#own, () => link.call("refit_rows", { table: id }));
    const notes = [
      gaps.length > 0 && h("p", {}, t("has_gaps", { totals: listed(gaps) })),
      overlaps.length > 0 && h("p", {}, t("has_overlaps", { totals: listed(overlaps) })),
      can_refit && !gaps.length && h("p", {}, t("has_unreachable")),
      can_refit && button(t("refit"), refit),
    ];
    return notes.some(Boolean) && h("div", { className: "notice row", id: "coverage" }, notes);
  }

  /** @param {NonNullable<Desk["table"]>} table */
  #strayDrafts({ id, rows, gaps }) {
    const lines = [...rows, ...gaps];
    return strayDrafts(
      this.#desk,
      ["tables", id, "rows"],
      lines.map((line) => pathOf(id, line)),
    );
  }

  /** @param {NonNullable<Desk["table"]>} table */
  #removedRows(table) {
    const lines = table.removed_rows.map(({ key, range, text }) => {
      const words = h("p", { className: "story" }, `${range} · ${text}`);
      return this.#removedLine(words, ["tables", table.id, "rows", key], range);
    });
    const summary = h("summary", {}, t("removed_rows", { count: lines.length }));
    return (
      lines.length > 0 &&
      h("details", { id: "removed-rows" }, summary, h("ul", { className: "parts" }, lines))
    );
  }

  #removedTables() {
    const removed = this.#desk.entries("tables").filter(({ mark }) => mark === "removed");
    const lines = removed.map(({ path, name }) => this.#removedLine(h("b", {}, name), path, name));
    const list = h("ul", { className: "parts" }, lines);
    return lines.length > 0 && h("div", { id: "removed-tables" }, h("h3", {}, t("removed_tables")), list);
  }

  /**
   * @param {Element} words
   * @param {string[]} path
   * @param {string} name
   */
  #removedLine(words, path, name) {
    const bringBack = bringBackButton(this.#desk, { path, name });
    return keyed(path.join("/"), h("li", { className: "entry removed" }, words, bringBack));
  }
}
