/** The keys for the main moves. */

import { button, h } from "../../client/dom.mjs";
import { jsonStore } from "../../client/storage.mjs";
import { checkbox, modal } from "../shell.mjs";
import { t } from "../words.mjs";
import { isUntouched } from "./entry-box.mjs";

/** By the name of each move's sentence. They are the same in both languages. */
const KEYS = {
  next_turn: "N",
  previous_turn: "B",
  key_target: "T",
  key_damage: "D",
  ordinary_hit: "H",
  melee_critical: "C",
  ranged_critical: "Shift+C",
  melee_fumble: "F",
  ranged_fumble: "Shift+F",
  key_undo: "U",
  roll_initiative: "I",
  add_token: "A",
  library: "L",
  keys: "?",
};

/** @typedef {keyof typeof KEYS} Move */

/** Single keys get in the way of speech input, so they can be switched off. */
const inUse = jsonStore(localStorage, "pifia.keys", true);

const inWords = (/** @type {string} */ key) => key.replace("Shift", t("shift"));

/**
 * The properties that tell of a button's key.
 * @param {Move} move
 */
export function keyOf(move) {
  return { ariaKeyShortcuts: KEYS[move], title: `${t(move)} (${inWords(KEYS[move])})` };
}

/**
 * @param {HTMLElement} view  They work only while it is on the page.
 * @param {Record<Move, () => unknown>} moves
 * @param {AbortSignal} until
 */
export function listenForKeys(view, moves, until) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const letter = event.key?.toUpperCase();
    const pressed = event.shiftKey && letter !== "?" ? `Shift+${letter}` : letter;
    const move = /** @type {Move[]} */ (Object.keys(KEYS)).find((name) => KEYS[name] === pressed);
    if (!move || event.repeat || event.ctrlKey || event.metaKey || event.altKey || !inUse.load()) return;
    if (!view.isConnected || view.closest("[inert]") || document.querySelector("dialog[open]")) return;
    if (isTyping(event.target)) return;
    event.preventDefault();
    moves[move]();
  }
  addEventListener("keydown", onKey, { signal: until });
}

/**
 * A box in the turn order starts with a sign or a digit, so until one is typed a letter is a move.
 * @param {EventTarget | null} target
 */
function isTyping(target) {
  if (target instanceof HTMLInputElement && target.closest(".order")) return !isUntouched(target);
  return target instanceof Element && target.matches("input:not([type=checkbox]), select, textarea");
}

export function showKeys() {
  const lines = Object.entries(KEYS).map(([move, key]) =>
    h("li", {}, h("span", {}, t(move)), h("kbd", {}, inWords(key))),
  );
  const use = checkbox(t("use_keys"), inUse.load());
  use.box.onchange = () => inUse.save(use.box.checked);
  const dialog = modal(
    t("keys"),
    h("p", { className: "hint" }, t("keys_hint")),
    h("ul", { className: "listing" }, lines),
    h(
      "div",
      { className: "row" },
      button(t("close"), () => dialog.close()),
      use.label,
    ),
  );
}
