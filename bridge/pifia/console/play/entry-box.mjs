/**
 * A box in the turn order that shows a number, and takes a change to it.
 *
 * @import { Properties } from "../../client/dom.mjs"
 */

import { h } from "../../client/dom.mjs";
import { attempt, clearFailures } from "../failures.mjs";

/**
 * Enter or leaving the box sends what was typed, and Escape drops it.
 * @param {string} shown
 * @param {(typed: string) => Promise<unknown>} send
 * @param {Properties} properties
 * @param {() => void} [afterEnter]
 */
export function entryBox(shown, send, properties, afterEnter) {
  const input = h("input", { type: "text", autocomplete: "off", enterKeyHint: "done", ...properties });
  input.value = input.defaultValue = shown;
  const boxOf = (/** @type {Event} */ event) => /** @type {HTMLInputElement} */ (event.currentTarget);

  /** @param {HTMLInputElement} box */
  async function commit(box) {
    const [typed, line] = [box.value.trim(), box.closest("li")];
    if (!line || typed === box.defaultValue) return true;
    // It is put back at once, so that nothing can send the same change again.
    box.value = box.defaultValue;
    selectIfUntouched(box);
    const worked = await attempt(line, () => send(typed));
    if (!worked && isUntouched(box)) box.value = typed;
    return worked;
  }

  input.onclick = input.onfocus = (/** @type {Event} */ event) => selectIfUntouched(boxOf(event));
  input.onblur = (event) => {
    const box = boxOf(event);
    // A box also blurs when the window does, or when its line moves. The GM has not left it then.
    setTimeout(() => document.activeElement === box || commit(box));
  };
  input.onkeydown = (event) => {
    const box = boxOf(event);
    if (event.key === "Enter") {
      void commit(box);
      afterEnter?.();
    } else if (event.key === "Escape") {
      box.value = box.defaultValue;
      clearFailures(box.closest("li") ?? box);
      box.closest("li")?.querySelector("button")?.focus();
    }
  };
  return input;
}

/** @param {HTMLInputElement} box */
export const isUntouched = (box) => box.value === box.defaultValue;

/**
 * So that typing replaces the number, and doesn't add digits to it.
 * @param {Element | null} box
 */
export function selectIfUntouched(box) {
  if (box instanceof HTMLInputElement && box === document.activeElement && isUntouched(box)) box.select();
}
