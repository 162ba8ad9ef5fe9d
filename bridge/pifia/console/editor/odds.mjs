/**
 * A weapon and a target, and what a table does to them, exactly.
 *
 * @import { Methods } from "pifia/protocol"
 */

import { Refusal } from "../../client/errors.mjs";
import { fill, h, labelled, numberInput, wholeNumber } from "../../client/dom.mjs";
import { known, link } from "../bridge.mjs";
import { checkbox, oneAtATime, grid, panel, styled } from "../shell.mjs";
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
  const [attributes, results] = [h("div", { className: "contents" }), h("div", { className: "stack" })];
  const attributeValues = () =>
    Object.fromEntries([...attributes.querySelectorAll("input")].map((i) => [i.name, wholeNumber(i)]));

  const update = oneAtATime(async () => {
    const typed = attributeValues();
    const { table, row } = subject();
    const checked = [
      ...new Set([
        ...(known.pack.tables[table]?.checks ?? []),
        ...(row?.check ? [String(row.check.attribute)] : []),
      ]),
    ];
    if (checked.join() !== Object.keys(typed).join()) {
      const input = (/** @type {string} */ name) => Object.assign(numberInput(typed[name] ?? 3), { name });
      fill(
        attributes,
        checked.map((name) => labelled(known.pack.attributes[name] ?? name, input(name))),
      );
    }
    results.ariaBusy = "true";
    try {
      const odds = await link.call("odds", {
        ...subject(),
        damage: damage.value,
        hp: wholeNumber(hp) ?? 0,
        max_hp: wholeNumber(max_hp),
        attributes: attributeValues(),
        tags: tags.value.match(/[^,\s]+/g) ?? [],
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
    attributes,
    Object.values(flags).map(({ label }) => label),
  );
  return {
    element: panel("odds", t("odds"), h("p", { className: "hint" }, t("odds_hint")), inputs, results),
    update,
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
  ];
}
