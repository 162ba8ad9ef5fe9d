/** Tells the GM when the game system is of a version that the manifest doesn't name. */

import { readText } from "./data.mjs";
import { notify, t } from "./text.mjs";

export function checkSystemVersion() {
  const { id, version } = game.system;
  const stated = (/** @type {string} */ end) =>
    readText(game.modules.get("pifia").flags, `pifia.systems.${id}.${end}`);
  const [minimum, maximum, major] = [stated("minimum"), stated("maximum"), Number.parseInt(version)];
  if (game.user.isGM && minimum && maximum && (major < Number(minimum) || major > Number(maximum)))
    notify(t("other_version", { system: id, minimum, maximum, version }));
}
