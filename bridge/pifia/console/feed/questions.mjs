/**
 * A world's open questions, and the offer to drop those that a scene has left behind.
 *
 * @import { Methods, Question } from "pifia/protocol"
 * @import { Link } from "../../client/link.mjs"
 */

import { button, h, numberInput, wholeNumber } from "../../client/dom.mjs";
import { answerId } from "../../client/ids.mjs";
import { answersTo } from "../../client/questions.mjs";
import { attempt, Mistake } from "../failures.mjs";
import { once, patch } from "../patch.mjs";
import { form, submit } from "../shell.mjs";
import { t } from "../words.mjs";
import { whoOnWhom } from "./cards.mjs";

/** @typedef {() => Partial<Methods["answer"]["params"]>} AnswerWith  What else an answer carries. */

export class Questions {
  element = h("div", { className: "questions", ariaLive: "polite" });

  #link;
  #answerWith;
  /** @type {{ scene: string, questions: string[] } | null} Those that were open when a scene ended. */
  #leftBehind = null;

  /**
   * @param {Link} link
   * @param {AnswerWith} answerWith
   */
  constructor(link, answerWith) {
    this.#link = link;
    this.#answerWith = answerWith;
    link.on("change", () => this.#draw());
    link.on("resolution", ({ id, method, undoes, replayed }) => {
      if (method === "end_scene" && !replayed) {
        this.#leftBehind = { scene: id, questions: [...link.questions.keys()] };
      } else if (undoes === this.#leftBehind?.scene) this.#leftBehind = null;
    });
  }

  #draw() {
    const open = this.#link.questions;
    const left = this.#leftBehind?.questions.filter((id) => open.has(id)) ?? [];
    const hadFocus = this.element.contains(document.activeElement);
    patch(
      this.element,
      left.length > 0 && once(`left ${left.join()}`, this.#offerToDrop(left)),
      [...open.values()].map((question) => once(question.id, this.#form(question))),
    );
    // The focus goes near the next question but not to its answers, where a second Enter would give one.
    const near = this.element.firstElementChild ?? this.element.nextElementSibling;
    if (hadFocus && document.activeElement === document.body && near instanceof HTMLElement) {
      near.focus({ preventScroll: true });
    }
  }

  /**
   * @param {string} question
   * @param {string | number | boolean | null} value  Null skips it.
   */
  #answer(question, value) {
    const answer = { event_id: answerId(question), question, value, skip: value === null };
    return this.#link.call("answer", { ...this.#answerWith(), ...answer });
  }

  /** @param {Question} question */
  #form(question) {
    const input = Object.assign(numberInput(), { name: "value", ariaLabel: question.text });
    const answerTyped = () => {
      if (wholeNumber(input) === null) throw new Mistake(t("answer_whole"), "value");
      return this.#answer(question.id, wholeNumber(input));
    };
    const give = (/** @type {string | boolean | null} */ value) =>
      attempt(element, () => this.#answer(question.id, value));
    const controls =
      question.type === "integer"
        ? [input, submit(t("answer"))]
        : answersTo(question, t).map(([value, label]) =>
            button(label, () => give(value), { className: "primary" }),
          );
    /** @type {HTMLFormElement} */
    const element = form(
      "question",
      answerTyped,
      h("small", {}, [whoOnWhom(question), question.title].filter(Boolean).join(" · ")),
      h("p", {}, question.text),
      h(
        "div",
        { className: "row" },
        controls,
        button(t("skip"), () => give(null)),
      ),
    );
    return Object.assign(element, { noValidate: true, tabIndex: -1 });
  }

  /** @param {string[]} questions */
  #offerToDrop(questions) {
    const keep = () => {
      this.#leftBehind = null;
      this.#draw();
    };
    const element = form(
      "left-behind",
      () => this.#drop(questions),
      h("p", {}, t("left_behind", { count: questions.length })),
      h("div", { className: "row" }, submit(t("drop_questions")), button(t("keep_questions"), keep)),
    );
    return Object.assign(element, { tabIndex: -1 });
  }

  /**
   * Skips them, along with any that skipping them raises.
   * @param {string[]} questions
   */
  async #drop(questions) {
    for (const id of questions) {
      if (!this.#link.questions.has(id)) continue;
      const skipped = await this.#answer(id, null);
      await this.#drop(skipped.questions.map((question) => question.id));
    }
  }
}
