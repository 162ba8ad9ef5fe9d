/**
 * What the attacker can do besides attacking, putting a condition on it, and its figures on the board.
 *
 * @import { Methods } from "pifia/protocol"
 * @import { Pair } from "./pair.mjs"
 * @import { Table } from "./table.mjs"
 */

import { button, h } from "../../client/dom.mjs";
import { known } from "../bridge.mjs";
import { keyed, patch } from "../patch.mjs";
import { checkbox, oneAtATime } from "../shell.mjs";
import { t } from "../words.mjs";
import { listField, numberField, numberIn, textIn } from "./fields.mjs";
import { figures } from "./figures.mjs";

/** @typedef {Omit<Methods["act"]["params"], "event_id" | "token">} Action */

export class Actions {
  element;

  #table;
  #pair;
  #make;
  #condition = "";
  #body = h("div", { className: "stack" });
  #figures = h("p", { className: "hint" });
  #force = checkbox(t("force"));

  /**
   * @param {Table} table
   * @param {Pair} pair
   * @param {(move: (rolls: Record<string, number | null>) => Promise<unknown>) => unknown} make
   */
  constructor(table, pair, make) {
    this.#table = table;
    this.#pair = pair;
    this.#make = make;
    this.element = h(
      "details",
      {},
      h("summary", {}, t("actions")),
      this.#body,
      this.#force.label,
      this.#figures,
    );
    this.element.ontoggle = this.#drawFigures;
  }

  draw() {
    const { attacker } = this.#pair;
    const disabled = !attacker || attacker.dead;
    const actions = Object.entries(known.pack.actions).map(([action, { name }]) =>
      button(name, () => this.#act(() => ({ action })), { disabled }),
    );
    const conditions = Object.entries(known.pack.conditions);
    const chosen = this.#condition in known.pack.conditions ? this.#condition : (conditions[0]?.[0] ?? "");
    const choose = (/** @type {string} */ condition) => {
      this.#condition = condition;
      this.draw();
    };
    const inflicting = [
      listField(
        t("condition"),
        "condition",
        conditions.map(([id, { name }]) => [id, name]),
        chosen,
        choose,
      ),
      numberField(t("turns"), "turns", null, { min: "1" }),
      known.pack.conditions[chosen]?.has_value &&
        keyed("value", numberField(t("condition_value"), "value", null, { min: "1" })),
      button(t("add"), () => this.#act(() => this.#infliction()), { disabled }),
    ];
    patch(
      this.#body,
      h("p", { className: "hint" }, t("actions_hint")),
      h("div", { className: "row" }, actions, this.#awaitedRolls()),
      conditions.length > 0 && keyed("inflict", h("div", { className: "row" }, inflicting)),
    );
    void this.#drawFigures();
  }

  /** A button for each roll that would end one of the attacker's conditions. */
  #awaitedRolls() {
    const { attacker } = this.#pair;
    if (!attacker) return [];
    return [...new Set(attacker.state.conditions.flatMap(({ until }) => until ?? []))].map((name) =>
      button(t("has_rolled", { roll: known.pack.roll_kinds[name] ?? name }), () =>
        this.#make((rolls) => this.#table.play("rolled", { token: attacker.id, name, rolls })),
      ),
    );
  }

  /** @returns {Action} */
  #infliction() {
    const condition = textIn(this.#body, "condition");
    const value = known.pack.conditions[condition]?.has_value ? numberIn(this.#body, "value") : null;
    return { action: "inflict", condition, value, turns: numberIn(this.#body, "turns") };
  }

  /** @param {() => Action} read */
  #act(read) {
    const { attacker, target } = this.#pair;
    if (!attacker) return;
    const pair = { token: attacker.id, target: target?.id };
    this.#make((rolls) =>
      this.#table.play("act", { ...pair, force: this.#force.box.checked, rolls, ...read() }),
    );
  }

  #drawFigures = oneAtATime(async () => {
    const { attacker, target } = this.#pair;
    if (!this.element.open) return;
    patch(this.#figures, attacker && (await figures(this.#table, attacker, target)).join(" "));
  });
}
