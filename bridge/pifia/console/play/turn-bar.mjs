/**
 * The bar that stays in sight: the round, whose turn it is, and passing it on.
 *
 * @import { RealDice } from "./real-dice.mjs"
 * @import { Table } from "./table.mjs"
 */

import { button, h } from "../../client/dom.mjs";
import { undoId } from "../../client/ids.mjs";
import { eventOf } from "../../client/receipts.mjs";
import { attempt } from "../failures.mjs";
import { patch } from "../patch.mjs";
import { t } from "../words.mjs";
import { keyOf } from "./keys.mjs";

/** How far back the key for Undo looks. */
const RECENT = 100;

/** Fires `turn` when this tab has passed the turn on, and the page shows it. */
export class TurnBar extends EventTarget {
  element = h("div", { className: "turn-bar" });

  #table;
  #dice;

  /**
   * @param {Table} table
   * @param {RealDice} dice
   */
  constructor(table, dice) {
    super();
    this.#table = table;
    this.#dice = dice;
  }

  draw() {
    const { round, active, up_next, turn, name } = this.#table.tracker;
    const [now, next] = [active[0], up_next].map((id) => this.#table.fighter(id)?.name);
    const title = round ? [t("round", { round }), now].filter(Boolean).join(" · ") : t("no_fight");
    const back = [
      h("span", { className: "wide" }, t("previous_turn")),
      h("span", { className: "narrow" }, "←"),
    ];
    patch(
      this.element,
      h(
        "div",
        { className: "now", role: "status" },
        h("b", {}, title),
        h("small", {}, round && next ? t("up_next", { name: next }) : name),
      ),
      button(t("next_turn"), () => this.next(), { ...keyOf("next_turn"), className: "primary" }),
      h(
        "button",
        {
          ...keyOf("previous_turn"),
          type: "button",
          ariaLabel: t("previous_turn"),
          disabled: !turn,
          onclick: () => this.back(),
        },
        back,
      ),
    );
  }

  next() {
    return attempt(this.element, async () => {
      await this.#dice.spend((rolls) => this.#table.play("turn", { active: [], next: true, rolls }));
      await this.#table.read();
      this.dispatchEvent(new Event("turn"));
    });
  }

  back() {
    return attempt(this.element, () => this.#undo(this.#table.tracker.turn));
  }

  undoLatest() {
    return attempt(this.element, async () => {
      const { seq } = await this.#table.link.call("scene", {});
      const { resolutions } = await this.#table.link.call("history", { after: Math.max(0, seq - RECENT) });
      const undone = new Set(resolutions.map(({ undoes }) => undoes));
      const latest = resolutions.findLast((it) => it.method !== "undo" && !undone.has(eventOf(it)));
      await this.#undo(latest ? eventOf(latest) : null);
    });
  }

  /** @param {string | null} resolution */
  async #undo(resolution) {
    if (resolution) await this.#table.play("undo", { resolution }, undoId(resolution));
  }
}
