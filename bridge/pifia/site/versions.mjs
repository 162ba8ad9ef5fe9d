/** Keeping the site for use offline, and going from one version of it to the next. A reload loses nothing. */

import { button, fill } from "../client/dom.mjs";
import { jsonStore } from "../client/storage.mjs";
import { t } from "../console/words.mjs";
import { NAME, ROOT, VERSION } from "./addresses.mjs";
import { newDetail, newNotice } from "./notices.mjs";

/** Tabs share one engine, so when a tab opens with another version, the rest follow it. */
export function keepTabsOnOneVersion() {
  // If a cache keeps giving this tab the same version, two tabs must not reload each other for ever.
  const followed = jsonStore(sessionStorage, "pifia.followed", "");
  const tabs = new BroadcastChannel(`pifia versions ${NAME}`);
  tabs.onmessage = ({ data: version }) => {
    if (version === VERSION.href || version === followed.load()) return;
    followed.save(version);
    location.reload();
  };
  tabs.postMessage(VERSION.href);
}

/** Starts the service worker, says in Set-up how far it has got, and offers each new version that it fetches. */
export async function keepForOffline() {
  const [detail, notice] = [newDetail(), newNotice("news")];
  const workers = navigator.serviceWorker;
  if (!workers) return fill(detail, t(isSecureContext ? "offline_refused" : "offline_needs_https"));

  fill(detail, t("offline_fetching"));
  const registration = await workers.register(new URL("pifia-offline.js", ROOT)).catch(() => null);
  if (!registration) return fill(detail, t(workers.controller ? "offline_ready" : "offline_refused"));

  let isReplacing = false;
  const draw = () => {
    const { installing, waiting, active } = registration;
    for (const worker of [installing, waiting, active]) worker?.addEventListener("statechange", draw);
    if (active?.state === "activated") fill(detail, t("offline_ready"));
    else fill(detail, t(installing || waiting || active ? "offline_fetching" : "offline_failed"));
    if (!waiting || !active) return;
    isReplacing = true;
    const update = button(t("use_new_version"), () => registration.waiting?.postMessage("take over"));
    notice.show(t("new_version"), update, button(t("later"), notice.hide));
  };
  draw();
  registration.addEventListener("updatefound", draw);
  workers.addEventListener("controllerchange", () => isReplacing && location.reload());
  // An installed site may stay open for weeks. With no network, it looks again next time.
  document.addEventListener(
    "visibilitychange",
    () => document.hidden || registration.update().catch(() => {}),
  );
}
