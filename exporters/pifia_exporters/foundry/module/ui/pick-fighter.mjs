/** @import { Fighter } from "../tokens.mjs" */

import { labelled, select } from "../../../client/dom.mjs";
import { fighterOf, hasTokenInView } from "../fighters.mjs";
import { t } from "../text.mjs";
import { ask, tokenChoices } from "./dialog.mjs";

/**
 * The tokens that this user may know of, and then the actors that have no token on the scene in view.
 * @param {Fighter | null} beside  Is left out.
 * @returns {[string, string][]}
 */
export function fighterChoices(beside) {
  const actors = game.actors.filter((actor) => actor !== beside && actor.visible && !hasTokenInView(actor));
  return [
    ...tokenChoices(beside instanceof Actor ? null : beside),
    ...actors.map(({ uuid, name }) => /** @type {[string, string]} */ ([uuid, t("no_token", { name })])),
  ];
}

/**
 * @param {string} question  A key of the language file.
 * @param {Fighter | null} beside
 */
export async function pickFighter(question, beside) {
  const choice = select(fighterChoices(beside));
  const body = labelled(t(question, { name: beside?.name ?? "" }), choice);
  return (await ask("Pifia", [body], ["ok", "cancel"])) === "ok" ? fighterOf(choice.value) : null;
}
