/**
 * Who attacks whom, and with what. It is this tab's own choice, and follows the turn.
 *
 * @import { Table } from "./table.mjs"
 */

import { isFallen } from "./table.mjs";

/** Fires `change`. */
export class Pair extends EventTarget {
  #table;
  #attacker = "";
  #target = "";
  /** @type {string | null} */
  #turn = null;
  /** @type {Map<string, string>} By attacker, since most go on fighting the same foe. */
  #lastTargets = new Map();
  /** @type {Map<string, number>} By attacker. */
  #weapons = new Map();

  /** @param {Table} table */
  constructor(table) {
    super();
    this.#table = table;
  }

  get attacker() {
    return this.#table.fighter(this.#attacker);
  }

  get target() {
    return this.#table.fighter(this.#target);
  }

  /** One that has just died stays, so that a second press never lands on somebody else. */
  get possibleTargets() {
    return this.#table.fighters.filter(
      ({ id, dead }) => id !== this.#attacker && (!dead || id === this.#target),
    );
  }

  get weaponIndex() {
    const index = this.#weapons.get(this.#attacker) ?? 0;
    return this.attacker?.weapons[index] ? index : 0;
  }

  get weapon() {
    return this.attacker?.weapons[this.weaponIndex];
  }

  /**
   * @param {"attacker" | "target" | "weapon"} role
   * @param {string} value  A token's id, or a weapon's index.
   */
  choose(role, value) {
    if (role === "weapon") this.#weapons.set(this.#attacker, Number(value));
    else if (role === "attacker") [this.#attacker, this.#target] = [value, ""];
    else if (value !== this.#attacker) this.#lastTargets.set(this.#attacker, (this.#target = value));
    this.#fillGaps();
    this.dispatchEvent(new Event("change"));
  }

  /** Brings it up to date with the table. Returns whether another turn has begun. */
  follow() {
    const { turn, active } = this.#table.tracker;
    const isNewTurn = turn !== this.#turn;
    if (isNewTurn) [this.#turn, this.#attacker, this.#target] = [turn, active[0] ?? "", ""];
    this.#fillGaps();
    return isNewTurn;
  }

  #fillGaps() {
    const standing = this.#table.fighters.filter((fighter) => !isFallen(fighter));
    const attacker = this.attacker ?? standing[0] ?? this.#table.fighters[0];
    this.#attacker = attacker?.id ?? "";
    if (this.target && this.#target !== this.#attacker) return;
    const last = standing.find(({ id }) => id === this.#lastTargets.get(this.#attacker));
    const foe = standing.find(({ side }) => side !== attacker?.side);
    this.#target = (last ?? foe)?.id ?? "";
  }
}
