/** The GM's screen: every table's effects and the board rules, laid out to print on one page. */

import { button, fill, h } from "../../client/dom.mjs";
import { known, link } from "../bridge.mjs";
import { oneAtATime, grid } from "../shell.mjs";
import { t } from "../words.mjs";

export function screenView() {
  const sheet = h("div", { className: "sheet" });
  const block = (/** @type {string} */ title, /** @type {HTMLElement} */ table) =>
    h("section", {}, h("h2", {}, title), table);
  const shown = oneAtATime(async () => {
    const tables = await Promise.all(
      Object.keys(known.pack.tables).map((table) => link.call("table", { table })),
    );
    const { sheets } = await link.call("reference", {});
    fill(
      sheet,
      tables.map(({ name, roll, rows }) =>
        block(
          name,
          grid(
            [roll, t("effects")],
            rows.map((row) => [row.range, row.mechanics || row.text]),
          ),
        ),
      ),
      sheets.map(({ title, headings, rows }) => block(title, grid(headings, rows))),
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
