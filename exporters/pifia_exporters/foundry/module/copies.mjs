/** A copy of a token or an actor takes the original's icons along, but not the conditions that they stand for. */

import { unreviewed } from "./applying.mjs";
import { link } from "./host.mjs";
import { drawIcons, iconsOf } from "./icons.mjs";
import { report } from "./text.mjs";
import { idOfActor } from "./tokens.mjs";

export function followCopies() {
  Hooks.on("createToken", (token) => redraw([token.actor]));
  Hooks.on("createActor", (actor) => redraw([actor]));
  // A token that stops being linked starts from a copy of its actor.
  Hooks.on("updateToken", (token, changes) => {
    if ("actorLink" in changes) redraw([token.actor]);
  });
  // For a copy of a whole scene, and for tokens that were pasted while the link was down.
  Hooks.on("canvasReady", () => redraw(canvas.scene?.tokens.map((token) => token.actor) ?? []));
}

/** @param {(Actor | null)[]} actors */
function redraw(actors) {
  if (!link.isApplier) return;
  const drawn = actors.flatMap((actor) =>
    actor && !actor.pack && iconsOf(actor).length ? [idOfActor(actor)] : [],
  );
  drawIcons(new Set(drawn), unreviewed).catch(report);
}
