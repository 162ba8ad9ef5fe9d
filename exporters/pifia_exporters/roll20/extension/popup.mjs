/** Pairs the extension, shows the link, and has the macros for a game with no Mod. */

import { Link } from "../../client/link.mjs";
import { fill, h, labelled, numberInput, wholeNumber } from "../../client/dom.mjs";
import { macros } from "./macros.mjs";
import { load } from "./store.mjs";

const t = (/** @type {string} */ key) => chrome.i18n.getMessage(key);
const stored = await load();
const code = h("input", { type: "password", value: stored.secret, autocomplete: "off" });
const port = numberInput(stored.port);
const [bridge, game] = [h("p", { role: "status" }), h("p", { role: "status" })];

// A link of its own, so that pairing can be tried with no game open.
const probe = new Link({
  socket: () => new WebSocket(`ws://127.0.0.1:${stored.port}`),
  hello: () => ({ secret: stored.secret, world: "roll20", name: "Roll20" }),
  queue: { load: () => [], save: () => {} },
  say: t,
});
const showBridge = () => fill(bridge, t(stored.secret ? `popup_${probe.status}` : "popup_no_code"));

async function showGame() {
  // The worker can be stopped before it answers, and the next call wakes it.
  const status = await chrome.runtime.sendMessage("status").catch(() => null);
  if (!status) return;
  const { pages, mods } = status;
  fill(game, t(mods ? "popup_mod" : pages ? "popup_no_mod" : "popup_no_game"));
}

/** @param {Event} event */
async function pair(event) {
  event.preventDefault();
  Object.assign(stored, { secret: code.value.trim(), port: wholeNumber(port) ?? stored.port });
  await chrome.storage.local.set({ secret: stored.secret, port: stored.port });
  await chrome.runtime.sendMessage("paired");
  await probe.start();
  showBridge();
}

const copyable = h("div", {});
const bar = h(
  "select",
  { onchange: chooseBar },
  [1, 2, 3, 4].map((each) => h("option", {}, String(each))),
);
bar.value = String(stored.bar);

function showMacros() {
  const fields = macros(stored.macroKey, stored.bar, t).map(({ name, text }) => {
    const input = h("input", { type: "text", value: text, readOnly: true, onfocus: () => input.select() });
    return labelled(name, input);
  });
  fill(copyable, fields);
}

async function chooseBar() {
  stored.bar = Number(bar.value);
  showMacros();
  await chrome.storage.local.set({ bar: stored.bar });
}

showMacros();
document.documentElement.lang = t("language_code");
fill(
  document.body,
  h("h1", {}, "Pifia"),
  bridge,
  game,
  h(
    "form",
    { onsubmit: pair },
    labelled(t("pairing_code"), code),
    labelled(t("port"), port),
    h("button", {}, t("pair")),
  ),
  h(
    "details",
    {},
    h("summary", {}, t("popup_macros")),
    h("p", {}, t("popup_macros_hint")),
    labelled(t("popup_bar"), bar),
    copyable,
  ),
);
probe.on("change", showBridge);
if (stored.secret) await probe.start();
showBridge();
void showGame();
setInterval(showGame, 1000);
