/** Telling the GM what went wrong: beside its field where it has one, and only until the next success. */

import { button, h } from "../client/dom.mjs";
import { Offline, Refusal } from "../client/errors.mjs";
import { freshId } from "../client/random.mjs";
import { t } from "./words.mjs";

const MOST_TOASTS = 3;

export const toasts = h("div", { className: "toasts", role: "alert" });

/** Something that the page itself refuses. */
export class Mistake extends Error {
  /**
   * @param {string} text
   * @param {string} [field]  The `name` of the field at fault.
   */
  constructor(text, field) {
    super(text);
    this.field = field;
  }
}

/**
 * Runs something that the GM asked for, and shows its failure in `place`.
 * @param {Element} place
 * @param {() => unknown} task
 * @returns {Promise<boolean>} Whether it worked.
 */
export async function attempt(place, task) {
  const earlier = [...document.querySelectorAll(".error, .toast")];
  try {
    await task();
  } catch (error) {
    showFailure(place, error);
    return false;
  }
  clearFailures(place);
  earlier.forEach(dismiss);
  return true;
}

/**
 * Shows it beside the field that it names, or else at the end of `place`.
 * @param {Element} place
 * @param {unknown} error
 */
export function showFailure(place, error) {
  clearFailures(place);
  if (!place.checkVisibility()) return report(error);
  const note = h("p", { className: "error", role: "alert", id: freshId() }, inWords(error));
  const field = fieldAtFault(place, error);
  if (field) {
    field.setAttribute("aria-invalid", "true");
    field.setAttribute("aria-errormessage", note.id);
    field.closest("details")?.setAttribute("open", "");
    (field.closest("label") ?? field).after(note);
  } else place.append(note);
  note.scrollIntoView({ block: "nearest" });
}

/** @param {Element} place */
export function clearFailures(place) {
  place.querySelectorAll(".error").forEach(dismiss);
}

/** @param {Element} note */
function dismiss(note) {
  const field = note.parentElement?.querySelector(`[aria-errormessage="${note.id}"]`);
  field?.removeAttribute("aria-invalid");
  field?.removeAttribute("aria-errormessage");
  note.remove();
}

/**
 * Shows a failure that belongs to no place on the page.
 * @param {unknown} error
 */
export function report(error) {
  /** @type {HTMLElement} */
  const toast = h(
    "p",
    { className: "toast" },
    h("span", {}, inWords(error)),
    button(t("close"), () => toast.remove()),
  );
  // A queue can have several requests refused in a moment, and the GM must see each reason.
  const others = [...toasts.children].filter((other) => other.textContent !== toast.textContent);
  toasts.replaceChildren(...others.slice(1 - MOST_TOASTS), toast);
}

/**
 * The field whose name is the error's path, or the start of it.
 * @param {Element} place
 * @param {unknown} error
 */
function fieldAtFault(place, error) {
  const path = error instanceof Refusal || error instanceof Mistake ? error.field : undefined;
  const fields = [...place.querySelectorAll("[name]")];
  return fields.find((field) => `${path}.`.startsWith(`${field.getAttribute("name")}.`));
}

/** @param {unknown} error */
function inWords(error) {
  if (error instanceof Offline) return t("bridge_gone");
  if (error instanceof Refusal) return error.reason;
  return error instanceof Error ? error.message : String(error);
}
