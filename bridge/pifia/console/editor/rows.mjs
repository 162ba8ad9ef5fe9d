/**
 * A table's rows with their chances, and the totals that no row covers.
 *
 * @import { Desk, TableOutline } from "./desk.mjs"
 */

import { button, h } from "../../client/dom.mjs";
import { link } from "../bridge.mjs";
import { attempt, report } from "../failures.mjs";
import { kept, keyed, patch } from "../patch.mjs";
import { discardDraft } from "../sentences/drafts.mjs";
import { tryButton } from "../trying/dummy.mjs";
import { chanceBar } from "../trying/odds.mjs";
import { t } from "../words.mjs";
import { draftMark, editButton, marks, moreMenu, partButton, resetButton } from "./controls.mjs";
import { openerOf, samePath } from "./desk.mjs";
import { fillSlot } from "./form-slot.mjs";

/** @typedef {TableOutline["rows"][number]} Row */

const COLUMNS = 4;
/** More than this many take a while to draw, and come when they are asked for. */
const ROWS_AT_ONCE = 200;

/**
 * A gap's is that of the row that would fill it.
 * @param {string} table
 * @param {Row | TableOutline["gaps"][number]} line
 */
export function pathOf(table, line) {
  if ("key" in line) return ["tables", table, "rows", line.key];
  return ["tables", table, "rows", line.low === line.high ? `${line.low}` : `${line.low}-${line.high}`];
}

export class Rows {
  element;

  #desk;
  #head = h("thead");
  #body = h("tbody");
  #slot = Object.assign(h("td", { className: "slot" }), { colSpan: COLUMNS });
  #formLine = kept(h("tr", { className: "form-line" }, this.#slot));
  #shown = { table: "", count: ROWS_AT_ONCE };

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    this.element = kept(h("div", { className: "chart" }, h("table", {}, this.#head, this.#body)));
  }

  /** @param {NonNullable<Desk["table"]>} table */
  draw(table) {
    const { id, roll, rows, gaps } = table;
    if (this.#shown.table !== id) this.#shown = { table: id, count: ROWS_AT_ONCE };
    const headings = [roll, t("what_happens"), t("chance"), h("span", { className: "unseen" }, t("edit"))];
    patch(
      this.#head,
      h(
        "tr",
        {},
        headings.map((heading) => h("th", { scope: "col" }, heading)),
      ),
    );

    const open = this.#desk.form?.path;
    const most = rows.reduce((top, row) => Math.max(top, row.chance?.value ?? 0), 0);
    const inOrder = [...rows, ...gaps].sort((first, second) => first.low - second.low);
    const lines = inOrder.slice(0, this.#shown.count).flatMap((each) => {
      const line = "key" in each ? this.#line(id, each, most) : this.#gap(id, each);
      return samePath(pathOf(id, each), open) ? [line, this.#formLine] : [line];
    });
    if (inOrder.length > this.#shown.count) lines.push(this.#more(table, inOrder.length - this.#shown.count));
    if (open?.[2] === "rows") {
      fillSlot(this.#desk, this.#slot);
      if (!lines.includes(this.#formLine)) lines.push(this.#formLine);
    }
    patch(this.#body, lines);
  }

  /**
   * @param {string} table
   * @param {Row} row
   * @param {number} most  The greatest chance of any row.
   */
  #line(table, row, most) {
    const desk = this.#desk;
    const part = { ...row, path: pathOf(table, row), name: row.range };
    const words = h(
      "div",
      {},
      h("p", { className: "story" }, row.text),
      h("p", { className: "hint" }, row.mechanics),
    );
    const notes = [
      ...marks(desk, part),
      row.overlaps && h("span", { className: "mark warning" }, t("mark_overlaps")),
      row.unreachable && h("span", { className: "mark warning" }, t("mark_unreachable")),
    ];
    const buttons = [
      editButton(desk, part),
      tryButton(() => ({ table, key: row.key }), row.range),
      this.#menu(part),
    ];
    const cells = [
      h("td", { className: "range" }, h("b", {}, row.range)),
      h(
        "td",
        { className: "entry" },
        words,
        h("div", { className: "marks" }, notes, resetButton(desk, part)),
      ),
      h("td", {}, row.chance ? chanceBar(row.chance, most) : "—"),
      h("td", {}, h("div", { className: "buttons" }, buttons)),
    ];
    return keyed(`${table} ${row.key}`, h("tr", {}, cells));
  }

  /** @param {import("./controls.mjs").Part} part */
  #menu({ path, name, version }) {
    const desk = this.#desk;
    const copy = async () => {
      const { parts } = await link.call("parts", { paths: [path] });
      await desk.edit([...path.slice(0, -1), ""], parts[0]?.value);
    };
    const remove = async () => {
      await link.call("remove_part", { path, version });
      discardDraft(path);
    };
    const words = () =>
      document.getElementById(openerOf(path))?.closest("tr")?.querySelector(".entry") ?? this.element;
    return moreMenu(name, [
      partButton(t("make_copy"), name, () => attempt(words(), copy)),
      partButton(t("remove"), name, () => desk.run(words(), remove)),
    ]);
  }

  /**
   * @param {string} table
   * @param {TableOutline["gaps"][number]} gap
   */
  #gap(table, gap) {
    const path = pathOf(table, gap);
    const add = button(t("fill_gap"), () => this.#desk.edit(path).catch(report), {
      id: openerOf(path),
      ariaLabel: `${t("fill_gap")}: ${gap.text}`,
    });
    const words = h("td", { className: "entry" }, t("gap"), " ", draftMark(this.#desk, path));
    const cells = [
      h("td", { className: "range" }, h("b", {}, gap.text)),
      Object.assign(words, { colSpan: 2 }),
      h("td", {}, h("div", { className: "buttons" }, add)),
    ];
    return keyed(`gap ${gap.low}`, h("tr", { className: "gap" }, cells));
  }

  /**
   * @param {NonNullable<Desk["table"]>} table
   * @param {number} count
   */
  #more(table, count) {
    const showMore = () => {
      this.#shown.count += ROWS_AT_ONCE;
      this.draw(table);
    };
    const cell = h("td", {}, button(t("more_rows", { count }), showMore, { id: "more-rows" }));
    return keyed("more", h("tr", { className: "form-line" }, Object.assign(cell, { colSpan: COLUMNS })));
  }
}
