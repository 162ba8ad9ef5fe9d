/** The module's own sentences, and getting any text safely onto the screen. */

import { Offline } from "../../client/errors.mjs";
import { h } from "../../client/dom.mjs";

/**
 * @param {string} key
 * @param {Record<string, string | number>} [blanks]
 */
export function t(key, blanks = {}) {
  const texts = Object.entries(blanks).map(([name, value]) => [name, String(value)]);
  return game.i18n.format(`PIFIA.${key}`, Object.fromEntries(texts));
}

/**
 * Foundry turns `[[…]]` and `@Name[…]` in chat into rolls and links, but never across elements.
 * @param {HTMLElement} element
 */
export function inertHTML(element) {
  return element.outerHTML.replaceAll("[", "<span>[</span>");
}

/**
 * A notification is HTML.
 * @param {string} text
 * @param {"info" | "warn" | "error"} [level]
 */
export function notify(text, level = "warn") {
  ui.notifications[level](h("span", {}, `Pifia: ${text}`).innerHTML);
}

/** @param {unknown} error */
export function report(error) {
  if (error instanceof Offline) notify(t("needs_bridge"));
  else notify(error instanceof Error ? error.message : String(error), "error");
}
