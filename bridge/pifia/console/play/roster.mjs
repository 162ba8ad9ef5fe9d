/**
 * The panel round the turn order: setting a fight up, and clearing it away.
 *
 * @import { Feed } from "../feed.mjs"
 * @import { Pair } from "./pair.mjs"
 * @import { Table } from "./table.mjs"
 */

import { button, h } from "../../client/dom.mjs";
import { attempt } from "../failures.mjs";
import { patch } from "../patch.mjs";
import { t } from "../words.mjs";
import { newFighter } from "./fighter-form.mjs";
import { keyOf, showKeys } from "./keys.mjs";
import { showLibrary } from "./library.mjs";
import { Order } from "./order.mjs";
import { showRest } from "./rest.mjs";
import { showSeveral } from "./several.mjs";

export class Roster {
  /** @type {HTMLElement} */
  element;
  order;

  #table;
  #wayBack = h("div", { role: "status" });
  /** @type {string[]} Those that this tab removed last. */
  #removed = [];

  /**
   * @param {Table} table
   * @param {Pair} pair
   * @param {Feed} feed
   * @param {() => void} showCampaigns
   */
  constructor(table, pair, feed, showCampaigns) {
    this.#table = table;
    this.order = new Order(table, pair, feed, (ids) => this.#remove(ids));
    const foes = () => table.fighters.filter(({ side }) => side === "foes").map(({ id }) => id);
    this.element = h(
      "section",
      { className: "panel roster" },
      h(
        "div",
        { className: "heading tools" },
        h("h2", { className: "unseen" }, t("turn_order")),
        button(t("add_token"), () => newFighter(table), keyOf("add_token")),
        button(t("library"), () => showLibrary(table), keyOf("library")),
        button(t("roll_initiative"), () => this.rollInitiative(), keyOf("roll_initiative")),
      ),
      this.order.element,
      this.#wayBack,
      h("p", { className: "hint" }, t("hp_hint")),
      h(
        "div",
        { className: "row tools" },
        button(t("hurt_several"), () => showSeveral(table)),
        button(t("end_scene"), () => this.#run(() => table.play("end_scene", {}))),
        button(t("clear_foes"), () => this.#run(() => this.#remove(foes()))),
        button(t("rest_and_time"), () => showRest(table)),
        button(t("campaign"), showCampaigns),
        button(t("keys"), showKeys, keyOf("keys")),
      ),
    );
  }

  draw() {
    this.order.draw();
    const gone = this.#table.tracker.removed.filter(({ id }) => this.#removed.includes(id));
    const putBack = () => this.#run(() => this.#table.link.call("return_fighters", { ids: this.#removed }));
    const text = t("removed_names", { names: gone.map(({ name }) => name).join(", ") });
    patch(
      this.#wayBack,
      gone.length > 0 && h("p", { className: "way-back" }, text, button(t("put_back"), putBack)),
    );
  }

  /** After the fight has gone on, the way back is in the library. */
  forgetRemoved() {
    this.#removed = [];
  }

  /** For those who have none, so that what the players rolled themselves stands. */
  rollInitiative() {
    const ids = this.#table.fighters.filter((it) => it.initiative === null && !it.dead).map(({ id }) => id);
    return this.#run(() => {
      if (!ids.length) throw new Error(t("all_have_initiative"));
      return this.#table.link.call("roll_initiative", { ids });
    });
  }

  /** @param {string[]} ids */
  async #remove(ids) {
    if (!ids.length) return;
    this.#removed = ids;
    await this.#table.link.call("remove_fighters", { ids });
  }

  /** @param {() => unknown} task */
  #run(task) {
    return attempt(this.element, task);
  }
}
