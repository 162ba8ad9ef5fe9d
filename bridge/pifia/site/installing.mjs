/** Putting the site on a phone's or a tablet's home screen. */

import { button, fill } from "../client/dom.mjs";
import { t } from "../console/words.mjs";
import { newDetail } from "./notices.mjs";

/** Chromium lets a page have a button for it. In the other browsers it is in a menu. */
export function offerToInstall() {
  if (!isSecureContext || matchMedia("(display-mode: standalone)").matches) return;
  const detail = newDetail();
  const explain = () => fill(detail, t("install_by_menu"));
  explain();
  addEventListener("beforeinstallprompt", (event) => {
    const offer = /** @type {Event & { prompt(): Promise<unknown> }} */ (event);
    const install = () => {
      explain(); // An offer can be used only once.
      return offer.prompt();
    };
    fill(detail, button(t("install_site"), install));
  });
  addEventListener("appinstalled", () => fill(detail, t("site_installed")));
}
