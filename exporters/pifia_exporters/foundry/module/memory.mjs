/**
 * The GM's answers that stay true, such as an attribute. They are kept on the base actor or its item, so the GM
 * answers once for all the tokens of one kind of goblin.
 *
 * @import { Question, Weapon } from "pifia/protocol"
 * @import { WeaponFacts } from "pifia/foundry"
 */

/** The protocol's facts about a weapon, and the field of `Weapon` that each one fills. */
const WEAPON_FACTS = new Map([
  ["weapon.magical", "magical"],
  ["weapon.thrown", "thrown"],
  ["weapon.type", "type"],
]);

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
 * @param {Item | null} item  Without one, a weapon's facts are not kept, since the next weapon may differ.
 * @param {string[]} attributes
 */
export async function rememberAnswer({ fact }, value, actor, item, attributes) {
  const trait = WEAPON_FACTS.get(fact);
  if (trait && item) {
    await rememberWeapon(actor, item, { [trait]: value });
  } else if (typeof value === "number" && [...attributes, "max_hp"].includes(fact)) {
    // The answer includes Pifia's own changes to this token, which are stored apart and added when it is read.
    await rememberNumber(actor, fact, value - (actor.getFlag("pifia", "changes")?.[fact] ?? 0));
  }
}
