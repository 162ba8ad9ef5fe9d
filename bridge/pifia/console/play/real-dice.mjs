/** The totals that the GM has rolled by hand. They count for one move, whether or not it uses them. */

import { h } from "../../client/dom.mjs";
import { known } from "../bridge.mjs";
import { keyed, patch } from "../patch.mjs";
import { t } from "../words.mjs";
import { numberField, numberIn } from "./fields.mjs";

export class RealDice {
  #fields = h("div", { className: "row" });
  #summary = h("summary", {}, t("real_dice"));
  element = h("details", {}, this.#summary, h("p", { className: "hint" }, t("real_dice_hint")), this.#fields);

  constructor() {
    // Folded away, a total would wait where nobody can see it.
    this.element.ontoggle = () => this.element.open || this.clear();
  }

  draw() {
    const rolls = Object.entries(known.pack.rolls);
    patch(
      this.#fields,
      rolls.map(([name, label]) => keyed(name, numberField(label, `rolls.${name}`))),
    );
  }

  clear() {
    for (const input of this.#inputs) input.value = "";
  }

  /** Empties the boxes, and returns what they held. */
  take() {
    const totals = this.#inputs.map(({ name }) => [
      name.slice("rolls.".length),
      numberIn(this.#fields, name),
    ]);
    this.clear();
    return /** @type {Record<string, number | null>} */ (Object.fromEntries(totals));
  }

  /**
   * Makes a move with the totals. If it is refused they come back, for the GM to mend.
   * @template T
   * @param {(rolls: Record<string, number | null>) => Promise<T>} move
   */
  async spend(move) {
    const typed = this.#inputs.map((input) => ({ input, value: input.value }));
    const rolls = this.take();
    try {
      return await move(rolls);
    } catch (error) {
      for (const { input, value } of typed) input.value ||= value;
      throw error;
    }
  }

  get #inputs() {
    return [...this.#fields.querySelectorAll("input")];
  }
}
