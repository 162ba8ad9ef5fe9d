/**
 * A weapon as the bridge takes it, from what a GM types or what a sheet rolls. The Mod includes this file, so
 * it must import nothing.
 *
 * @import { DamageRoll, Hit } from "pifia/roll20"
 */

/** A word that stands alone, and so is no part of a formula. */
const WORD = /(?<=^|\s)\p{L}[\p{L}_-]+(?=\s|$)/gu;
const IN_BRACKETS = /\[([^\]]*)]/g;
const PLAIN_DICE = /^(\d*d\d+|\d+)([+-](\d*d\d+|\d+))*$/;

/**
 * The pack's id for a type of damage, which may be given by its name in the GM's language.
 * @param {string} word
 * @param {Record<string, string>} types  The pack's, with their names.
 */
function findType(word, types) {
  const wanted = word.trim().toLowerCase();
  return Object.keys(types).find((id) => id === wanted || types[id]?.toLowerCase() === wanted);
}

/**
 * Reads text such as `1d8+3 slashing silver` or `1d8[slashing]+1d6[fire] spell`. A word that is not a type of
 * damage is a tag.
 * @param {string} text
 * @param {Record<string, string>} [types]
 */
export function fromText(text, types = {}) {
  const words = text.replace(IN_BRACKETS, "[]").match(WORD) ?? [];
  const damage = text
    .replace(IN_BRACKETS, (_, name) => `[${findType(name, types) ?? name.replace(/\s/g, "")}]`)
    .replace(WORD, "")
    .replace(/\s/g, "");
  return {
    damage: damage || null,
    type: words.map((word) => findType(word, types)).find(Boolean) ?? null,
    tags: words.filter((word) => !findType(word, types)),
  };
}

/**
 * The formula and the totals of the damage that a sheet has rolled, so that the bridge doesn't roll it again.
 * A type that the pack doesn't know is left out, and the bridge asks for it if it matters.
 * @param {DamageRoll[]} parts  The weapon's own comes first.
 * @param {Record<string, string>} [types]
 * @returns {Hit}
 */
export function fromRolls(parts, types = {}) {
  if (!parts[0]) return { damage: null, rolls: {} };
  const rolls = { damage: parts.reduce((sum, { total }) => sum + total, 0) };
  const ownType = findType(parts[0].type, types);
  if (!ownType) return { damage: parts.map(formulaOf).join("+"), rolls };
  const typed = parts.map((part) => `${formulaOf(part)}[${findType(part.type, types) ?? ownType}]`);
  const later = parts.slice(1).map(({ total }, index) => [`damage_part_${index + 2}`, total]);
  return { damage: typed.join("+"), rolls: { ...rolls, ...Object.fromEntries(later) } };
}

/**
 * Roll20's expression without its labels and rerolls. The total stands in for one that is not plain dice.
 * @param {DamageRoll} part
 */
function formulaOf({ expression, total }) {
  const formula = expression
    .replace(IN_BRACKETS, "")
    .replace(/\s|(?:ro?|c[sf])[<>]?\d+/g, "")
    .replace(/\(([+-]?\d+)\)/g, "$1")
    .replace(/\+(?=[+-])|^\+/g, "");
  return PLAIN_DICE.test(formula) ? formula : String(Math.max(total, 0));
}
