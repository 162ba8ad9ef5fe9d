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

const SECONDS_IN = { minutes: 60, hours: 3600, days: 86_400, weeks: 604_800 };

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
    const roll = (/** @type {Pick<Methods["roll"]["params"], "table" | "trigger">} */ which) =>
      this.#link.send("roll", {
        ...this.#event(),
        ...which,
        attacker: this.attacker,
        weapon: fighter(this.attacker)?.weapon,
      });
    const others = Object.entries(tables)
      .filter(([id]) => !used.has(id))
      .map(([id, { name }]) => /** @type {const} */ ([id, name]));
    const other = Object.assign(select(others), { ariaLabel: t("other_table") });
    fill(
      this.#triggers,
      // By trigger and not by table, so that the pack's guards choose among its tables.
      Object.keys(triggers).map((id) => {
        const trigger = findTrigger(id);
        return trigger
          ? button(t(trigger.label), () => roll({ trigger: trigger.id }), { className: trigger.outcome })
          : button(t("target_down"), () => roll({ trigger: "down" }), { className: "critical" });
      }),
      others.length > 0 &&
        h(
          "div",
          { className: "row other" },
          other,
          button(t("roll_table"), () => roll({ table: other.value })),
        ),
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
    const value = Object.assign(numberInput(), { min: "1" });
    const valueField = labelled(t("condition_value"), value);
    const offerValue = () => (valueField.hidden = !conditions[condition.value]?.has_value);
    condition.onchange = offerValue;
    offerValue();
    const inflict = () =>
      act({
        action: "inflict",
        condition: condition.value,
        turns: wholeNumber(turns),
        value: valueField.hidden ? null : wholeNumber(value),
      });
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
          valueField,
          button(t("add"), inflict),
        ),
      this.#rolledRow(),
      this.#timeRow(),
    );
  }

  /** Tells the bridge of a roll made at the table, which ends whatever lasted until then. */
  #rolledRow() {
    const kind = select(Object.entries(known.pack.roll_kinds));
    const send = () =>
      this.#link.send("rolled", { ...this.#anyEvent(), token: this.attacker, name: kind.value });
    return (
      kind.length > 0 &&
      h("div", { className: "row" }, labelled(t("kind_of_roll"), kind), button(t("has_rolled"), send))
    );
  }

  #timeRow() {
    const count = Object.assign(numberInput(1), { min: "1" });
    const unit = select(
      Object.entries(SECONDS_IN).map(([name, seconds]) => [String(seconds), t(`unit_${name}`)]),
    );
    const pass = () => {
      const seconds = (wholeNumber(count) ?? 0) * Number(unit.value);
      return seconds > 0 && this.#link.send("pass_time", { ...this.#anyEvent(), seconds });
    };
    return h(
      "div",
      { className: "row" },
      labelled(t("game_time"), count),
      labelled(t("time_unit"), unit),
      button(t("pass_time"), pass),
    );
  }

  #anyEvent() {
    return { event_id: freshId(), tokens: snapshot(), rolls: this.rolls() };
  }

  #event() {
    return { ...this.#anyEvent(), target: this.target || null };
  }

  #drawFigures = oneAtATime(async () => {
    const [me, foe, link] = [fighter(this.attacker), fighter(this.target), this.#link];
    const distance =
      me && foe ? Math.max(1, Math.abs(me.column - foe.column), Math.abs(me.row - foe.row)) : 1;
    const lines = await boardFigures(link, t, snapshot(), this.attacker, foe && { id: foe.id, distance });
    fill(this.#figures, lines.join(" "));
  });
}
