/**
 * A weapon and a target, and what a table does to them, exactly.
 *
 * @import { Methods } from "pifia/protocol"
 */

import { Refusal } from "../../client/errors.mjs";
import { fill, h, labelled, numberInput, select, wholeNumber } from "../../client/dom.mjs";
import { known, link } from "../bridge.mjs";
import { checkbox, oneAtATime, grid, panel, styled, wordsIn } from "../shell.mjs";
import { lang, percent, t } from "../words.mjs";

/** @typedef {Methods["odds"]["result"]["death"]} Fraction */

/**
 * @param {Fraction} chance
 * @param {number} full  The chance that fills the bar.
 */
export function chanceBar({ exact, value }, full) {
  const bar = styled(h("div", { className: "bar" }), { share: full ? value / full : 0 });
  return h("div", { className: "chance" }, bar, h("span", {}, exact), h("small", {}, percent(value)));
}

/** @param {() => Pick<Methods["odds"]["params"], "table" | "key" | "row">} subject */
export function oddsPanel(subject) {
  const damage = h("input", { type: "text", value: "1d8+2", size: 8 });
  const tags = h("input", { type: "text", placeholder: "boss", size: 8 });
  const [hp, max_hp] = [numberInput(20), numberInput(20)];
  const flags = {
    magical: checkbox(t("magical")),
    thrown: checkbox(t("thrown")),
    hands_full: checkbox(t("hands_full")),
  };
  const [own, others] = [attributeFields(), attributeFields()];
  const weaponType = select([]);
  const weaponTags = h("input", { type: "text", size: 8 });
  const natural = numberInput();
  const optional = {
    weapon_type: labelled(t("weapon_type"), weaponType),
    weapon_tags: labelled(t("weapon_tags"), weaponTags),
    natural: labelled(t("natural"), natural),
  };
  const [asked, results] = [h("div", { className: "contents" }), h("div", { className: "stack" })];
  /** @type {string[]} */
  let attributes = [];

  /** @param {Methods["table"]["result"]} table */
  const askFor = (table) => {
    const { damage_types, weapon_tags, tables } = known.pack;
    const other = t(tables[subject().table]?.who === "target" ? "attacker" : "target");
    attributes = table.attributes;
    others.show(table.other_attributes, (attribute) => `${attribute} (${other})`);
    const chosen = weaponType.value;
    fill(weaponType, [...select([["", ""], ...Object.entries(damage_types)]).options]);
    weaponType.value = Object.hasOwn(damage_types, chosen) ? chosen : "";
    weaponTags.placeholder = weapon_tags.join(", ");
    fill(
      asked,
      weaponType.length > 1 && optional.weapon_type,
      weapon_tags.length > 0 && optional.weapon_tags,
      table.reads_natural && optional.natural,
    );
  };

  const update = oneAtATime(async () => {
    const check = subject().row?.check;
    own.show([...new Set([...attributes, ...(check ? [String(check.attribute)] : [])])], (name) => name);
    results.ariaBusy = "true";
    try {
      const odds = await link.call("odds", {
        ...subject(),
        damage: damage.value,
        hp: wholeNumber(hp) ?? 0,
        max_hp: wholeNumber(max_hp),
        attributes: own.read(),
        other_attributes: others.read(),
        tags: wordsIn(tags),
        weapon_type: weaponType.value || null,
        weapon_tags: wordsIn(weaponTags),
        natural: wholeNumber(natural),
        ...Object.fromEntries(Object.entries(flags).map(([name, { box }]) => [name, box.checked])),
      });
      fill(results, shown(odds));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(results, h("p", { className: "notice" }, error.message));
    } finally {
      results.ariaBusy = "false";
    }
  });
  const fields = Object.entries({ damage, hp, max_hp, tags }).map(([key, input]) => labelled(t(key), input));
  const inputs = h(
    "div",
    { className: "row", oninput: update },
    fields,
    own.element,
    others.element,
    asked,
    Object.values(flags).map(({ label }) => label),
  );
  return {
    element: panel("odds", t("odds"), h("p", { className: "hint" }, t("odds_hint")), inputs, results),
    askFor,
    update,
  };
}

/** A number for each of a token's attributes. What the GM has typed stays as the list changes. */
function attributeFields() {
  const element = h("div", { className: "contents" });
  /** @type {Map<string, HTMLInputElement>} */
  const inputs = new Map();
  /** @type {string[]} */
  let names = [];
  let drawn = "";
  const inputFor = (/** @type {string} */ name) => {
    const input = inputs.get(name) ?? numberInput(3);
    inputs.set(name, input);
    return input;
  };
  return {
    element,
    /**
     * @param {string[]} wanted
     * @param {(attribute: string) => string} worded
     */
    show(wanted, worded) {
      const labelOf = (/** @type {string} */ name) => worded(known.pack.attributes[name] ?? name);
      const next = JSON.stringify([wanted, wanted.map(labelOf)]);
      if (next !== drawn)
        fill(
          element,
          wanted.map((name) => labelled(labelOf(name), inputFor(name))),
        );
      [names, drawn] = [wanted, next];
    },
    read: () => Object.fromEntries(names.map((name) => [name, wholeNumber(inputFor(name))])),
  };
}

/** @param {Methods["odds"]["result"]} odds */
function shown(odds) {
  const figure = (/** @type {"damage" | "death" | "down"} */ key, /** @type {string} */ rounded) =>
    h(
      "div",
      {},
      h("dt", {}, t(`odds_${key}`)),
      h("dd", {}, h("b", {}, rounded), h("small", {}, odds[key].exact)),
    );
  const damage = odds.damage.value.toLocaleString(lang, { maximumFractionDigits: 2 });
  const lines = [
    ...odds.outcomes,
    ...odds.open.map(({ text, chance }) => ({ text: t("left_to_gm", { text }), chance })),
  ];
  const most = Math.max(...lines.map(({ chance }) => chance.value));
  return [
    h(
      "dl",
      { className: "figures" },
      figure("damage", damage),
      figure("death", percent(odds.death.value)),
      figure("down", percent(odds.down.value)),
    ),
    lines.length > 0 &&
      grid(
        [t("outcome"), t("chance")],
        lines.map(({ text, chance }) => [text, chanceBar(chance, most)]),
      ),
    odds.left_out.length > 0 &&
      h(
        "div",
        { className: "hint left-out" },
        odds.left_out.map((text) => h("p", {}, text)),
      ),
  ];
}
