/** The site's first module: it starts the engine in this browser, and then the console on top of it. */

import { button, fill, h } from "../client/dom.mjs";
import { Engine } from "../client/engine.mjs";
import { host } from "../console/host.mjs";
import { lang, t } from "../console/words.mjs";
import { NAME, VERSION } from "./addresses.mjs";
import { offerToInstall } from "./installing.mjs";
import { watchStorage } from "./keeping.mjs";
import { keepForOffline, keepTabsOnOneVersion } from "./versions.mjs";

/**
 * Draws over the page's first progress bar, until the console replaces it.
 * @param {Engine} engine
 */
function showStart(engine) {
  const place = document.getElementById("progress");
  if (!place) return;
  const bar = h("progress", { ariaLabel: t("engine_starting") });
  const waiting = [bar, h("p", { role: "status" }, t("engine_starting")), h("small", {}, t("first_start"))];
  const draw = () => {
    const { problem } = engine;
    if (engine.progress) bar.value = engine.progress;
    if (engine.status === "failed" && problem) {
      const again = button(t("try_again"), () => location.reload(), { className: "primary" });
      const wayOut = problem.key === "engine_unopened" && [
        h("p", {}, t("engine_afresh_hint")),
        button(t("engine_afresh"), () => engine.start({ afresh: true })),
      ];
      fill(place, h("p", { role: "alert" }, t(problem.key, { detail: problem.detail })), again, wayOut);
    } else if (!bar.isConnected) fill(place, waiting);
  };
  draw();
  engine.onChange(draw);
}

/** `?seed=7` in the address repeats the dice, as the companion's `--seed 7` does. */
function seedInAddress() {
  const seed = new URLSearchParams(location.search).get("seed") ?? "";
  return /^\d{1,9}$/.test(seed) ? Number(seed) : undefined;
}

const engine = new Engine({ url: new URL("engine/", VERSION), store: NAME, lang, seed: seedInAddress() });
Object.assign(host, { isCompanion: false, socket: () => engine.socket() });
document.documentElement.lang = lang;

keepTabsOnOneVersion();
showStart(engine);
watchStorage(engine);
offerToInstall();
// Fetching the offline copy waits for the engine's own download. After a failure it may bring a version that works.
const settled = new Promise((resolve) =>
  engine.onChange(() => engine.status !== "starting" && resolve(null)),
);
void settled.then(keepForOffline);
engine.start();
await engine.ready();
await import("../console/main.mjs");
