/** The console's own pages in a window of Foundry's, on the standalone module's engine. */

import { h } from "../../../client/dom.mjs";
import { isHost, link } from "../host.mjs";
import { engine, isStandalone, language } from "../reaching.mjs";
import { notify, t } from "../text.mjs";

const PAGE = new URL("../../../index.html", import.meta.url);

let isOpen = false;

/** Opens it on the importer and the editor. */
export async function openConsole() {
  if (!isStandalone()) return notify(t("editor_in_companion"), "info");
  if (!isHost()) return notify(t("editor_needs_host"));
  if (isOpen) return;
  isOpen = true;
  let address = "";
  try {
    await link.call("configure", { lang: language() });
    address = await addressOfPage();
    await showFrame(`${address}#tables`);
  } finally {
    URL.revokeObjectURL(address);
    isOpen = false;
  }
}

/**
 * Foundry 14 serves a module's HTML as plain text, so the page is read and given an address in this browser.
 * A `<base>` would not do for its links: it would send those between its tabs to the server too.
 */
async function addressOfPage() {
  const response = await fetch(PAGE);
  if (!response.ok) throw new Error(t("editor_missing", { status: response.status }));
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const name of ["href", "src"]) {
    for (const element of page.querySelectorAll(`[${name}]`))
      element.setAttribute(name, new URL(element.getAttribute(name) ?? "", PAGE).href);
  }
  const html = `<!doctype html>${page.documentElement.outerHTML}`;
  return URL.createObjectURL(new Blob([html], { type: "text/html" }));
}

/** @param {string} src */
async function showFrame(src) {
  const frame = h("iframe", { src, title: t("open_editor"), className: "pifia-console" });
  Object.assign(frame, { openSocket: () => engine().socket() });
  await foundry.applications.api.DialogV2.wait({
    window: { title: `Pifia: ${t("open_editor")}` },
    position: { width: Math.min(1100, innerWidth - 20) },
    content: '<div class="pifia"></div>',
    buttons: [{ action: "close", label: t("close") }],
    rejectClose: false,
    render: (_event, dialog) => {
      dialog.element.querySelector(".pifia")?.append(frame);
      dialog.setPosition({ height: "auto", top: 10 });
    },
  });
}
