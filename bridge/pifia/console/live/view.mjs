/**
 * Watching a virtual tabletop's world.
 *
 * @import { Methods } from "pifia/protocol"
 */

import { fill, h, labelled, select } from "../../client/dom.mjs";
import { link, linkTo, TABLE_WORLD } from "../bridge.mjs";
import { Feed } from "../feed.mjs";
import { keyed, patch } from "../patch.mjs";
import { oneAtATime, panel } from "../shell.mjs";
import { t } from "../words.mjs";

/** @typedef {Methods["worlds"]["result"]["worlds"][number]} World */

const POLL_MS = 1500;

export function liveView() {
  const [picker, bearers, feed] = [
    h("div", { className: "stack" }),
    h("div", { className: "stack" }),
    h("div"),
  ];
  const side = h(
    "div",
    { className: "stack" },
    panel("", t("world"), picker),
    panel("", t("conditions"), bearers),
  );
  const element = h("div", { className: "live" }, side, feed);
  /** @type {{ world: string, stop: () => void } | undefined} */
  let watching;
  /** Once the GM has picked a world, Live stays on it until the tab is left. */
  let picked = false;

  /** @param {string} world */
  function watch(world) {
    watching?.stop();
    const own = linkTo(world, false);
    const live = new Feed(own);
    live.addEventListener("change", () => {
      const lines = live.scene.bearers.map(({ token, name }) =>
        keyed(token, h("div", {}, h("h3", {}, name), live.conditionChips(token))),
      );
      patch(bearers, lines.length ? lines : h("p", { className: "empty" }, t("no_conditions")));
    });
    fill(bearers);
    fill(feed, live.element);
    watching = { world, stop: () => own.stop() };
    void own.start();
  }

  /** @param {World[]} worlds */
  function worldPicker(worlds) {
    const choice = select(
      worlds.map(({ name }) => [name, name]),
      watching?.world,
    );
    choice.onchange = ({ currentTarget }) => {
      picked = true;
      watch(/** @type {HTMLSelectElement} */ (currentTarget).value);
      void refresh();
    };
    return labelled(t("watching"), choice);
  }

  const refresh = oneAtATime(async () => {
    const all = (await link.call("worlds", {})).worlds;
    const worlds = all.filter(({ name, physical }) => !physical && name !== TABLE_WORLD);
    const current = worlds.find(({ name }) => name === watching?.world);
    const stays = current && (picked || hasTabletop(current));
    const wanted = stays ? current : (worlds.find(hasTabletop) ?? current ?? latestPlayed(worlds));
    if (wanted && wanted !== current) watch(wanted.name);
    patch(
      picker,
      wanted ? [worldPicker(worlds), clients(wanted)] : h("p", { className: "empty" }, t("no_worlds")),
    );
  });
  setInterval(() => element.isConnected && refresh(), POLL_MS);
  addEventListener("hashchange", () => (picked = false));
  return { element, shown: refresh };
}

/** @param {World} world */
function hasTabletop(world) {
  return world.clients.some(({ applier }) => applier);
}

/**
 * With no tabletop to go by: one that has some other client, or else the one that was played last.
 * @param {World[]} worlds
 */
function latestPlayed(worlds) {
  const byTime = worlds.toSorted((a, b) => (b.played_at ?? "").localeCompare(a.played_at ?? ""));
  return byTime.find((world) => world.clients.length) ?? byTime[0];
}

/** @param {World} world */
function clients(world) {
  const links = world.clients.map(({ name, applier }) =>
    t(applier ? "applying" : "connected", { name: name ?? t("a_client") }),
  );
  const labels = [...new Set(links)]; // One console has several links.
  if (!hasTabletop(world)) labels.push(t("nobody_applies"));
  return h(
    "ul",
    { className: "chips" },
    labels.map((label) => h("li", {}, label)),
  );
}
