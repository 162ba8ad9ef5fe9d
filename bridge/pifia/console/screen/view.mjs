/**
 * The GM's screen: the tables that they choose and the pack's other rules, laid out for print.
 *
 * @import { Methods } from "pifia/protocol"
 * @import { Child } from "../../client/dom.mjs"
 */

import { button, h } from "../../client/dom.mjs";
import { jsonStore } from "../../client/storage.mjs";
import { known, link } from "../bridge.mjs";
import { keyed, patch } from "../patch.mjs";
import { grid, oneAtATime } from "../shell.mjs";
import { t } from "../words.mjs";

/** @typedef {Methods["screen"]["result"]} Screen */
/** @typedef {{ id: string, title: string, why?: string, byDefault: boolean }} Choice */

/** A section with more characters than these, or more rows, may be split between printed columns. */
const [LONG_TEXT, MANY_ROWS] = [1800, 20];
const STORED_AS = "pifia.screen.";

export function screenView() {
  const element = h("div", { className: "screen" });
  /** @type {Screen} */
  let screen = { tables: [], sheets: {} };

  const draw = () => {
    const chosen = choices().load();
    const isOn = (/** @type {Choice} */ { id, byDefault }) => chosen[id] ?? byDefault;
    // Without them the built-in rules fit on one page. The GM's own words are always printed.
    const stockWords = { id: "stock words", title: t("screen_stock_words"), byDefault: false };
    const blocks = blocksOf(screen, isOn(stockWords));
    const hasStockWords = screen.tables.some(({ stock }) => stock.length);
    const boxes = [...blocks, ...(hasStockWords ? [stockWords] : [])].map((choice) =>
      tickBox(choice, isOn(choice), draw),
    );
    const printed = blocks.filter(isOn).map((block) => keyed(block.id, block.draw()));
    const count = blocks.length - printed.length;
    const summary = h("summary", {}, t(count ? "screen_choose_some" : "screen_choose", { count }));
    patch(
      element,
      h(
        "div",
        { className: "screen-controls" },
        button(t("print"), () => print(), { className: "primary" }),
        h("details", {}, summary, h("div", { className: "choices" }, boxes)),
      ),
      h("div", { className: "sheet" }, printed),
    );
  };
  const shown = oneAtATime(async () => {
    screen = await link.call("screen", {});
    draw();
  });
  // Another tab has chosen.
  addEventListener("storage", ({ key }) => key?.startsWith(STORED_AS) && draw());
  return { element, shown };
}

/** The boxes that the GM has changed, for this pack. The others follow a table as it is replaced or comes back. */
function choices() {
  const key = `${STORED_AS}${known.configuration?.file}`;
  return jsonStore(localStorage, key, /** @type {Record<string, boolean>} */ ({}));
}

/**
 * @param {Choice} choice
 * @param {boolean} checked
 * @param {() => void} redraw
 */
function tickBox({ id, title, why, byDefault }, checked, redraw) {
  const onchange = (/** @type {Event} */ { currentTarget }) => {
    const isOn = /** @type {HTMLInputElement} */ (currentTarget).checked;
    const others = Object.entries(choices().load()).filter(([other]) => other !== id);
    choices().save(Object.fromEntries(isOn === byDefault ? others : [...others, [id, isOn]]));
    redraw();
  };
  const box = h("input", { type: "checkbox", checked, onchange });
  const words = h("span", {}, title, why && h("small", {}, ` ${why}`));
  return keyed(id, h("label", { className: "check" }, box, words));
}

/**
 * @param {Screen} screen
 * @param {boolean} withStockWords
 * @returns {(Choice & { draw: () => HTMLElement })[]}
 */
function blocksOf({ tables, sheets }, withStockWords) {
  return [
    ...tables.map((table) => ({
      id: `table ${table.id}`,
      title: table.name,
      why: table.standing === "replaced" ? table.use : "",
      byDefault: table.standing !== "replaced",
      draw: () => tableSection(table, withStockWords),
    })),
    ...Object.entries(sheets).map(([id, { title, headings, rows }]) => ({
      id: `sheet ${id}`,
      title,
      byDefault: true,
      draw: () => section(title, headings, rows),
    })),
  ];
}

/**
 * @param {Screen["tables"][number]} table
 * @param {boolean} withStockWords
 */
function tableSection({ name, roll, rows, use, rules, stock }, withStockWords) {
  const cells = rows.map(({ key, range, text, mechanics }) => {
    const hasWords = withStockWords || !mechanics || !stock.includes(key);
    return [range, h("div", {}, hasWords && h("span", { className: "story" }, text), mechanics)];
  });
  // The headings are repeated in each column that it runs on to, where the title is out of sight.
  const heading = isLong(cells) ? name : t("what_happens");
  return section(name, [roll, heading], cells, `${use} ${rules}`.trim());
}

/**
 * @param {string} title
 * @param {string[]} headings
 * @param {Child[][]} rows
 * @param {string} [rules]
 */
function section(title, headings, rows, rules) {
  const withLabel = (/** @type {Child[]} */ [first, ...rest]) => [
    h("span", { className: "label" }, first),
    ...rest,
  ];
  const table = grid(withLabel(headings), rows.map(withLabel));
  const className = isLong(rows) ? "long" : "";
  return h("section", { className }, h("h2", {}, title), rules && h("p", {}, rules), table);
}

/** @param {Child[][]} rows */
function isLong(rows) {
  const texts = rows.flat().map((cell) => (cell instanceof Node ? cell.textContent : cell));
  return rows.length > MANY_ROWS || texts.join("").length > LONG_TEXT;
}
