/**
 * A grid that says who is near whom. Tokens are dragged, or moved with the arrow keys.
 *
 * @import { Pair } from "./pair.mjs"
 * @import { Fighter, Table } from "./table.mjs"
 */

import { h } from "../../client/dom.mjs";
import { attempt } from "../failures.mjs";
import { patch } from "../patch.mjs";
import { checkbox, styled } from "../shell.mjs";
import { t } from "../words.mjs";
import { isFallen, splitName } from "./table.mjs";

/** @typedef {NonNullable<Fighter["cell"]>} Cell */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** A press that moves less than this is a click. */
const DRAG_PIXELS = 5;

export class Board {
  element = h("section", { className: "panel board" });

  #table;
  #pair;
  /** @type {Map<string, Cell>} Moves that the bridge has not confirmed, so that quick arrows add up. */
  #moving = new Map();
  /** @type {{ id: string, x: number, y: number, dx: number, dy: number } | undefined} */
  #drag;

  /**
   * @param {Table} table
   * @param {Pair} pair
   */
  constructor(table, pair) {
    this.#table = table;
    this.#pair = pair;
  }

  draw() {
    const { board, fighters } = this.#table.tracker;
    const use = checkbox(t("use_board"), board.on);
    use.box.onchange = () =>
      attempt(this.element, () => this.#table.link.call("edit_tracker", { board_on: !board.on }));
    const heading = h("div", { className: "heading" }, h("h2", {}, t("board")), use.label);
    if (!board.on) return patch(this.element, heading, h("p", { className: "hint" }, t("board_off")));

    const marks = initials(fighters);
    const pieces = (/** @type {boolean} */ placed) =>
      fighters
        .filter((fighter) => Boolean(this.#cellOf(fighter)) === placed)
        .map((fighter) => this.#piece(fighter, marks));
    const grid = styled(h("div", { className: "grid" }, pieces(true)), {
      columns: board.columns,
      rows: board.rows,
    });
    const tray = pieces(false);
    const focused = this.element.contains(document.activeElement) && document.activeElement?.id;
    patch(
      this.element,
      heading,
      h("div", { className: "scroller" }, grid),
      h("p", { className: "hint" }, t(tray.length ? "unplaced_hint" : "board_hint")),
      tray.length > 0 && h("div", { className: "row tray" }, tray),
    );
    // A piece that leaves the tray for the grid is another element there.
    if (focused && !this.element.contains(document.activeElement)) document.getElementById(focused)?.focus();
  }

  /** @param {Fighter} fighter */
  #cellOf({ id, cell }) {
    return this.#moving.get(id) ?? cell;
  }

  /**
   * @param {Fighter} fighter
   * @param {Map<string, string>} marks
   */
  #piece(fighter, marks) {
    const { id, name, side } = fighter;
    const [cell, mark] = [this.#cellOf(fighter), marks.get(id)];
    const where = cell
      ? t("piece", { name, column: cell.column + 1, row: cell.row + 1 })
      : t("piece_unplaced", { name });
    const role = id === this.#pair.attacker?.id ? "attacker" : id === this.#pair.target?.id ? "target" : "";
    const piece = h(
      "button",
      { type: "button", id: `piece-${id}`, title: name, ariaLabel: `${mark}: ${where}` },
      mark,
    );
    piece.className = `piece ${side} ${role} ${isFallen(fighter) ? "fallen" : ""}`;
    piece.onpointerdown = ({ currentTarget, pointerId, clientX, clientY }) => {
      /** @type {Element} */ (currentTarget).setPointerCapture(pointerId);
      this.#drag = { id, x: clientX, y: clientY, dx: 0, dy: 0 };
    };
    piece.onpointermove = ({ clientX, clientY }) => {
      if (this.#drag?.id !== id) return;
      Object.assign(this.#drag, { dx: clientX - this.#drag.x, dy: clientY - this.#drag.y });
      this.draw();
    };
    piece.onpointerup = piece.onpointercancel = (event) => this.#drop(event);
    piece.onkeydown = (event) => {
      const [across, down] = ARROWS[event.key] ?? [];
      if (across === undefined || down === undefined) return;
      event.preventDefault();
      void this.#move(id, cell ? { column: cell.column + across, row: cell.row + down } : this.#freeCell());
    };
    const { dx = 0, dy = 0 } = this.#drag?.id === id ? this.#drag : {};
    return styled(piece, { ...cell, dx, dy });
  }

  /** @param {PointerEvent} event */
  #drop({ type, clientX, clientY }) {
    const [drag, grid] = [this.#drag, this.element.querySelector(".grid")];
    this.#drag = undefined;
    this.draw();
    if (!drag || !grid || type === "pointercancel") return;
    if (Math.hypot(drag.dx, drag.dy) < DRAG_PIXELS) return this.#pair.choose("target", drag.id);
    const { left, top, width, height } = grid.getBoundingClientRect();
    const { columns, rows } = this.#table.tracker.board;
    const column = Math.floor(((clientX - left) / width) * columns);
    void this.#move(drag.id, { column, row: Math.floor(((clientY - top) / height) * rows) });
  }

  /**
   * @param {string} id
   * @param {Cell} cell  Nothing happens if it is off the board.
   */
  async #move(id, cell) {
    const { columns, rows } = this.#table.tracker.board;
    if (cell.column < 0 || cell.column >= columns || cell.row < 0 || cell.row >= rows) return;
    this.#moving.set(id, cell);
    this.draw();
    await attempt(this.element, async () => {
      await this.#table.edit(id, { cell });
      await this.#table.read();
    });
    if (this.#moving.get(id) === cell) this.#moving.delete(id);
    this.draw();
  }

  #freeCell() {
    const { columns, rows } = this.#table.tracker.board;
    const taken = this.#table.fighters.map((fighter) => this.#cellOf(fighter));
    const cells = Array.from({ length: columns * rows }, (_, n) => ({
      column: n % columns,
      row: Math.floor(n / columns),
    }));
    const free = cells.find(
      ({ column, row }) => !taken.some((cell) => cell?.column === column && cell.row === row),
    );
    return free ?? { column: 0, row: 0 };
  }
}

/**
 * Two letters for each kind of creature, which no other kind has if that can be helped, and then its number.
 * @param {Fighter[]} fighters
 */
function initials(fighters) {
  /** @type {Map<string, string>} */
  const byKind = new Map();
  for (const kind of new Set(fighters.map(({ name }) => splitName(name).kind).sort())) {
    const [first = "", ...rest] = kind.replaceAll(" ", "");
    const choices = rest.map((letter) => first + letter);
    byKind.set(kind, choices.find((choice) => ![...byKind.values()].includes(choice)) ?? choices[0] ?? first);
  }
  return new Map(
    fighters.map(({ id, name }) => {
      const { kind, number } = splitName(name);
      return [id, `${byKind.get(kind)}${number}`];
    }),
  );
}
