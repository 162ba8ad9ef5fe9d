/**
 * Foundry's tokens, as the bridge sees them.
 *
 * @import { Token as Snapshot } from "pifia/protocol"
 */

import { describeSheet } from "./attributes.mjs";
import { health } from "./health.mjs";
import { recall } from "./memory.mjs";

/** @typedef {TokenDocument | Actor} Fighter  An actor only where it has no token. */

/**
 * An unlinked token has an actor of its own. Linked ones share theirs across scenes, so they share an id.
 * @param {Fighter} token
 */
export function idOf(token) {
  if (token instanceof Actor) return idOfActor(token);
  return token.actor ? idOfActor(token.actor) : token.uuid;
}

/** @param {Actor} actor */
export function idOfActor(actor) {
  return actor.token?.uuid ?? actor.uuid;
}

/** @param {string | null | undefined} id  A token's or an actor's UUID. */
export function actorOf(id) {
  const found = find(id);
  return found instanceof TokenDocument ? found.actor : found instanceof Actor ? found : null;
}

/** @param {string | null | undefined} id  A token's or an actor's UUID. */
export function tokenOf(id) {
  const found = find(id);
  if (!(found instanceof Actor)) return found instanceof TokenDocument ? found : null;
  const scenes = [canvas.scene, game.combat?.scene, game.scenes.active, ...game.scenes];
  const tokens = scenes.flatMap((scene) => scene?.tokens.contents ?? []);
  return found.token ?? tokens.find((token) => token.actorLink && token.actor === found) ?? null;
}

/**
 * @param {string | null | undefined} uuid
 * @returns {unknown}
 */
export function find(uuid) {
  return uuid ? foundry.utils.fromUuidSync(uuid, { strict: false }) : null;
}

/** @param {User | null} user */
export function targetsOf(user) {
  return Array.from(user?.targets ?? [], (token) => token.document);
}

/**
 * The given fighters and the creatures on the first token's scene.
 * @param {(Fighter | null | undefined)[]} involved
 */
export function snapshot(...involved) {
  const present = involved.filter((fighter) => fighter instanceof TokenDocument);
  const tokenless = involved.filter((fighter) => fighter instanceof Actor);
  /** @type {Map<string, Snapshot>} */
  const tokens = new Map(tokenless.map((actor) => [idOf(actor), describeActor(actor)]));
  for (const token of [...present, ...(present[0] ? creaturesAround(present[0]) : [])]) {
    if (!tokens.has(idOf(token)) && tokens.size < 2000) tokens.set(idOf(token), describe(token));
  }
  return [...tokens.values()];
}

/**
 * Those that a stray blow could hit: not the dead, nor a token with no HP, such as a chest or a light. If this
 * token has no HP either, the game may keep none, and then that tells nothing.
 * @param {TokenDocument} token
 */
function creaturesAround(token) {
  const hasHp = (/** @type {TokenDocument} */ each) => Boolean(each.actor && health(each.actor, each));
  const standing = (token.parent?.tokens.contents ?? []).filter(
    ({ actor }) => actor && !actor.statuses.has(CONFIG.specialStatusEffects.DEFEATED),
  );
  return hasHp(token) ? standing.filter(hasHp) : standing;
}

/**
 * @param {TokenDocument} token
 * @returns {Snapshot}
 */
function describe(token) {
  const { actor } = token;
  const centre = token.getCenterPoint();
  const cell = token.parent?.grid.size ?? 100;
  const hp = actor && health(actor, token);
  return {
    id: idOf(token),
    name: token.name,
    hp: hp?.value,
    temp_hp: hp && Math.max(0, hp.value - hp.own),
    max_hp: hp?.max ?? (actor && recall(actor).max_hp),
    side: sideOf(token),
    x: centre.x / cell,
    y: centre.y / cell,
    elevation: token.elevation / (token.parent?.grid.distance || 1),
    size: Math.max(token.width, token.height),
    ...(actor && describeSheet(actor)),
  };
}

/**
 * An actor with no token has no place, and no side unless a player owns it.
 * @param {Actor} actor
 * @returns {Snapshot}
 */
function describeActor(actor) {
  const hp = health(actor, null);
  return {
    id: idOf(actor),
    name: actor.name,
    hp: hp?.value,
    temp_hp: hp && Math.max(0, hp.value - hp.own),
    max_hp: hp?.max ?? recall(actor).max_hp,
    side: actor.hasPlayerOwner ? "friendly" : null,
    ...describeSheet(actor),
  };
}

/** @param {TokenDocument} token */
function sideOf(token) {
  // Some systems leave every new token hostile, the players' too.
  if (token.actor?.hasPlayerOwner) return "friendly";
  const { FRIENDLY, NEUTRAL, HOSTILE } = CONST.TOKEN_DISPOSITIONS;
  return { [FRIENDLY]: "friendly", [NEUTRAL]: "neutral", [HOSTILE]: "hostile" }[Number(token.disposition)];
}

/**
 * For an event's context: its card must not give away a token that was hidden when it happened.
 * @param {(Fighter | null | undefined)[]} tokens
 */
export function anyHidden(tokens) {
  return tokens.some((token) => token instanceof TokenDocument && token.hidden) ? "yes" : null;
}
