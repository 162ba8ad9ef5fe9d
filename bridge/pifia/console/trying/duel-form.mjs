/**
 * The weapon and the two tokens that something is tried with. It has a box for whatever the bridge says is read.
 *
 * @import { Methods } from "pifia/protocol"
 * @import { Child } from "../../client/dom.mjs"
 */

import { h, labelled, select } from "../../client/dom.mjs";
import { jsonStore } from "../../client/storage.mjs";
import { Mistake } from "../failures.mjs";
import { keyed, patch } from "../patch.mjs";
import { fieldIn, neededNumberIn, numberIn, textIn } from "../play/fields.mjs";
import { t } from "../words.mjs";

/** @typedef {Methods["needs"]["result"]} Needs */
/** @typedef {"attacker" | "target"} Role */

const ROLES = /** @type {const} */ (["attacker", "target"]);
const MOST = 1_000_000;

/** What the GM has put in each box, by its name. The odds and the dummies share it, and a reload keeps it. */
const stated = jsonStore(sessionStorage, "pifia.duel", /** @type {Record<string, string | boolean>} */ ({}));

/** It fires `change` when a dialog that may have changed those values closes. */
export const duel = new EventTarget();

export class DuelForm {
  element = h("div", { className: "duel" });

  /** @type {Needs | undefined} */
  #needs;

  /** @param {() => unknown} onChange */
  constructor(onChange) {
    this.element.oninput = ({ target }) => {
      const { name, type, checked, value } = /** @type {HTMLInputElement} */ (target);
      stated.save({ ...stated.load(), [name]: type === "checkbox" ? checked : value });
      onChange();
    };
  }

  /**
   * @param {Needs} needs
   * @param {"odds" | "table" | "condition"} purpose  Only dummies can start out with a condition.
   */
  show(needs, purpose) {
    this.#needs = needs;
    const roles = needs.who === "target" ? ROLES.toReversed() : ROLES;
    patch(
      this.element,
      purpose === "condition" ? termsBoxes() : weaponBoxes(needs),
      roles.map((role) => tokenBoxes(role, needs[role], purpose !== "odds")),
    );
  }

  /** It throws a Mistake for the first box that is blank or holds nonsense. */
  read() {
    if (!this.#needs) throw new Error("The form has not been shown yet.");
    const place = this.element;
    const has = (/** @type {string} */ name) => fieldIn(place, name) !== null;
    return {
      weapon: {
        damage: has("damage") ? damageIn(place) : null,
        type: has("weapon_type") ? textIn(place, "weapon_type") || null : null,
        tags: ticked(place, "weapon_tags", this.#needs.weapon_tags),
        magical: isTicked(place, "magical"),
        thrown: isTicked(place, "thrown"),
      },
      natural: has("natural") ? neededNumberIn(place, "natural") : null,
      turns: has("turns") ? numberIn(place, "turns") : null,
      value: has("value") ? numberIn(place, "value") : null,
      attacker: tokenIn(place, "attacker", this.#needs.attacker),
      target: tokenIn(place, "target", this.#needs.target),
    };
  }
}

/** @param {Needs} needs */
function weaponBoxes({ damage_types, weapon_tags, magical, thrown, natural }) {
  const types = Object.entries(damage_types);
  const type = select([["", t("ask_me")], ...types], String(stated.load().weapon_type));
  const damage = h("input", { type: "text", name: "damage", value: typed("damage", "1d8+2"), size: 9 });
  return group(t("duel_weapon"), [
    keyed("damage", labelled(t("damage"), Object.assign(damage, { autocomplete: "off" }))),
    types.length > 0 &&
      keyed("type", labelled(t("weapon_type"), Object.assign(type, { name: "weapon_type" }))),
    natural && numberBox("natural", t("natural"), "20", 0),
    magical && tickBox("magical", t("magical")),
    thrown && tickBox("thrown", t("thrown")),
    ...weapon_tags.map((tag) => tickBox(`weapon_tags.${tag}`, tag)),
  ]);
}

function termsBoxes() {
  return group(t("condition"), [
    numberBox("turns", t("duel_turns"), "3", 1),
    numberBox("value", t("duel_value"), "", 1),
  ]);
}

/**
 * @param {Role} role
 * @param {Needs[Role]} needs
 * @param {boolean} withConditions
 */
function tokenBoxes(role, { max_hp, attributes, tags, hands_full, conditions }, withConditions) {
  // A screen reader may come to a box without hearing its group.
  const whose = (/** @type {string} */ label) => [label, h("span", { className: "unseen" }, ` (${t(role)})`)];
  return group(t(role), [
    numberBox(`${role}.hp`, whose(t("hp")), "20", 0),
    max_hp && numberBox(`${role}.max_hp`, whose(t("max_hp")), "20", 1),
    ...Object.entries(attributes).map(([name, label]) =>
      numberBox(`${role}.attributes.${name}`, whose(label), "3", -MOST),
    ),
    hands_full && tickBox(`${role}.hands_full`, whose(t("hands_full"))),
    ...tags.map((tag) => tickBox(`${role}.tags.${tag}`, whose(tag))),
    ...Object.entries(withConditions ? conditions : {}).map(([name, label]) =>
      tickBox(`${role}.conditions.${name}`, whose(label)),
    ),
  ]);
}

/**
 * @param {string} legend
 * @param {Child[]} boxes
 */
function group(legend, boxes) {
  return keyed(legend, h("fieldset", {}, h("legend", {}, legend), h("div", { className: "row" }, boxes)));
}

/**
 * @param {string} name
 * @param {string} atFirst
 */
function typed(name, atFirst) {
  return String(stated.load()[name] ?? atFirst);
}

/**
 * @param {string} name
 * @param {Child | Child[]} label
 * @param {string} atFirst
 * @param {number} min
 */
function numberBox(name, label, atFirst, min) {
  const limits = { step: "1", min: String(min), max: String(MOST) };
  const input = h("input", { type: "number", name, value: typed(name, atFirst), ...limits });
  return keyed(name, h("label", { className: "field" }, h("span", {}, label), input));
}

/**
 * @param {string} name
 * @param {Child | Child[]} label
 */
function tickBox(name, label) {
  const box = h("input", { type: "checkbox", name, checked: stated.load()[name] === true });
  return keyed(name, h("label", { className: "check" }, box, h("span", {}, label)));
}

/**
 * @param {Element} place
 * @param {string} name
 */
function isTicked(place, name) {
  return Boolean(fieldIn(place, name)?.checked);
}

/**
 * @param {Element} place
 * @param {string} list
 * @param {string[]} names
 */
function ticked(place, list, names) {
  return names.filter((name) => isTicked(place, `${list}.${name}`));
}

/** @param {Element} place */
function damageIn(place) {
  const damage = textIn(place, "damage");
  // The bridge reads the dice. It would take a negative figure, as a hit that does nothing.
  if (!damage || damage.startsWith("-")) throw new Mistake(t("duel_needs_damage"), "damage");
  return damage;
}

/**
 * @param {Element} place
 * @param {Role} role
 * @param {Needs[Role]} needs
 */
function tokenIn(place, role, needs) {
  const hp = neededNumberIn(place, `${role}.hp`);
  const max_hp = needs.max_hp ? neededNumberIn(place, `${role}.max_hp`) : hp;
  if (hp > max_hp) throw new Mistake(t("duel_over_maximum", { hp }), `${role}.max_hp`);
  const attributes = Object.keys(needs.attributes).map(
    (name) => /** @type {const} */ ([name, neededNumberIn(place, `${role}.attributes.${name}`)]),
  );
  return {
    hp,
    max_hp,
    attributes: Object.fromEntries(attributes),
    hands_full: isTicked(place, `${role}.hands_full`),
    tags: ticked(place, `${role}.tags`, needs.tags),
    conditions: ticked(place, `${role}.conditions`, Object.keys(needs.conditions)),
  };
}
