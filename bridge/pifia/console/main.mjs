/** The GM's console: an ordinary client of the protocol, whatever is at the other end. */

import { button, fill, h, labelled } from "../client/dom.mjs";
import { known, link, refresh, secret } from "./bridge.mjs";
import { guardClicks } from "./clicks.mjs";
import { editorView } from "./editor/view.mjs";
import { toasts } from "./failures.mjs";
import { host } from "./host.mjs";
import { liveView } from "./live/view.mjs";
import { pairFromAddress } from "./pairing.mjs";
import { playView } from "./play/view.mjs";
import { screenView } from "./screen/view.mjs";
import { setupView } from "./setup/view.mjs";
import { oneAtATime, form, submit } from "./shell.mjs";
import { lang, switchLanguage, t } from "./words.mjs";

/** @typedef {{ element: HTMLElement, shown?: () => unknown }} View */

/** @type {Record<string, () => View>} By the tab's name in the address, which a GM may have bookmarked. */
const VIEWS = {
  table: playView,
  live: liveView,
  tables: editorView,
  screen: screenView,
  setup: setupView,
};
/** @type {Map<string, View>} Made when first shown, and then kept. */
const views = new Map();

const main = h("main");
const trouble = h("div", { className: "trouble", role: "alert" });
const light = h("span", { className: "light", role: "status" });
const tabs = Object.keys(VIEWS).map((name) => h("a", { href: `#${name}` }, t(`tab_${name}`)));

let hasQuit = false;

function route() {
  if (!known.configuration) return;
  const asked = location.hash.slice(1);
  const name = Object.hasOwn(VIEWS, asked) ? asked : known.configuration.set_up ? "table" : "setup";
  const view = views.get(name) ?? VIEWS[name]?.();
  if (!view) return;
  views.set(name, view);
  for (const tab of tabs) tab.ariaCurrent = tab.hash === `#${name}` ? "page" : null;
  if (main.firstChild !== view.element) fill(main, view.element);
  view.shown?.();
}

function showStatus() {
  const { status } = link;
  // The code has been replaced, and nothing that it gave access to may stay on the page.
  if (status === "unpaired" && views.size) return location.reload();
  if (status === "online") hasQuit = false;
  Object.assign(light, {
    className: `light ${status}`,
    textContent: t(`status_${status}`),
  });
  main.inert = status !== "online";
  const problem = known.configuration?.problem;
  if (status === "online") fill(trouble, problem && h("p", {}, `${problem}\n${t("pack_kept")}`));
  else
    fill(trouble, status === "offline" ? h("p", {}, t(hasQuit ? "has_quit" : "bridge_gone")) : pairingForm());
}

function pairingForm() {
  const code = h("input", {
    type: "text",
    autocomplete: "off",
    required: true,
  });
  const pair = () => {
    secret.save(code.value.trim());
    location.reload();
  };
  const why = h("p", {}, t(secret.load() ? "wrong_secret" : "no_secret"));
  return form(
    "",
    pair,
    why,
    h("div", { className: "row" }, labelled(t("pairing_code"), code), submit(t("pair"))),
  );
}

function themeButton() {
  const root = document.documentElement;
  const dark = () =>
    (root.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches && "dark")) === "dark";
  const saved = localStorage.getItem("pifia.theme");
  if (saved) root.dataset.theme = saved;
  const flip = () => localStorage.setItem("pifia.theme", (root.dataset.theme = dark() ? "light" : "dark"));
  return button("◐", flip, {
    className: "quiet",
    ariaLabel: t("theme"),
    title: t("theme"),
  });
}

guardClicks();
await pairFromAddress();
document.documentElement.lang = lang;
const brand = h("h1", {}, h("img", { src: import.meta.resolve("./icon.svg"), alt: "" }), "Pifia");
const header = h("header", {}, brand, h("nav", {}, tabs), light, themeButton());
fill(document.body, header, host.notices, trouble, main, toasts);

addEventListener("hashchange", async () => ((await pairFromAddress()) ? location.reload() : route()));
// Another tab has been paired.
addEventListener(
  "storage",
  ({ key }) => key === "pifia.secret" && link.status === "unpaired" && location.reload(),
);
known.addEventListener("quit", () => (hasQuit = true));
link.on("pack", oneAtATime(refresh));
known.addEventListener("change", () => {
  if (known.configuration) switchLanguage(known.configuration.lang);
  showStatus();
  route();
});
let shown = await link.start();
showStatus();
link.on("change", () => {
  if (shown !== link.status) showStatus();
  shown = link.status;
});
