/**
 * The roster as a turn order: each token's HP, conditions and losses.
 *
 * @import { Feed } from "../feed.mjs"
 * @import { Fighter } from "./roster.mjs"
 */

import { button, h, numberInput, wholeNumber } from "../../client/dom.mjs";
import { styled } from "../shell.mjs";
import { t } from "../words.mjs";
import { editFighter } from "./fighter-form.mjs";
import { change, changeFighter, fighters } from "./roster.mjs";

/** Where the turn was last seen. If that token is removed, the one that moves up into its place is next. */
let activePlace = 0;

/** @param {Feed} feed */
export function turnOrder(feed) {
  const place = fighters().findIndex(({ id }) => feed.scene.active.includes(id));
  if (place >= 0 || !feed.scene.active.length) activePlace = Math.max(0, place);
  return fighters().map((fighter, place) => line(feed, fighter, place));
}

/**
 * The next living token after the one whose turn it is.
 * @param {string[]} active
 */
export function nextUp(active) {
  const all = fighters();
  const next = all.findIndex(({ id }) => active.includes(id)) + 1 || activePlace;
  return [...all.slice(next), ...all.slice(0, next)].find(({ dead }) => !dead);
}

/**
 * @param {Feed} feed
 * @param {Fighter} fighter
 * @param {number} place
 */
function line(feed, fighter, place) {
  const { id, name, side, dead, max_hp } = fighter;
  const about = (/** @type {string} */ key) => ({
    id: `${key}-${id}`,
    ariaLabel: `${t(key)}: ${name}`,
    title: t(key),
  });
  const hp = Object.assign(numberInput(fighter.hp), about("hp"));
  hp.onchange = () =>
    changeFighter(id, (it) => {
      it.hp = Math.max(-1e6, Math.min(1e6, wholeNumber(hp) ?? it.hp));
      it.dead &&= it.hp <= 0;
    });
  const earlier = () =>
    change((saved) => saved.fighters.splice(place - 1, 0, ...saved.fighters.splice(place, 1)));
  const losses = fighter.lost.map(({ id: loss, text }) => {
    const recover = () => changeFighter(id, (it) => (it.lost = it.lost.filter((other) => other.id !== loss)));
    return h(
      "li",
      {},
      text,
      button("×", recover, { ariaLabel: `${t("recovered")}: ${text}`, title: t("recovered") }),
    );
  });
  return h(
    "li",
    {
      className: `fighter ${side} ${dead ? "dead" : ""}`,
      ariaCurrent: feed.scene.active.includes(id) ? "true" : null,
    },
    h("h3", {}, name, dead && h("small", {}, t("dead"))),
    styled(h("div", { className: "bar" }), {
      share: max_hp ? Math.max(0, Math.min(1, fighter.hp / max_hp)) : 0,
    }),
    h("div", { className: "hp" }, hp, `/ ${max_hp}`),
    button("↑", earlier, { ...about("earlier"), className: "quiet", disabled: place === 0 }),
    button("✎", () => editFighter(fighter), { ...about("edit"), className: "quiet" }),
    feed.conditionChips(id),
    losses.length > 0 && h("ul", { className: "chips" }, losses),
  );
}
