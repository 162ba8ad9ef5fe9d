/**
 * All the open questions in one dialog, in the applier's tab only.
 *
 * @import { Question } from "pifia/protocol"
 */

import { h, labelled, numberInput, select, wholeNumber } from "../../../client/dom.mjs";
import { answerId } from "../../../client/ids.mjs";
import { answersTo } from "../../../client/questions.mjs";
import { applier } from "../applying.mjs";
import { attributeNames } from "../attributes.mjs";
import { fighterOf } from "../fighters.mjs";
import { link } from "../host.mjs";
import { rememberAnswer } from "../memory.mjs";
import { report, t } from "../text.mjs";
import { actorOf, find, snapshot } from "../tokens.mjs";
import { ask, tickBox } from "./dialog.mjs";

/** @type {Set<string>} The GM has seen these, so they don't open the dialog again by themselves. */
const seen = new Set();
let open = false;

export function askAsNeeded() {
  link.on("change", askIfNew);
  applier.addEventListener("change", askIfNew);
}

function askIfNew() {
  // A restore can open a question again, and then it is news.
  for (const id of seen) if (!link.questions.has(id)) seen.delete(id);
  // A preview comes first: declining it withdraws its questions.
  const idle = link.isApplier && !applier.offers.length && !link.waiting.length;
  if (idle && [...link.questions.keys()].some((id) => !seen.has(id))) askQuestions().catch(report);
}

export async function askQuestions() {
  if (open) return;
  open = true;
  const closing = new AbortController();
  try {
    const lines = [...link.questions.values()].map(lineFor);
    for (const { question } of lines) seen.add(question.id);
    const stillAsked = () => lines.filter(({ question }) => link.questions.has(question.id));
    link.on("change", () => stillAsked().length || closing.abort(), closing.signal);
    const pressed = await ask(
      t("questions"),
      lines.map(({ row }) => row),
      ["answer", "later"],
      closing.signal,
    );
    for (const line of pressed === "answer" ? stillAsked() : []) await send(line);
  } finally {
    closing.abort();
    open = false;
  }
  askIfNew();
}

/** @param {Question} question */
function lineFor(question) {
  const choices = answersTo(question, t);
  const options = choices.map(([, label], index) => /** @type {const} */ ([String(index), label]));
  const input = question.type === "integer" ? numberInput() : select([["", ""], ...options]);
  const skip = tickBox(t("skip"), false);
  return {
    question,
    row: h("div", { className: "question" }, labelled(question.text, input), skip.row),
    skipped: () => skip.box.checked,
    value: () =>
      question.type === "integer" ? wholeNumber(input) : (choices[wholeNumber(input) ?? -1]?.[0] ?? null),
  };
}

/** @param {ReturnType<typeof lineFor>} line */
async function send({ question, ...line }) {
  const event = { event_id: answerId(question.id), question: question.id };
  const [value, actor, weapon] = [line.value(), actorOf(question.token), find(question.context.weapon)];
  if (line.skipped()) return link.send("answer", { ...event, skip: true });
  if (value === null) return;
  await link.send("answer", { ...event, value, tokens: snapshot(fighterOf(question.token)) });
  if (actor)
    await rememberAnswer(question, value, actor, weapon instanceof Item ? weapon : null, attributeNames());
}
