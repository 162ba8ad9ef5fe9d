/** Where the rules run: in the companion on the GM's computer or, for the standalone module, in this browser. */

import { Engine } from "../../client/engine.mjs";
import { Link } from "../../client/link.mjs";
import { read } from "./data.mjs";
import { setting } from "./settings.mjs";
import { t } from "./text.mjs";

/** @type {Engine | undefined} */
let own;

export function isStandalone() {
  return read(game.modules.get("pifia"), "flags.pifia.standalone") === true;
}

/** @returns {"es" | "en"} */
export function language() {
  return game.i18n.lang.startsWith("es") ? "es" : "en";
}

/** The standalone module's. It loads nothing until it is started. */
export function engine() {
  // The address is taken from this file's, which has the server's route prefix.
  const url = new URL("../../engine/", import.meta.url);
  own ??= new Engine({ url, store: `foundry ${game.world.id}`, lang: language() });
  return own;
}

/** @param {number} port */
export function companionAt(port) {
  return new WebSocket(`ws://127.0.0.1:${port}`);
}

export function openSocket() {
  return isStandalone() ? engine().socket() : companionAt(setting("port"));
}

/** @returns {{ secret: string, world: string, lang: "es" | "en", name: string }} */
export function greeting() {
  return {
    secret: setting("secret"),
    world: game.world.id,
    lang: language(),
    name: [...`Foundry (${game.user.name})`].slice(0, 200).join(""),
  };
}

/** A link for one errand. It is offered nothing, and sends nothing of what is queued. */
export function errandLink(socket = openSocket, secret = setting("secret")) {
  return new Link({
    socket,
    hello: () => ({ ...greeting(), secret }),
    queue: { load: () => [], save: () => {} },
    say: t,
  });
}
