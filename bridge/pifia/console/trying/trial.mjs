/**
 * What happened to the dummies.
 *
 * @import { Methods, Question, Resolution } from "pifia/protocol"
 */

import { diceList } from "../../client/dice.mjs";
import { button, h, numberInput } from "../../client/dom.mjs";
import { answersTo } from "../../client/questions.mjs";
import { keyed } from "../patch.mjs";
import { checkedForm, neededNumberIn, textIn } from "../play/fields.mjs";
import { submit } from "../shell.mjs";
import { t } from "../words.mjs";

/** @typedef {Methods["try_out"]["result"]} Trial */

/**
 * @param {Trial} trial
 * @param {Map<string, string>} answers  Each question with the GM's answer, by its id.
 */
export function story({ resolutions, rolls }, answers) {
  const cards = resolutions.map((resolution) => {
    const earlier = resolutions.filter(
      ({ id, parent, seq }) =>
        seq < resolution.seq && resolution.parent && [id, parent].includes(resolution.parent),
    );
    const title = answers.get(resolution.answered ?? "") ?? resolution.title;
    return keyed(resolution.id, card({ ...resolution, title }, earlier, rolls));
  });
  return h("ol", { className: "story-so-far", ariaLive: "polite" }, cards);
}

/**
 * @param {Resolution} resolution
 * @param {Resolution[]} earlier  The parts of the same event, whose lines an answer repeats.
 * @param {Trial["rolls"]} rollNames
 */
function card({ method, quiet, title, text, notes, rolls, effects, warnings }, earlier, rollNames) {
  if (quiet) return h("li", { className: "hint" }, text);
  const said = new Set([...notes, ...earlier.map((part) => part.text)].flatMap((lines) => lines.split("\n")));
  const lines = effects.map((effect) => {
    const hasTotals = effect.kind === "hp" && effect.before !== null;
    return h("li", {}, effect.text, hasTotals && h("small", {}, `${effect.before} → ${effect.after}`));
  });
  const told = text.split("\n").filter((line) => !said.has(line));
  return h(
    "li",
    { className: `card ${method === "roll" ? "critical" : "minor"}` },
    h("h3", {}, title),
    h("p", { className: "story" }, told.join("\n")),
    notes.map((note) => h("p", { className: "note" }, note)),
    diceList(rolls, rollNames),
    lines.length > 0 && h("ul", { className: "effects" }, lines),
    warnings.map((warning) => h("p", { className: "notice" }, warning)),
  );
}

/**
 * @param {Question} question
 * @param {(value: string | number | boolean | null, label: string) => unknown} give  Null skips it.
 */
export function questionForm(question, give) {
  const input = Object.assign(numberInput(), { name: "answer", ariaLabel: question.text });
  const controls =
    question.type === "integer"
      ? [input, submit(t("answer"))]
      : answersTo(question, t).map(([value, label]) =>
          button(label, () => give(value, label), { className: "primary" }),
        );
  const element = checkedForm(
    "question",
    (form) => give(neededNumberIn(form, "answer"), textIn(form, "answer")),
    h("small", {}, t("would_ask")),
    h("p", {}, question.text),
    h(
      "div",
      { className: "row" },
      controls,
      button(t("skip"), () => give(null, t("skip"))),
    ),
  );
  return keyed(`${question.id} ${question.text}`, Object.assign(element, { tabIndex: -1 }));
}

/** @param {Trial} trial */
export function dummyList({ dummies }) {
  const items = dummies.map(({ id, name, hp, hp_at_first, dead, state, lost }) => {
    const points = `${t("hp")} ${hp === hp_at_first ? hp : `${hp_at_first} → ${hp}`}`;
    const chips = [...state.conditions.map(({ text }) => text), ...lost].map((text) => h("li", {}, text));
    const heading = h("p", {}, h("b", {}, name), " ", h("span", {}, points, dead && ` · ${t("dead")}`));
    return keyed(
      id,
      h("li", { className: id }, heading, chips.length > 0 && h("ul", { className: "chips" }, chips)),
    );
  });
  return h("ul", { className: "dummies", ariaLabel: t("dummies_now") }, items);
}
