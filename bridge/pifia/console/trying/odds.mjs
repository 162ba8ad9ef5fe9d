/**
 * A weapon and two tokens, and what a table does to them, exactly.
 *
 * @import { Methods } from "pifia/protocol"
 * @import { Subject } from "./subject.mjs"
 */

import { h } from "../../client/dom.mjs";
import { link, linkTo, TABLE_WORLD } from "../bridge.mjs";
import { keyed } from "../patch.mjs";
import { grid, panel, styled } from "../shell.mjs";
import { lang, percent, t } from "../words.mjs";
import { duel, DuelForm } from "./duel-form.mjs";
import { Reckoning } from "./reckoning.mjs";
import { onTheWire } from "./subject.mjs";

/** @typedef {Methods["odds"]["result"]} Odds */

/** With exploding dice a fraction can run to hundreds of digits. */
const LONGEST_FRACTION = 24;

/**
 * @param {Odds["death"]} chance
 * @param {number} full  The chance that fills the bar.
 */
export function chanceBar(chance, full) {
  const bar = styled(h("div", { className: "bar" }), { share: full ? chance.value / full : 0 });
  const [exact, rounded] = [h("span", {}, exactly(chance)), h("small", {}, percent(chance.value))];
  return h("div", { className: "chance" }, bar, exact, rounded);
}

/**
 * Call `update` whenever the subject or the pack has changed, and `outdate` if that will take a moment.
 * @param {() => Subject} subject
 */
export function oddsPanel(subject) {
  const update = () => reckoning.update();
  const form = new DuelForm(update);
  duel.addEventListener("change", update);
  const askForOdds = oddsLink(update);
  /** @type {Reckoning} */
  const reckoning = new Reckoning(form.element, async (isLatest) => {
    const { named } = onTheWire(subject());
    if (!named.table) return [];
    const needs = await link.call("needs", named);
    if (!isLatest()) return [];
    form.show(needs, "odds");
    const asked = { table: named.table, draft: named.draft, ...figuresOf(form.read(), needs.who) };
    return shown(await askForOdds(asked));
  });
  const hint = h("p", { className: "hint" }, t("odds_hint"));
  return {
    element: panel("odds", t("odds"), hint, form.element, reckoning.element),
    update,
    outdate: () => reckoning.outdate(),
  };
}

/**
 * A link answers one slow read at a time, so odds that take long to count would hold up the whole editor.
 * @param {() => unknown} reconnected
 */
function oddsLink(reconnected) {
  const own = linkTo(TABLE_WORLD, false);
  const started = own.start().then((status) => {
    own.on("change", () => {
      if (own.status === "online" && status !== "online") reconnected();
      status = own.status;
    });
  });
  return async (/** @type {Methods["odds"]["params"]} */ query) => {
    await started;
    return own.call("odds", query);
  };
}

/**
 * @param {ReturnType<DuelForm["read"]>} stated
 * @param {"attacker" | "target"} who  Whoever suffers the table.
 */
function figuresOf({ weapon, natural, attacker, target }, who) {
  const values = (/** @type {typeof target} */ { hp, max_hp, attributes, tags, hands_full }) => ({
    hp,
    max_hp,
    attributes,
    tags,
    hands_full,
  });
  return {
    ...values(who === "target" ? target : attacker),
    other: values(who === "target" ? attacker : target),
    damage: weapon.damage ?? "",
    weapon_type: weapon.type,
    weapon_tags: weapon.tags,
    magical: weapon.magical,
    thrown: weapon.thrown,
    natural,
  };
}

/** @param {Odds["death"]} fraction */
function exactly({ exact }) {
  return exact.length <= LONGEST_FRACTION ? exact : "";
}

/** @param {Odds["harm"][number]} harm */
function harmFigures({ who, damage, death, down }) {
  const figure = (
    /** @type {string} */ key,
    /** @type {Odds["death"]} */ value,
    /** @type {string} */ rounded,
  ) => h("div", {}, h("dt", {}, t(key)), h("dd", {}, h("b", {}, rounded), h("small", {}, exactly(value))));
  const figures = h(
    "dl",
    {},
    figure("odds_damage", damage, damage.value.toLocaleString(lang, { maximumFractionDigits: 2 })),
    figure("odds_death", death, percent(death.value)),
    down && figure("odds_down", down, percent(down.value)),
  );
  return keyed(who, h("div", { className: `to-${who}` }, h("h3", {}, t(`odds_to_${who}`)), figures));
}

/** @param {Odds} odds */
function shown(odds) {
  const lines = [
    ...odds.outcomes,
    ...odds.open.map(({ text, chance }) => ({ text: t("left_to_gm", { text }), chance })),
  ];
  const most = lines.reduce((top, { chance }) => Math.max(top, chance.value), 0);
  return [
    h("div", { className: "figures" }, odds.harm.map(harmFigures)),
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
