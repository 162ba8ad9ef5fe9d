/**
 * The attack panel: who attacks whom, and the buttons for an ordinary hit, a critical and a fumble.
 *
 * @import { Methods } from "pifia/protocol"
 * @import { Pair } from "./pair.mjs"
 * @import { RealDice } from "./real-dice.mjs"
 * @import { Fighter, Table } from "./table.mjs"
 */

import { button, h } from "../../client/dom.mjs";
import { TRIGGERS } from "../../client/triggers.mjs";
import { known } from "../bridge.mjs";
import { attempt, Mistake } from "../failures.mjs";
import { keyed, patch } from "../patch.mjs";
import { panel } from "../shell.mjs";
import { t } from "../words.mjs";
import { Actions } from "./actions.mjs";
import { listField, textIn } from "./fields.mjs";
import { values } from "./figures.mjs";
import { keyOf } from "./keys.mjs";

/** Fires `result` when one of its moves has been played. */
export class Attack extends EventTarget {
  element;

  #table;
  #pair;
  #dice;
  #actions;
  #choices = h("div", { className: "pair" });
  #buttons = h("div", { className: "triggers" });
  #values = h("p", { className: "hint" });
  #hindrance = h("p", { className: "notice" });

  /**
   * @param {Table} table
   * @param {Pair} pair
   * @param {RealDice} dice
   */
  constructor(table, pair, dice) {
    super();
    this.#table = table;
    this.#pair = pair;
    this.#dice = dice;
    this.#actions = new Actions(table, pair, (move) => this.#make(move));
    const parts = [
      this.#choices,
      this.#buttons,
      this.#hindrance,
      this.#values,
      dice.element,
      this.#actions.element,
    ];
    this.element = panel("attack", t("attack"), parts);
    // In a list or a box, letters are typing. Escape leaves it, so that the keys for moves work again.
    this.element.tabIndex = -1;
    this.element.onkeydown = ({ key }) => void (key === "Escape" && this.element.focus());
  }

  draw() {
    const { attacker, target, possibleTargets, weaponIndex } = this.#pair;
    const names = (/** @type {Fighter[]} */ fighters) =>
      fighters.map(({ id, name }) => /** @type {const} */ ([id, name]));
    const weapons = (attacker?.weapons ?? []).map(({ name, damage }, index) => {
      const label = [name, damage].filter(Boolean).join(" ") || `${t("weapon")} ${index + 1}`;
      return /** @type {const} */ ([String(index), label]);
    });
    /** @type {(role: "attacker" | "target" | "weapon", options: (readonly [string, string])[], chosen?: string) => Element} */
    const choice = (role, options, chosen) =>
      listField(t(role), role, chosen ? options : [["", "—"], ...options], chosen, (value) =>
        this.#pair.choose(role, value),
      );
    const disabled = !attacker || attacker.dead;
    patch(
      this.#choices,
      choice("attacker", names(this.#table.fighters), attacker?.id),
      choice("target", names(possibleTargets), target?.id),
      choice("weapon", weapons, weapons.length ? String(weaponIndex) : ""),
      button(t("ordinary_hit"), () => this.hit(), {
        ...keyOf("ordinary_hit"),
        disabled: disabled || !target,
      }),
    );
    const triggers = TRIGGERS.filter(({ id }) => id in known.pack.triggers);
    patch(
      this.#buttons,
      triggers.map(({ id, label, outcome }) =>
        button(t(label), () => this.trigger(id), { ...keyOf(label), className: outcome, disabled }),
      ),
      "down" in known.pack.triggers &&
        button(t("target_down"), () => this.#roll({ trigger: "down" }), {
          className: "critical whole",
          disabled: !target,
        }),
      this.#otherTables(Object.values(known.pack.triggers), disabled),
    );
    patch(this.#hindrance, attacker && hindrance(attacker));
    patch(this.#values, target && values(target));
    this.#dice.draw();
    this.#actions.draw();
  }

  /** The weapon's damage, with no table. */
  hit() {
    const { target, weapon } = this.#pair;
    return this.#make(async ({ damage: total }) => {
      const damage = total == null ? weapon?.damage : String(Math.max(0, total));
      if (!target) throw new Mistake(t("choose_target"), "target");
      if (!damage) throw new Mistake(t("no_weapon_damage"), "weapon");
      await this.#table.play("hp", { targets: [target.id], damage, type: weapon?.type });
    });
  }

  /** @param {(typeof TRIGGERS)[number]["id"]} trigger */
  trigger(trigger) {
    return this.#roll({ trigger });
  }

  /** @param {Pick<Methods["roll"]["params"], "trigger" | "table">} which */
  #roll(which) {
    const { attacker, target, weapon } = this.#pair;
    if (!attacker) return;
    const tokens = (target ? [attacker, target] : [attacker]).map(({ id }) => ({ id }));
    return this.#make((rolls) =>
      this.#table.play("roll", {
        ...which,
        attacker: attacker.id,
        target: target?.id,
        tokens,
        weapon,
        rolls,
      }),
    );
  }

  /** @param {(rolls: Record<string, number | null>) => Promise<unknown>} move */
  async #make(move) {
    if (await attempt(this.element, () => this.#dice.spend(move))) this.dispatchEvent(new Event("result"));
  }

  /**
   * @param {string[]} onButtons
   * @param {boolean} disabled
   */
  #otherTables(onButtons, disabled) {
    const others = Object.entries(known.pack.tables).filter(([id]) => !onButtons.includes(id));
    if (!others.length) return [];
    const list = listField(
      t("other_table"),
      "table",
      others.map(([id, { name }]) => [id, name]),
    );
    const roll = () => this.#roll({ table: textIn(this.#buttons, "table") });
    return [keyed("table", list), button(t("roll_table"), roll, { disabled })];
  }
}

/**
 * What keeps it from attacking, if anything does.
 * @param {Fighter} fighter
 */
function hindrance({ name, dead, hp, state }) {
  if (dead) return t("is_dead", { name });
  if (hp <= 0) return t("is_down", { name });
  return !state.can.attack && t(state.can.act ? "cannot_attack" : "cannot_act", { name });
}
