/**
 * Answers that stay true, kept on the base actor or its item so that one goblin answers for all.
 *
 * @import { Question, Weapon } from "pifia/protocol"
 * @import { WeaponFacts } from "pifia/foundry"
 */

/** @param {Actor} actor */
export function baseOf(actor) {
  return actor.token?.baseActor ?? actor;
}

/** @param {Actor} actor */
export function recall(actor) {
  return baseOf(actor).getFlag("pifia", "facts") ?? {};
}

/**
 * @param {Actor} actor
 * @param {string} name
 * @param {number | null} value
 */
export async function rememberNumber(actor, name, value) {
  await baseOf(actor).setFlag("pifia", "facts", { [name]: value });
}

/** @param {Item} item */
function baseItem(item) {
  return (item.actor && baseOf(item.actor).items.get(item.id ?? "")) ?? item;
}

/**
 * The item that the GM has put in its hand, for rolls that name none.
 * @param {Actor | null} actor
 */
export function heldBy(actor) {
  return actor?.items.get(actor.getFlag("pifia", "held") ?? "") ?? null;
}

/**
 * @param {Actor | null} actor
 * @param {Item | null} item
 * @returns {Weapon}
 */
export function recallWeapon(actor, item) {
  const facts = item
    ? baseItem(item).getFlag("pifia", "weapon")
    : actor && baseOf(actor).getFlag("pifia", "weapon");
  return { name: item?.name, ...facts, damage: facts?.damage || null };
}

/**
 * @param {Actor} actor
 * @param {Item | null} item
 * @param {WeaponFacts} facts
 */
export async function rememberWeapon(actor, item, facts) {
  if (item) await baseItem(item).setFlag("pifia", "weapon", facts);
  else await baseOf(actor).setFlag("pifia", "weapon", facts);
}

/**
 * @param {Question} question
 * @param {string | number | boolean} value
 * @param {Actor} actor
 * @param {Item | null} item  With none, nothing says that next time it is the same weapon.
 * @param {string[]} attributes
 */
export async function rememberAnswer({ fact }, value, actor, item, attributes) {
  if (typeof value === "boolean" && fact.startsWith("weapon.") && item) {
    await rememberWeapon(actor, item, { [fact.slice("weapon.".length)]: value });
  } else if (typeof value === "number" && [...attributes, "max_hp"].includes(fact)) {
    await rememberNumber(actor, fact, value - (actor.getFlag("pifia", "changes")?.[fact] ?? 0));
  }
}
