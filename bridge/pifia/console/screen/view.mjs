/** The GM's screen: every table's effects and the board rules, laid out for print. */

import { button, fill, h } from "../../client/dom.mjs";
import { known, link } from "../bridge.mjs";
import { oneAtATime, grid } from "../shell.mjs";
import { t } from "../words.mjs";

/** About half of a printed column. */
const LONG_TEXT = 2000;

/**
 * @param {string} title
 * @param {string[]} headings
 * @param {string[][]} rows
 * @param {string} [rules]
 */
function block(title, headings, rows, rules) {
  const className = rows.flat().join("").length > LONG_TEXT ? "long" : "";
  return h("section", { className }, h("h2", {}, title), rules && h("p", {}, rules), grid(headings, rows));
}

export function screenView() {
  const sheet = h("div", { className: "sheet" });
  const shown = oneAtATime(async () => {
    const tables = await Promise.all(
      Object.keys(known.pack.tables).map((table) => link.call("table", { table })),
    );
    const { sheets } = await link.call("reference", {});
    fill(
      sheet,
      tables.map(({ name, roll, rows, rules }) =>
        block(
          name,
          [roll, t("effects")],
          rows.map((row) => [row.range, row.mechanics || row.text]),
          rules,
        ),
      ),
      sheets.map(({ title, headings, rows }) => block(title, headings, rows)),
    );
  });
  return {
    element: h(
      "div",
      { className: "screen" },
      button(t("print"), () => print(), { className: "primary" }),
      sheet,
    ),
    shown,
  };
}
