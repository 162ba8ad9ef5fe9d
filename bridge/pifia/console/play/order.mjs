/**
 * The turn order: each token's initiative, hit points, conditions and losses.
 *
 * @import { Feed } from "../feed.mjs"
 * @import { Pair } from "./pair.mjs"
 * @import { Fighter, Table } from "./table.mjs"
 */

import { button, h } from "../../client/dom.mjs";
import { known } from "../bridge.mjs";
import { attempt, Mistake } from "../failures.mjs";
import { keyed, patch } from "../patch.mjs";
import { styled } from "../shell.mjs";
import { t } from "../words.mjs";
import { entryBox, selectIfUntouched } from "./entry-box.mjs";
import { editFighter } from "./fighter-form.mjs";
import { changeHp } from "./hit-points.mjs";
import { isFallen } from "./table.mjs";

export class Order {
  element = h("ol", { className: "order" });

  #table;
  #pair;
  #feed;
  #remove;
  /** A line that moved between the press and the release would lose the click, or give it to another. */
  #isPressed = false;

  /**
   * @param {Table} table
   * @param {Pair} pair
   * @param {Feed} feed
   * @param {(ids: string[]) => Promise<unknown>} remove
   */
  constructor(table, pair, feed, remove) {
    this.#table = table;
    this.#pair = pair;
    this.#feed = feed;
    this.#remove = remove;
    this.element.onpointerdown = () => {
      const pressed = new AbortController();
      const release = () => {
        pressed.abort();
        this.#isPressed = false;
        setTimeout(() => this.draw());
      };
      this.#isPressed = true;
      for (const name of ["pointerup", "pointercancel", "contextmenu"])
        addEventListener(name, release, { signal: pressed.signal });
    };
  }

  draw() {
    if (this.#isPressed) return;
    const lines = this.#table.fighters.map((fighter) => keyed(fighter.id, this.#line(fighter)));
    patch(this.element, lines.length ? lines : h("li", { className: "empty" }, t("nobody_here")));
    if (this.element.contains(document.activeElement)) selectIfUntouched(document.activeElement);
  }

  /** Without its error beside it, a refused draft would pass for the token's real figure. */
  dropRefusedDrafts() {
    for (const box of this.element.querySelectorAll("input"))
      if (box.ariaInvalid && box !== document.activeElement) box.value = box.defaultValue;
  }

  /** @param {string} id */
  typeDamageFor(id) {
    const box = document.getElementById(`hp-${id}`);
    if (!(box instanceof HTMLInputElement)) return;
    box.focus();
    box.value = "-";
  }

  /** @param {Fighter} fighter */
  #line(fighter) {
    const { id, name, side, dead, hp } = fighter;
    const most = fighter.max_hp + (fighter.state.modifiers.max_hp ?? 0);
    const about = (/** @type {string} */ key) => ({ ariaLabel: `${t(key)}: ${name}`, title: t(key) });
    const hpBox = entryBox(String(hp), (typed) => changeHp(this.#table, [id], typed, hp), {
      ...about("hp"),
      id: `hp-${id}`,
      name: "hp",
      className: "hp",
    });
    const markDead = () =>
      attempt(this.element, () => this.#table.play("hp", { targets: [id], dead: !dead }));
    const who = h(
      "button",
      {
        type: "button",
        className: "who",
        title: t("make_target", { name }),
        ariaPressed: String(id === this.#pair.target?.id),
        onclick: () => this.#pair.choose("target", id),
      },
      h(
        "span",
        {},
        h("span", { className: "name" }, name),
        isFallen(fighter) && h("small", {}, t(dead ? "dead" : "down")),
      ),
      styled(h("span", { className: "bar" }), { share: most > 0 ? Math.max(0, Math.min(1, hp / most)) : 0 }),
    );
    return h(
      "li",
      {
        className: `fighter ${side} ${isFallen(fighter) ? "fallen" : ""} ${dead ? "dead" : ""}`,
        ariaCurrent: this.#table.tracker.active.includes(id) ? "true" : null,
      },
      this.#initiativeBox(fighter, about("initiative")),
      keyed("who", who),
      hpBox,
      h("span", { className: "most" }, `/ ${most}`),
      keyed(
        "life",
        button(dead ? "↺" : "†", markDead, {
          ...about(dead ? "bring_back" : "mark_dead"),
          className: "quiet",
        }),
      ),
      button("✎", () => editFighter(this.#table, id, () => this.#remove([id])), {
        ...about("edit"),
        className: "quiet",
      }),
      this.#feed.conditionChips(id),
      this.#losses(fighter),
      glance(fighter),
    );
  }

  /**
   * @param {Fighter} fighter
   * @param {{ ariaLabel: string, title: string }} labels
   */
  #initiativeBox({ id, initiative }, labels) {
    const send = async (/** @type {string} */ typed) => {
      if (!/^(-?\d{1,6}([.,]\d+)?)?$/.test(typed)) throw new Mistake(t("bad_initiative"), "initiative");
      await this.#table.edit(
        id,
        typed ? { initiative: Number(typed.replace(",", ".")) } : { forget: ["initiative"] },
      );
    };
    const goToTheNext = () => {
      const all = this.#table.fighters;
      const later = all.slice(all.findIndex((other) => other.id === id) + 1);
      const next = later.find((other) => other.initiative === null && !other.dead);
      if (next) document.getElementById(`initiative-${next.id}`)?.focus();
    };
    const properties = { id: `initiative-${id}`, name: "initiative", className: "initiative" };
    const hints = { inputMode: "decimal", placeholder: t("initiative_short") };
    return entryBox(String(initiative ?? ""), send, { ...labels, ...properties, ...hints }, goToTheNext);
  }

  /** @param {Fighter} fighter */
  #losses({ id, lost }) {
    const chips = lost.map(({ id: loss, text }) => {
      const recover = () => attempt(this.element, () => this.#table.edit(id, { forget: [`lost.${loss}`] }));
      const labels = { ariaLabel: `${t("recovered")}: ${text}`, title: t("recovered") };
      return keyed(loss, h("li", {}, text, button("×", recover, labels)));
    });
    return chips.length > 0 && keyed("lost", h("ul", { className: "chips" }, chips));
  }
}

/**
 * What its conditions come to, all told.
 * @param {Fighter} fighter
 */
function glance({ state }) {
  const label = (/** @type {string} */ name) =>
    known.pack.attributes[name] ?? known.pack.roll_kinds[name] ?? (name === "max_hp" ? t(name) : name);
  const parts = Object.entries(state.modifiers)
    .filter(([, amount]) => amount)
    .map(([name, amount]) => `${label(name)} ${amount > 0 ? "+" : "−"}${Math.abs(amount)}`);
  for (const kind of /** @type {const} */ (["advantage", "disadvantage"]))
    if (state[kind].length) parts.push(t(`has_${kind}`, { rolls: state[kind].map(label).join(", ") }));
  return parts.length > 0 && h("small", { className: "glance" }, parts.join(" · "));
}
