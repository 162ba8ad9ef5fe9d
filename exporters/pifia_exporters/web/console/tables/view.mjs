/** Each table with a bar for each row, beside its odds. */

import { fill, h, labelled, select } from "../../dom.mjs";
import { known, link } from "../bridge.mjs";
import { coalesced, grid, panel, redraw } from "../shell.mjs";
import { t } from "../words.mjs";
import { chanceBar, oddsPanel } from "./odds.mjs";

export function tablesView() {
  let table = "";
  const [picker, chart] = [h("div", { className: "row" }), h("div", { className: "chart" })];
  const odds = oddsPanel(() => ({ table }));

  const shown = coalesced(async () => {
    const { tables, triggers } = known.pack;
    if (!(table in tables)) table = Object.values(triggers)[0] ?? Object.keys(tables)[0] ?? "";
    const choice = Object.assign(
      select(
        Object.entries(tables).map(([id, { name }]) => [id, name]),
        table,
      ),
      { id: "table" },
    );
    choice.onchange = () => {
      table = choice.value;
      void shown();
    };
    redraw(picker, labelled(t("table"), choice));
    odds.element.hidden = !table;
    if (!table) return fill(chart);
    const { roll, rows } = await link.call("table", { table });
    const most = rows.reduce((top, row) => Math.max(top, row.chance.value), 0);
    const lines = rows.map((row) => [
      h("b", {}, row.range),
      h("div", {}, h("p", { className: "story" }, row.text), h("p", { className: "hint" }, row.mechanics)),
      chanceBar(row.chance, most),
    ]);
    redraw(chart, grid([roll, t("what_happens"), t("chance")], lines));
    void odds.update();
  });
  return {
    element: h("div", { className: "tables" }, panel("", t("tab_tables"), picker, chart), odds.element),
    shown,
  };
}
