/**
 * Each table with a bar for each row, beside its odds. Any row opens into a form.
 *
 * @import { Methods } from "pifia/protocol"
 */

import { button, fill, h, labelled, select } from "../../client/dom.mjs";
import { TRIGGERS } from "../../client/triggers.mjs";
import { known, link } from "../bridge.mjs";
import { checkbox, oneAtATime, grid, panel, redraw, report } from "../shell.mjs";
import { t } from "../words.mjs";
import { importPanel } from "../importing/panel.mjs";
import { chanceBar, oddsPanel } from "../trying/odds.mjs";
import { rowEditor } from "../sentences/row-editor.mjs";

const DOWN = /** @type {const} */ ({ id: "down", label: "down_at_0" });

export function editorView() {
  let wanted = "";
  /** @type {Awaited<ReturnType<typeof rowEditor>> | undefined} */
  let editor;
  const table = () =>
    [wanted, ...Object.values(known.pack.triggers), ...Object.keys(known.pack.tables)].find(
      (id) => id in known.pack.tables,
    ) ?? "";
  const [picker, chart, uses] = [
    h("div", { className: "row" }),
    h("div", { className: "chart" }),
    h("div", { className: "stack" }),
  ];
  const odds = oddsPanel(() => ({ table: table(), key: editor?.key, row: editor?.read() }));

  const open = (/** @type {string} */ id) => {
    [wanted, editor] = [id, undefined];
    void shown();
  };
  const edit = async (/** @type {Methods["table"]["result"]["rows"][number]} */ { key, range }) => {
    editor = await rowEditor({ table: table(), key, range }, odds.update, () => open(table()));
    await shown();
    editor.element.querySelector("textarea")?.focus();
  };
  const shown = oneAtATime(async () => {
    const choice = Object.assign(
      select(
        Object.entries(known.pack.tables).map(([id, { name }]) => [id, name]),
        table(),
      ),
      { id: "table" },
    );
    choice.onchange = () => open(choice.value);
    const restore = (/** @type {string} */ id) => () =>
      link.call("edit_table", { table: id, restore: true }).catch(report);
    const removed = known.configuration?.removed_tables ?? [];
    redraw(
      picker,
      labelled(t("table"), choice),
      removed.map((id) => button(t("restore_table", { id }), restore(id))),
    );
    odds.element.hidden = !table();
    if (!table()) return fill(chart);
    const id = table();
    const details = await link.call("table", { table: id });
    const { roll, rows, rules } = details;
    redraw(uses, usesOf(id, details));
    const most = rows.reduce((top, row) => Math.max(top, row.chance?.value ?? 0), 0);
    const lines = rows.map((row) => {
      const words = h(
        "div",
        {},
        h("p", { className: "story" }, row.text),
        h("p", { className: "hint" }, row.mechanics),
      );
      const pencil = {
        id: `edit-${row.key}`,
        className: "quiet",
        ariaLabel: `${t("edit")}: ${row.range}`,
        title: t("edit"),
      };
      return [
        h("b", {}, row.range),
        row.key === editor?.key ? editor.element : words,
        row.chance ? chanceBar(row.chance, most) : "—",
        button("✎", () => edit(row).catch(report), pencil),
      ];
    });
    const notes = [rules, rows.some(({ chance }) => !chance) && t("no_chances")].filter(Boolean).join(" ");
    redraw(
      chart,
      notes && h("p", { className: "rules" }, notes),
      grid([roll, t("what_happens"), t("chance"), t("edit")], lines),
    );
    odds.askFor(details);
    void odds.update();
  });

  const own = panel(
    "",
    t("tab_tables"),
    picker,
    chart,
    h("details", {}, h("summary", {}, t("used_for")), uses),
  );
  return {
    element: h(
      "div",
      { className: "tables" },
      h("div", { className: "stack" }, own, importPanel(open)),
      odds.element,
    ),
    shown,
  };
}

/**
 * @param {string} table
 * @param {Methods["table"]["result"]} details
 */
function usesOf(table, { on, guarded }) {
  const { name = "", who: subject, default_for } = known.pack.tables[table] ?? {};
  const edit = (/** @type {Omit<Methods["edit_table"]["params"], "table">} */ changes) =>
    link.call("edit_table", { table, ...changes }).catch(report);
  const boxes = [...TRIGGERS, DOWN].map(({ id: trigger, label }) => ({
    trigger,
    ...checkbox(t(label), on.includes(trigger)),
  }));
  for (const { trigger, box } of boxes) {
    // A trigger's default table can't give it up. Another table has to claim it.
    Object.assign(box, { id: trigger, disabled: trigger === default_for && box.checked });
    box.onchange = () => edit({ on: boxes.filter((each) => each.box.checked).map((each) => each.trigger) });
  }
  const who = Object.assign(
    select(
      [
        ["attacker", t("attacker")],
        ["target", t("target")],
      ],
      subject,
    ),
    { id: "who" },
  );
  who.onchange = () => edit({ who: who.value === "target" ? "target" : "attacker" });
  const remove = () => confirm(t("remove_table_sure", { name })) && edit({ remove: true });
  return [
    guarded && h("p", { className: "hint" }, t("shares_triggers")),
    h(
      "div",
      { className: "row" },
      boxes.map(({ label }) => label),
    ),
    h("div", { className: "row" }, labelled(t("acts_on"), who), button(t("remove_table"), remove)),
  ];
}
