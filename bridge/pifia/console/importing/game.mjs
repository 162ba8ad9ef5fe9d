/** Asking which game an import is for. */

import { h, labelled, select } from "../../client/dom.mjs";
import { known } from "../bridge.mjs";
import { t } from "../words.mjs";
import { notice, valueIn } from "./preview.mjs";

/**
 * @param {string} game  Empty for the one in play.
 * @param {(game: string) => void} choose
 */
export function gameQuestion(game, choose) {
  const { pack = null, packs = {} } = known.configuration ?? {};
  if (pack === null)
    return [h("p", { className: "hint" }, t("import_game_fixed", { game: known.pack.name }))];
  const list = select(Object.entries({ [pack]: known.pack.name, ...packs }), game || pack);
  list.onchange = (event) => choose(valueIn(event) === pack ? "" : valueIn(event));
  return [
    labelled(t("import_game"), list),
    game && game !== pack
      ? notice(t("import_switches", { game: packs[game] ?? game, now: packs[pack] ?? known.pack.name }))
      : h("p", { className: "hint" }, t("import_game_hint")),
  ];
}
