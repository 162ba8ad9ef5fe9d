/** Whoever attacks or is hit: a token, or an actor in a game that is played without one. */

import { iconsOf } from "./icons.mjs";
import { actorOf, tokenOf } from "./tokens.mjs";

/** @import { Fighter } from "./tokens.mjs" */

/**
 * @param {string | null | undefined} id  A token's or an actor's UUID.
 * @returns {Fighter | null}
 */
export function fighterOf(id) {
  return tokenOf(id) ?? actorOf(id);
}

/** @param {Fighter} fighter */
export function sheetOf(fighter) {
  return fighter instanceof Actor ? fighter : fighter.actor;
}

/**
 * The fighter that one of the world's actors stands for. The sheet that a scene's unlinked tokens are copies of
 * stands for none of them, and must not be hurt in their place.
 * @param {Actor | null | undefined} actor
 */
export function fighterFor(actor) {
  return actor ? (tokenOf(actor.uuid) ?? (hasTokenInView(actor) ? null : actor)) : null;
}

/** @param {Actor} actor */
export function hasTokenInView(actor) {
  return Boolean(canvas.scene?.tokens.some((token) => token.actorId === actor.id));
}

/** The actors with a condition who have no token, or whose token doesn't matter because no map is in play. */
export function bearersOffTheMap() {
  const hasMap = Boolean(canvas.scene?.tokens.contents.length);
  return game.actors.filter((actor) => iconsOf(actor).length > 0 && !(hasMap && tokenOf(actor.uuid)));
}

/** @param {ChatMessage} message */
export function speakerOf(message) {
  const { scene, token, actor } = message.speaker;
  return game.scenes.get(scene ?? "")?.tokens.get(token ?? "") ?? fighterFor(game.actors.get(actor ?? ""));
}
