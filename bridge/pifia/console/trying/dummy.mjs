/**
 * Trying a row, a table or a condition on dummies. The bridge plays it, and keeps nothing.
 *
 * @import { Methods, Question } from "pifia/protocol"
 * @import { Subject } from "./subject.mjs"
 */

import { button, h } from "../../client/dom.mjs";
import { link } from "../bridge.mjs";
import { report } from "../failures.mjs";
import { patch } from "../patch.mjs";
import { modal } from "../shell.mjs";
import { t } from "../words.mjs";
import { duel, DuelForm } from "./duel-form.mjs";
import { Reckoning } from "./reckoning.mjs";
import { onTheWire } from "./subject.mjs";
import { dummyList, questionForm, story } from "./trial.mjs";

/** @typedef {NonNullable<Methods["try_out"]["params"]["moves"]>[number]} Move */

const MOST_ROUNDS = 30;

/**
 * @param {() => Subject | Promise<Subject>} subject  A form may first have to catch up with what was typed.
 * @param {string} [name]  Of the row or the condition. Without one, the button is for a whole table.
 */
export function tryButton(subject, name) {
  const open = async () => {
    try {
      const tried = await subject();
      // The GM may have pressed again while it was catching up.
      if (!document.querySelector("dialog.trial[open]")) tryOnDummy(tried);
    } catch (error) {
      report(error);
    }
  };
  if (!name) return button(t("try_table"), open);
  return button(t("try"), open, { ariaLabel: `${t("try_on_dummy")}: ${name}`, title: t("try_on_dummy") });
}

/** @param {Subject} subject */
function tryOnDummy(subject) {
  new TrialDialog(onTheWire(subject)).open();
}

class TrialDialog {
  #subject;
  /** A changed dummy keeps the seed, so that the GM sees what the change does to the same dice. */
  #seed = newSeed();
  /** @type {Move[]} */
  #moves = [];
  /** @type {Map<string, string>} */
  #answers = new Map();
  /** @type {Methods["needs"]["result"] | undefined} */
  #needs;
  /** @type {DuelForm} */
  #form = new DuelForm(() => this.#restart());
  /** @type {Reckoning} */
  #reckoning = new Reckoning(this.#form.element, (isLatest) => this.#play(isLatest));
  #buttons = h("div", { className: "row moves" });
  #again = button(t("roll_again"), () => this.#restart(newSeed()), { className: "primary repeats" });
  #close = button(t("close"), () => this.#close.closest("dialog")?.close());
  /** The trial on the page is the one that `#seed` and `#moves` make, so it can go on. */
  #isCurrent = false;

  /** @param {ReturnType<typeof onTheWire>} subject */
  constructor(subject) {
    this.#subject = subject;
  }

  open() {
    const hint = h(
      "p",
      { className: "hint" },
      t(this.#subject.named.draft.length ? "dummy_draft_hint" : "try_hint"),
    );
    this.#drawButtons();
    const dialog = modal(t("try_on_dummy"), hint, this.#form.element, this.#reckoning.element, this.#buttons);
    dialog.classList.add("trial");
    dialog.addEventListener("close", () => duel.dispatchEvent(new Event("change")));
    this.#again.focus();
    void this.#restart();
  }

  #restart(seed = this.#seed) {
    [this.#seed, this.#moves] = [seed, []];
    return this.#update();
  }

  /**
   * @param {Question} question
   * @param {Move["value"]} value
   * @param {string} label
   */
  async #answer({ id, text }, value, label) {
    if (!this.#isCurrent) return;
    this.#answers.set(id, `${text} → ${label}`);
    await this.#make({ do: "answer", question: id, value });
  }

  /** @param {Move} move */
  async #make(move) {
    if (!this.#isCurrent) return;
    this.#moves.push(move);
    await this.#update();
    const [question, last] = [".question", ".story-so-far > :last-child"].map((selector) =>
      this.#reckoning.element.querySelector(selector),
    );
    (question ?? last)?.scrollIntoView({ block: "nearest" });
    // An answer takes its own buttons away.
    const hasFocus =
      document.activeElement?.closest("dialog") && !document.activeElement.matches(":disabled");
    if (!hasFocus) (question instanceof HTMLElement ? question : this.#again).focus();
  }

  #update() {
    this.#isCurrent = false;
    return this.#reckoning.update();
  }

  /** @param {() => boolean} isLatest */
  async #play(isLatest) {
    const { named, key } = this.#subject;
    try {
      this.#needs ??= await link.call("needs", named);
      this.#form.show(this.#needs, named.condition ? "condition" : "table");
      const asked = { ...named, key, ...this.#form.read(), seed: this.#seed, moves: this.#moves };
      const trial = await link.call("try_out", asked);
      if (!isLatest()) return [];
      this.#isCurrent = true;
      this.#drawButtons(trial);
      return [
        story(trial, this.#answers),
        ...trial.questions.map((question) =>
          questionForm(question, (value, label) => this.#answer(question, value, label)),
        ),
        dummyList(trial),
        this.#needs.bystanders.length > 0 && h("p", { className: "hint" }, t("bystanders_hint")),
      ];
    } catch (error) {
      this.#drawButtons();
      throw error;
    }
  }

  /** @param {Methods["try_out"]["result"]} [trial] */
  #drawButtons(trial) {
    const rounds = this.#moves.filter((move) => move.do !== "answer").length;
    const disabled = !trial || trial.questions.length > 0 || rounds >= MOST_ROUNDS;
    patch(
      this.#buttons,
      this.#again,
      button(t("next_round"), () => this.#make({ do: "round" }), { disabled }),
      trial?.can_wait && button(t("dummy_wait"), () => this.#make({ do: "wait" }), { disabled }),
      this.#close,
    );
  }
}

function newSeed() {
  return Math.floor(Math.random() * 2 ** 32);
}
