/**
 * Who attacks whom, the buttons that set a table or an action off, and the place to type real dice.
 *
 * @import { Methods } from "pifia/protocol"
 * @import { Link } from "../../client/link.mjs"
 */

import { freshId } from "../../client/random.mjs";
import { button, fill, h, labelled, numberInput, select, wholeNumber } from "../../client/dom.mjs";
import { boardFigures } from "../../client/figures.mjs";
import { findTrigger } from "../../client/triggers.mjs";
import { known } from "../bridge.mjs";
import { checkbox, oneAtATime, panel, redraw } from "../shell.mjs";
import { t } from "../words.mjs";
import { fighter, fighters, snapshot } from "./roster.mjs";

/** Fires `change` when the GM picks another attacker or target. */
export class Controls extends EventTarget {
  attacker = "";
  target = "";
  element;

  #link;
  #pair = h("div", { className: "row pair" });
  #triggers = h("div", { className: "triggers" });
  #actions = h("div", { className: "stack" });
  #dice = h("div", { className: "row" });
  #figures = h("p", { className: "hint" });
  #force = checkbox(t("force"));

  /** @param {Link} link */
  constructor(link) {
    super();
    this.#link = link;
    const more = (/** @type {string} */ key, /** @type {HTMLElement[]} */ ...body) =>
      h("details", {}, h("summary", {}, t(key)), body);
    this.element = panel(
      "attack",
      t("attack"),
      this.#pair,
      this.#triggers,
      more("real_dice", h("p", { className: "hint" }, t("real_dice_hint")), this.#dice),
      more("actions", this.#actions, this.#figures),
    );
    this.#drawPack();
    known.addEventListener("change", () => this.#drawPack());
    link.on("resolution", ({ rolls }) => {
      for (const input of this.#dice.querySelectorAll("input")) if (rolls.length) input.value = "";
    });
  }

  /** The totals that the GM has typed. */
  rolls() {
    return Object.fromEntries(
      [...this.#dice.querySelectorAll("input")].map((input) => [input.name, wholeNumber(input)]),
    );
  }

  draw() {
    const all = fighters();
    const attacker = fighter(this.attacker) ?? all[0];
    const others = all.filter(({ id }) => id !== attacker?.id);
    const foe = others.find(({ side, dead }) => side !== attacker?.side && !dead);
    [this.attacker, this.target] = [
      attacker?.id ?? "",
      (others.find(({ id }) => id === this.target) ?? foe ?? others[0])?.id ?? "",
    ];
    const picker = (/** @type {"attacker" | "target"} */ role, /** @type {typeof all} */ among) => {
      const choice = Object.assign(
        select(
          among.map(({ id, name }) => [id, name]),
          this[role],
        ),
        { id: role },
      );
      choice.onchange = () => {
        this[role] = choice.value;
        this.dispatchEvent(new Event("change"));
      };
      return labelled(t(role), choice);
    };
    redraw(this.#pair, picker("attacker", all), picker("target", others));
    this.#triggers.inert = this.#actions.inert = !attacker;
    void this.#drawFigures();
  }

  #drawPack() {
    const { tables, triggers, actions, conditions, rolls } = known.pack;
    const [typed, used] = [this.rolls(), new Set(Object.values(triggers))];
    const roll = (/** @type {string} */ table) =>
      this.#link.send("roll", {
        ...this.#event(),
        table,
        attacker: this.attacker,
        weapon: fighter(this.attacker)?.weapon,
      });
    const others = Object.entries(tables)
      .filter(([id]) => !used.has(id))
      .map(([id, { name }]) => /** @type {const} */ ([id, name]));
    const other = Object.assign(select(others), { ariaLabel: t("other_table") });
    fill(
      this.#triggers,
      Object.entries(triggers).map(([id, table]) => {
        const trigger = findTrigger(id);
        return trigger && button(t(trigger.label), () => roll(table), { className: trigger.outcome });
      }),
      others.length > 0 && [other, button(t("roll_table"), () => roll(other.value))],
    );
    fill(
      this.#dice,
      Object.entries(rolls).map(([name, label]) =>
        labelled(label, Object.assign(numberInput(typed[name]), { name })),
      ),
    );

    const act = (/** @type {Omit<Methods["act"]["params"], "event_id" | "token">} */ params) =>
      this.#link.send("act", {
        ...this.#event(),
        token: this.attacker,
        force: this.#force.box.checked,
        ...params,
      });
    const condition = select(Object.entries(conditions).map(([id, { name }]) => [id, name]));
    const turns = Object.assign(numberInput(), { min: "1" });
    const inflict = () => act({ action: "inflict", condition: condition.value, turns: wholeNumber(turns) });
    fill(
      this.#actions,
      h("p", { className: "hint" }, t("actions_hint")),
      h(
        "div",
        { className: "row" },
        Object.entries(actions).map(([action, { name }]) => button(name, () => act({ action }))),
        this.#force.label,
      ),
      condition.length > 0 &&
        h(
          "div",
          { className: "row" },
          labelled(t("condition"), condition),
          labelled(t("turns"), turns),
          button(t("add"), inflict),
        ),
    );
  }

  #event() {
    return { event_id: freshId(), target: this.target || null, tokens: snapshot(), rolls: this.rolls() };
  }

  #drawFigures = oneAtATime(async () => {
    const [me, foe, link] = [fighter(this.attacker), fighter(this.target), this.#link];
    const distance =
      me && foe ? Math.max(1, Math.abs(me.column - foe.column), Math.abs(me.row - foe.row)) : 1;
    const lines = await boardFigures(link, t, snapshot(), this.attacker, foe && { id: foe.id, distance });
    fill(this.#figures, lines.join(" "));
  });
}
