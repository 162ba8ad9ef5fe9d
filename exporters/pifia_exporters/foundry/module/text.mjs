/** The module's own sentences, and getting any text safely onto the screen. */

import { Offline } from "../../client/errors.mjs";
import { h } from "../../client/dom.mjs";
import { escapeBrackets } from "./escaping.mjs";

/**
 * @param {string} key
 * @param {Record<string, string | number>} [blanks]
 */
export function t(key, blanks = {}) {
  const texts = Object.entries(blanks).map(([name, value]) => [name, String(value)]);
  return game.i18n.format(`PIFIA.${key}`, Object.fromEntries(texts));
}

/**
 * An element as a chat message's content, in which no text can become a roll or a link.
 * @param {HTMLElement} element
 */
export function chatHTML(element) {
  return escapeBrackets(element.outerHTML);
}

/**
 * Foundry reads a notification as HTML, so the text is escaped.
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
