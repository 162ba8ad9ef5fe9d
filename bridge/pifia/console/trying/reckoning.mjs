/**
 * A result that the bridge works out from a form, and that never looks current unless it is.
 *
 * @import { Child } from "../../client/dom.mjs"
 */

import { Refusal } from "../../client/errors.mjs";
import { h } from "../../client/dom.mjs";
import { clearFailures, Mistake, showFailure } from "../failures.mjs";
import { patch } from "../patch.mjs";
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
   * @param {Element} form  Where failures are shown.
   * @param {(isLatest: () => boolean) => Promise<Child[]>} work  Asks the bridge, and draws its reply.
   */
  constructor(form, work) {
    this.#form = form;
    this.#work = work;
    this.element.append(this.#status, this.#result);
  }

  /** Marks what is shown as out of date at once, and replaces it when the bridge has answered. */
  update() {
    this.#changes += 1;
    this.#mark(true, t("working"));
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
    patch(this.#result);
    // The weapon's damage has one box, whichever method it is sent to.
    const isOfDamage = error instanceof Refusal && error.field === "weapon.damage";
    // Out of sight it would be a toast on some other tab, and coming back here asks again anyway.
    if (this.#form.checkVisibility()) {
      showFailure(this.#form, isOfDamage ? new Mistake(error.reason, "damage") : error);
    }
    this.#mark(false, t("no_result"));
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
