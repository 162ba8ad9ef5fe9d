/**
 * On a phone the panels are one below the other, so the page scrolls to the result of the GM's own move.
 *
 * @import { Feed } from "../feed.mjs"
 * @import { Attack } from "./attack.mjs"
 * @import { Table } from "./table.mjs"
 * @import { TurnBar } from "./turn-bar.mjs"
 */

/** @param {{ table: Table, feed: Feed, attack: Attack, bar: TurnBar, order: Element }} parts */
export function showResults({ table, feed, attack, bar, order }) {
  let hasAsked = false;
  table.link.on("resolution", ({ questions }) => (hasAsked = questions.length > 0));

  function showFeed() {
    const { top, height } = feed.element.getBoundingClientRect();
    const hidden = top + Math.min(height, innerHeight / 2) - innerHeight;
    if (hidden > 0) scrollBy({ top: hidden });
  }

  // The feed draws its card a moment after the reply.
  attack.addEventListener("result", () => feed.addEventListener("change", showFeed, { once: true }));
  bar.addEventListener("turn", () => {
    if (hasAsked) showFeed();
    else order.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  });
}
