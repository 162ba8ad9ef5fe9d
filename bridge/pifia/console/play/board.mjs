/**
 * A small grid. Tokens are dragged, or moved with the arrow keys.
 *
 * @import { Fighter } from "./roster.mjs"
 */

import { h } from "../../client/dom.mjs";
import { redraw, styled } from "../shell.mjs";
import { t } from "../words.mjs";
import { changeFighter, COLUMNS, fighters, ROWS } from "./roster.mjs";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {number} column
 * @param {number} row
 */
function onBoard(column, row) {
  const clamp = (/** @type {number} */ value, /** @type {number} */ size) =>
    Math.max(0, Math.min(size - 1, Math.floor(value)));
  return { column: clamp(column, COLUMNS), row: clamp(row, ROWS) };
}

export function boardView() {
  const element = styled(h("div", { className: "grid" }), { columns: COLUMNS, rows: ROWS });

  /**
   * @param {Fighter} fighter
   * @param {string} role
   */
  function piece({ id, name, side, dead, column, row }, role) {
    let place = { column, row };
    const initials = [...name].slice(0, 2).join("");
    const label = `${initials}: ${t("piece", { name, column: column + 1, row: row + 1 })}`;
    const token = h("button", { type: "button", id: `piece-${id}`, title: name, ariaLabel: label }, initials);
    token.className = `piece ${side} ${role} ${dead ? "dead" : ""}`;
    const drop = () => changeFighter(id, (it) => Object.assign(it, place));
    token.onpointerdown = ({ pointerId }) => token.setPointerCapture(pointerId);
    token.onpointermove = ({ pointerId, clientX, clientY }) => {
      if (!token.hasPointerCapture(pointerId)) return;
      const { left, top, width, height } = element.getBoundingClientRect();
      styled(
        token,
        (place = onBoard(((clientX - left) / width) * COLUMNS, ((clientY - top) / height) * ROWS)),
      );
    };
    token.onpointerup = drop;
    token.onkeydown = (event) => {
      const step = ARROWS[event.key];
      if (!step) return;
      event.preventDefault();
      place = onBoard(column + step[0], row + step[1]);
      drop();
    };
    return styled(token, place);
  }

  /** @param {Record<string, string>} roles  A class for each chosen token, by its id. */
  const draw = (roles) =>
    redraw(
      element,
      fighters().map((fighter) => piece(fighter, roles[fighter.id] ?? "")),
    );
  return { element, draw };
}
