/**
 * Marking a plain roll as an example of an attack.
 *
 * @import { Example } from "pifia/foundry"
 */

import { fill, h, labelled } from "../../../client/dom.mjs";
import { setting } from "../settings.mjs";
import { hasWords, labelOf, openingOf, wordsOf } from "../systems/labels.mjs";
import { diceOf, exampleFor } from "../systems/plain.mjs";
import { notify, t } from "../text.mjs";
import { ask } from "./dialog.mjs";

/**
 * @param {ChatMessage} message
 * @param {"melee" | "ranged" | null} attack  Null forgets the example.
 */
export async function markExample(message, attack) {
  const [dice, label] = [diceOf(message), labelOf(message)];
  if (!dice || !label) return notify(t(dice ? "example_needs_label" : "example_needs_dice"));
  if (!attack) return replaceExample(message, null);
  // A roll with no flavor has only a sheet's own text, which may change with the result.
  const partial = !message.flavor;
  const words = partial ? await askForWords(message, openingOf(message)) : label;
  if (words) await replaceExample(message, { formula: dice.formula, label: words, attack, partial });
}

/**
 * Lets an example match by some of its words, for a label that turns out to change.
 * @param {ChatMessage} message
 */
export async function chooseWords(message) {
  const example = exampleFor(message);
  const label = example && (await askForWords(message, example.label));
  if (label) await replaceExample(message, { ...example, label, partial: true });
}

/**
 * @param {ChatMessage} message
 * @param {string} suggestion
 */
async function askForWords(message, suggestion) {
  const input = h("input", { type: "text", value: suggestion });
  const problem = h("p", { className: "notice", role: "alert" });
  const body = [h("p", {}, t("example_words_hint")), labelled(t("example_words"), input), problem];
  while ((await ask("Pifia", body, ["ok", "cancel"])) === "ok") {
    const label = wordsOf(input.value).join(" ");
    if (label && hasWords(message, label)) return label;
    fill(problem, t("example_words_missing"));
  }
  return null;
}

/**
 * @param {ChatMessage} message
 * @param {Example | null} example  Takes the place of the one that the message is like.
 */
async function replaceExample(message, example) {
  const old = exampleFor(message);
  const others = setting("examples").filter((e) => e.formula !== old?.formula || e.label !== old?.label);
  await game.settings.set("pifia", "examples", example ? [...others, example] : others);
  const blanks = { formula: diceOf(message)?.asRolled ?? "", label: (example ?? old)?.label ?? "" };
  notify(t(example ? `example_${example.attack}` : "example_forgotten", blanks), "info");
}
