/**
 * Keeps off a card the names that the game system hides from players. The bridge's sentences come with the names
 * in them, since the GM's dialogs and Pifia's history need those.
 *
 * @import { Resolution } from "pifia/protocol"
 */

import { h } from "../../../client/dom.mjs";
import { read } from "../data.mjs";
import { t } from "../text.mjs";
import { tokenOf } from "../tokens.mjs";

/** Shows the real names to the GM, and to a token's owners. */
export function revealNamesToOwners() {
  Hooks.on("renderChatMessageHTML", (_message, element) => {
    for (const span of element.querySelectorAll(".pifia-card [data-pifia-token]")) {
      const token = tokenOf(span.getAttribute("data-pifia-token"));
      if (token?.isOwner) span.textContent = token.name;
    }
  });
}

/**
 * @param {HTMLElement} card  It is changed, and returned.
 * @param {Resolution} resolution
 */
export function hideNames(card, resolution) {
  // This is pf2e's own rule for its cards. Foundry's chat hides no names.
  if (!("pf2e" in game) || !read(game, "pf2e.settings.tokens.nameVisibility")) return card;
  const names = namesIn(card.textContent, resolution);
  // Names that players can see are matched too, longest first, so that "Goblin Slayer" is not taken for "Goblin".
  const choices = [...names.keys()].sort((a, b) => b.length - a.length).map(literally);
  if (!choices.length) return card;
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(${choices.join("|")})(?![\\p{L}\\p{N}])`, "u");
  for (const node of textsIn(card)) {
    const pieces = node.data.split(pattern).map((piece) => {
      const token = names.get(piece);
      if (!token) return piece;
      const span = h("span", {}, t("unnamed"));
      span.dataset.pifiaToken = token.uuid;
      return span;
    });
    node.replaceWith(...pieces);
  }
  return card;
}

/**
 * Each token's name that the text has, with the token if its name is hidden. Where several share a name, those
 * that the result affects decide. Failing that, one that hides it is enough.
 * @param {string} text
 * @param {Resolution} resolution
 */
function namesIn(text, { effects }) {
  const affected = effects.flatMap(({ token, token_name }) => {
    const found = tokenOf(token);
    return found ? [{ name: token_name, token: found }] : [];
  });
  const others = game.scenes.contents
    .flatMap((scene) => scene.tokens.contents)
    .map((token) => ({ name: token.name, token }))
    .filter(({ name }) => name && text.includes(name) && !affected.some((known) => known.name === name));
  /** @type {Map<string, TokenDocument | null>} */
  const names = new Map();
  for (const { name, token } of [...affected, ...others])
    names.set(name, names.get(name) ?? (read(token, "playersCanSeeName") ? null : token));
  return names;
}

/** @param {string} text */
function literally(text) {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** @param {HTMLElement} element */
function textsIn(element) {
  const nodes = [...element.querySelectorAll("*")].flatMap((parent) => [...parent.childNodes]);
  return nodes.filter((node) => node instanceof Text);
}
