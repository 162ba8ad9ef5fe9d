/**
 * The console's links to the bridge, or to the engine that stands in for it.
 *
 * @import { Methods } from "pifia/protocol"
 */

import { Link } from "../client/link.mjs";
import { jsonStore } from "../client/storage.mjs";
import { NO_PACK } from "../client/summary.mjs";
import { report } from "./failures.mjs";
import { host } from "./host.mjs";
import { browserLang, lang, t } from "./words.mjs";

/** The world of the first physical table. Those of later campaigns have names that start with it. */
export const TABLE_WORLD = "pifia-table";

export const secret = jsonStore(localStorage, "pifia.secret", "");

/**
 * @param {string} world
 * @param {boolean} applies
 */
export function linkTo(world, applies) {
  const link = new Link({
    socket: () => host.socket(),
    hello: () => ({ secret: secret.load(), world, lang, applies, name: t("console") }),
    // What release 0.1 queued for the physical table is for the Play tab to hand over, with its roster.
    queue: jsonStore(
      world === TABLE_WORLD ? sessionStorage : localStorage,
      `${host.queues}.${world}`,
      /** @type {Link["waiting"]} */ ([]),
    ),
    say: t,
  });
  link.on("refused", ({ error }) => report(error));
  return link;
}

/** For everything but play. Play has a link of its own, so that a long computation never delays a roll. */
export const link = linkTo(TABLE_WORLD, false);

/**
 * The pack and the settings, as the bridge last gave them. `known` fires `change` when it is refreshed, and
 * `quit` when this page has stopped the bridge.
 */
export const known = Object.assign(new EventTarget(), {
  pack: NO_PACK,
  /** @type {Methods["configure"]["result"] | undefined} */
  configuration: undefined,
});

export async function refresh() {
  const [pack, saved] = await Promise.all([link.call("pack", {}), link.call("configure", {})]);
  const isFirstRun = !saved.lang_chosen && !saved.set_up;
  // If the choice can't be saved, as on a full disk, the console must still open.
  const chosen = isFirstRun && (await link.call("configure", { lang: browserLang }).catch(() => null));
  [known.pack, known.configuration] = [pack, chosen || saved];
  known.dispatchEvent(new Event("change"));
}
