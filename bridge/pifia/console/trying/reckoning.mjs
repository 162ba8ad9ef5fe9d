/**
 * A result that the bridge works out from a form, and that never looks current unless it is.
 *
 * @import { Child } from "../../client/dom.mjs"
 */

import { Offline, Refusal } from "../../client/errors.mjs";
import { h } from "../../client/dom.mjs";
import { clearFailures, Mistake, showFailure } from "../failures.mjs";
import { patch } from "../patch.mjs";
import { fieldIn } from "../play/fields.mjs";
import { oneAtATime } from "../shell.mjs";
import { t } from "../words.mjs";

export class Reckoning {
  element = h("div", { className: "reckoning stack" });

  #status = h("p", { className: "hint working", role: "status" });
  #result = h("div", { className: "result stack" });
  #form;
  #work;
  /** Counts the changes, so that a reply to an earlier one is dropped. */
  #changes = 0;
  #catchUp = oneAtATime(() => this.#reckon());

  /**
   * @param {Element} form  A failure that names one of its boxes is shown there.
   * @param {(isLatest: () => boolean) => Promise<Child[]>} work  Asks the bridge, and draws its reply.
   */
  constructor(form, work) {
    this.#form = form;
    this.#work = work;
    this.element.append(this.#status, this.#result);
  }

  /** Marks what is shown, and any reply that is on its way, as out of date. */
  outdate() {
    this.#changes += 1;
    this.#mark(true, t("working"));
  }

  /** Marks what is shown as out of date at once, and replaces it when the bridge has answered. */
  update() {
    this.outdate();
    return this.#catchUp();
  }

  async #reckon() {
    const change = this.#changes;
    const isLatest = () => change === this.#changes;
    try {
      const result = await this.#work(isLatest);
      if (!isLatest()) return;
      clearFailures(this.#form);
      patch(this.#result, result);
      this.#mark(false, "");
    } catch (error) {
      if (isLatest()) this.#fail(error);
    }
  }

  /** @param {unknown} error */
  #fail(error) {
    const { text, field } = explained(error);
    const isAtABox = Boolean(fieldIn(this.#form, field)?.checkVisibility());
    clearFailures(this.#form);
    if (isAtABox) this.#showAtItsBox(new Mistake(text, field));
    patch(this.#result, !isAtABox && h("p", { className: "notice" }, text));
    this.#mark(false, isAtABox ? t("no_result") : "");
  }

  /** @param {Mistake} mistake */
  #showAtItsBox(mistake) {
    const [left, top] = [scrollX, scrollY];
    showFailure(this.#form, mistake);
    // A GM who is typing in some other form must not be scrolled away from it.
    if (!this.#form.contains(document.activeElement)) scrollTo(left, top);
  }

  /**
   * @param {boolean} isStale
   * @param {string} status
   */
  #mark(isStale, status) {
    this.#result.ariaBusy = String(isStale);
    patch(this.#status, status);
  }
}

/** @param {unknown} error */
function explained(error) {
  if (error instanceof Offline) return { text: t("bridge_gone"), field: "" };
  if (error instanceof Mistake) return { text: error.message, field: error.field ?? "" };
  if (!(error instanceof Refusal))
    return { text: error instanceof Error ? error.message : String(error), field: "" };
  // The weapon's damage has one box, whichever method it is sent to.
  return { text: error.reason, field: error.field === "weapon.damage" ? "damage" : (error.field ?? "") };
}
