/**
 * One world as it happens: its latest resolutions, its open questions and each token's conditions.
 *
 * @import { Methods, Question, Resolution } from "pifia/protocol"
 * @import { Link } from "../client/link.mjs"
 */

import { answerId, undoId } from "../client/ids.mjs";
import { freshId } from "../client/random.mjs";
import { diceList } from "../client/dice.mjs";
import { button, h, numberInput, wholeNumber } from "../client/dom.mjs";
import { answersTo } from "../client/questions.mjs";
import { eventOf } from "../client/receipts.mjs";
import { known } from "./bridge.mjs";
import { oneAtATime, form, panel, redraw, submit } from "./shell.mjs";
import { t } from "./words.mjs";

const SHOWN = 60;

/** Fires `change` when `scene` is refreshed. */
export class Feed extends EventTarget {
  /** @type {Methods["scene"]["result"]} */
  scene = { seq: 0, turn: null, turns: [], active: [], bearers: [] };
  element;

  #link;
  #answerWith;
  #questions = h("div", { className: "questions", ariaLive: "polite" });
  #cards = h("ol", { className: "cards", tabIndex: 0, ariaLabel: t("feed") });
  #forScreenReader = h("p", { className: "unseen", ariaLive: "polite" });
  /** @type {Map<string, HTMLElement>} Kept, so that a redraw never wipes a half-typed answer. */
  #forms = new Map();

  /**
   * @param {Link} link
   * @param {() => Partial<Methods["answer"]["params"]>} [answerWith]  What else an answer carries.
   */
  constructor(link, answerWith = () => ({})) {
    super();
    this.#link = link;
    this.#answerWith = answerWith;
    this.element = panel("feed", t("feed"), this.#questions, this.#cards, this.#forScreenReader);
    const refresh = oneAtATime(() => this.#refresh());
    link.on("pack", refresh);
    link.on("resolution", ({ title, effects }) => {
      this.#forScreenReader.textContent = [title, ...effects.map((effect) => effect.text)].join(" ");
      return refresh();
    });
    link.on("change", () => this.#drawQuestions());
  }

  /** @param {string} token */
  conditionChips(token) {
    const conditions = this.scene.bearers.find((bearer) => bearer.token === token)?.conditions ?? [];
    const chips = conditions.map(({ text, condition, instance, healable, value }) => {
      const end = (/** @type {"end" | "heal" | "lower"} */ how, /** @type {string} */ sign) => {
        const params = {
          action: "clear",
          token,
          condition,
          instance,
          heal: how === "heal",
          value: how === "lower" ? 1 : null,
        };
        const label = `${t(how)}: ${text}`;
        return button(sign, () => this.#link.send("act", { event_id: freshId(), ...params }), {
          ariaLabel: label,
          title: label,
        });
      };
      const title = known.pack.conditions[condition]?.rules ?? "";
      return h(
        "li",
        { title },
        text,
        (value ?? 0) > 1 && end("lower", "−"),
        healable && end("heal", "✚"),
        end("end", "×"),
      );
    });
    return chips.length > 0 && h("ul", { className: "chips" }, chips);
  }

  async #refresh() {
    const scene = await this.#link.call("scene", {});
    const { resolutions } = await this.#link.call("history", { after: Math.max(0, scene.seq - SHOWN) });
    const undone = new Set(resolutions.map(({ undoes }) => undoes));
    this.scene = scene;
    const cards = resolutions.reverse().map((r) => this.#card(r, undone.has(eventOf(r))));
    redraw(this.#cards, cards.length ? cards : h("li", { className: "empty" }, t("nothing_yet")));
    this.#cards.scrollTop = 0;
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @param {Resolution} resolution
   * @param {boolean} undone
   */
  #card(resolution, undone) {
    const { id, method, table, visibility, notes } = resolution;
    const told = new Set(notes.flatMap((note) => note.split("\n")));
    const story = resolution.text
      .split("\n")
      .filter((line) => !told.has(line))
      .join("\n");
    const root = eventOf(resolution);
    const isTurn = method === "turn" || method === "end_scene";
    const undoable = !undone && method !== "undo" && (!isTurn || id === this.scene.turn);
    const undo = () => this.#link.send("undo", { event_id: undoId(root), resolution: root });
    const kind = table ? (known.pack.tables[table]?.who === "target" ? "critical" : "fumble") : "minor";
    const marks = [undone && t("undone"), visibility !== "public" && t("hidden")].map(
      (m) => m && h("small", {}, m),
    );
    const effects = resolution.effects.map((effect) => {
      const totals = effect.kind === "hp" && effect.before !== null && `${effect.before} → ${effect.after}`;
      return h("li", {}, effect.text, totals && h("small", {}, totals));
    });
    return h(
      "li",
      { className: `card ${kind} ${undone ? "undone" : ""}` },
      h(
        "div",
        { className: "head" },
        h("h3", {}, resolution.title),
        marks,
        undoable && button(t("undo"), undo, { id: `undo-${resolution.seq}`, className: "quiet" }),
      ),
      story && h("p", { className: "story" }, story),
      notes.map((note) => h("p", { className: "note" }, note)),
      diceList(resolution.rolls, known.pack.rolls),
      effects.length > 0 && h("ul", { className: "effects" }, effects),
      resolution.warnings.map((warning) => h("p", { className: "notice" }, warning)),
    );
  }

  #drawQuestions() {
    const open = [...this.#link.questions.values()];
    if (open.length === this.#forms.size && open.every(({ id }) => this.#forms.has(id))) return;
    this.#forms = new Map(open.map((q) => [q.id, this.#forms.get(q.id) ?? this.#questionForm(q)]));
    redraw(this.#questions, [...this.#forms.values()]);
  }

  /** @param {Question} question */
  #questionForm(question) {
    const send = (/** @type {string | number | boolean | null} */ value) =>
      this.#link.send("answer", {
        ...this.#answerWith(),
        event_id: answerId(question.id),
        question: question.id,
        value,
        skip: value === null,
      });
    const input = Object.assign(numberInput(), {
      id: `answer-${question.id}`,
      ariaLabel: question.text,
      required: true,
    });
    const controls =
      question.type === "integer"
        ? [input, submit(t("answer"))]
        : answersTo(question, t).map(([value, label]) =>
            button(label, () => send(value), { className: "primary" }),
          );
    const row = h(
      "div",
      { className: "row" },
      controls,
      button(t("skip"), () => send(null)),
    );
    return form("question", () => send(wholeNumber(input)), h("p", {}, question.text), row);
  }
}
