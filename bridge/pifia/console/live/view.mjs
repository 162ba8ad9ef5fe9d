/** Watching a virtual tabletop's world. */

import { fill, h, labelled, select } from "../../client/dom.mjs";
import { link, linkTo, TABLE_WORLD } from "../bridge.mjs";
import { Feed } from "../feed.mjs";
import { oneAtATime, panel, redraw } from "../shell.mjs";
import { t } from "../words.mjs";

const POLL_MS = 1500;

export function liveView() {
  const [picker, clients, bearers, feed] = [h("div"), h("ul", { className: "chips" }), h("div"), h("div")];
  const side = h(
    "div",
    { className: "stack" },
    panel("", t("world"), picker, clients),
    panel("", t("conditions"), bearers),
  );
  const element = h("div", { className: "live" }, side, feed);
  /** @type {{ world: string, stop: () => void } | undefined} */
  let watching;
  let listed = "";

  /** @param {string} world */
  function watch(world) {
    watching?.stop();
    sessionStorage.setItem("pifia.world", world);
    const own = linkTo(world, false);
    const live = new Feed(own);
    live.addEventListener("change", () => {
      const lines = live.scene.bearers.map(({ token, name }) =>
        h("div", {}, h("h3", {}, name), live.conditionChips(token)),
      );
      redraw(bearers, lines.length ? lines : h("p", { className: "empty" }, t("no_conditions")));
    });
    fill(feed, live.element);
    watching = { world, stop: () => own.stop() };
    void own.start();
  }

  const refresh = oneAtATime(async () => {
    const worlds = (await link.call("worlds", {})).worlds.filter(({ name }) => name !== TABLE_WORLD);
    const first =
      worlds.find(({ name }) => name === sessionStorage.getItem("pifia.world")) ??
      worlds.find((world) => world.clients.length) ??
      worlds[0];
    if (!watching && first) watch(first.name);
    const names = worlds.map(({ name }) => name);
    if (listed !== JSON.stringify(names)) {
      listed = JSON.stringify(names);
      const choice = select(
        names.map((name) => [name, name]),
        watching?.world,
      );
      choice.onchange = () => watch(choice.value);
      fill(
        picker,
        names.length ? labelled(t("watching"), choice) : h("p", { className: "empty" }, t("no_worlds")),
      );
    }
    const connected = worlds.find(({ name }) => name === watching?.world)?.clients ?? [];
    const labels = connected.map(({ name, applier }) =>
      t(applier ? "applying" : "connected", { name: name ?? t("a_client") }),
    );
    if (watching && !connected.some(({ applier }) => applier)) labels.push(t("nobody_applies"));
    fill(
      clients,
      labels.map((label) => h("li", {}, label)),
    );
  });
  setInterval(() => element.isConnected && refresh(), POLL_MS);
  return { element, shown: refresh };
}
