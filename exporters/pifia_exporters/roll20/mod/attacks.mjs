/**
 * Recognises a character sheet's attack roll in a chat message. The Mod includes this file, so it must import
 * nothing.
 *
 * @import { Attack, ChatMessage, DamageRoll, DiceRange, InlineRoll, Throw } from "pifia/roll20"
 */

/** @typedef {{ text: (field: string) => string, roll: (field: string) => InlineRoll | undefined }} Template */

/** Unlike `atk`, these roll a d20 even for a breath or a fireball, and show it only if `attack` is set. */
const DND_2014_ACTIONS = ["atkdmg", "npcatk", "npcfullatk", "npcaction"];
/** Each field that holds damage, with the one that holds its type. `hldmg` is an upcast spell's. */
const DND_2014_DAMAGE = {
  dmg1: "dmg1type",
  dmg2: "dmg2type",
  hldmg: "dmg1type",
  globaldamage: "globaldamagetype",
};

/**
 * @param {ChatMessage} message
 * @param {string} [taught]  A template's name and then the field that holds its attack, for any other sheet.
 * @returns {Attack | null}
 */
export function readAttack(message, taught = "") {
  const { type, rolltemplate = "" } = message;
  const [taughtTemplate, ...taughtField] = taught.split(" ");
  const template = templateOf(message);
  const isDnd2014 =
    rolltemplate === "atk" || (DND_2014_ACTIONS.includes(rolltemplate) && template.text("attack"));
  let attack = null;
  if (type === "advancedroll") attack = fromDnd2024(message);
  else if (isDnd2014) attack = fromDnd2014(template);
  else if (template.text("roll01_type") === "attack") attack = fromPathfinder2(template);
  if (!attack?.throws.length && rolltemplate && rolltemplate === taughtTemplate) {
    attack = fromAnySheet(template, taughtField.join(" "));
  }
  if (!attack?.throws.length) return null;
  const hidden = type === "whisper" || message.secret === true || (message.secrecy ?? "public") !== "public";
  return { weapon: "", tags: [], damage: [], hidden, ...attack };
}

/**
 * A roll template's fields. Chat has put `$[[0]]` in place of each inline roll.
 * @param {ChatMessage} message
 * @returns {Template}
 */
function templateOf({ content, inlinerolls = [] }) {
  const found = [...String(content).matchAll(/{{([^={}]+)=(.*?)}}(?!})/gs)];
  const fields = new Map(found.map(([, name = "", value = ""]) => [name.trim(), value.trim()]));
  const text = (/** @type {string} */ field) => fields.get(field) ?? "";
  return { text, roll: (field) => inlinerolls[Number(text(field).match(/\$\[\[(\d+)]]/)?.[1])] };
}

/** @param {Template} template */
function fromDnd2014({ text, roll }) {
  const both = [...d20Of(roll("r1")), ...d20Of(roll("r2"))];
  const lowestFirst = [...both].sort((a, b) => a.natural - b.natural);
  let throws = d20Of(roll("r1"));
  if (text("advantage")) throws = lowestFirst.slice(-1);
  else if (text("disadvantage")) throws = lowestFirst.slice(0, 1);
  else if (text("always") === "1") throws = both;
  return {
    throws,
    character: text("charname") || text("name"),
    // Where damage is rolled apart, the name is a link to it.
    weapon: text("rname").replace(/^\[(.*)]\(~.*\)$/, "$1"),
    tags: text("spelllevel") ? ["spell"] : [],
    damage: Object.entries(DND_2014_DAMAGE).flatMap(([field, type]) => damageOf(roll(field), text(type))),
  };
}

/** @param {Template} template */
function fromPathfinder2({ text, roll }) {
  return {
    throws: d20Of(roll("roll01")),
    character: text("charactername"),
    weapon: text("header"),
    damage: text("roll02_type") === "damage" ? damageOf(roll("roll02"), text("roll02_info")) : [],
  };
}

/**
 * This sheet sends HTML, and rolls damage in a later message.
 * @param {ChatMessage} message
 */
function fromDnd2024({ content, rolls, characterId }) {
  if (!content.includes("dnd-2024") || !/data-rollSubcategory=["']Attack["']/i.test(content)) return null;
  const isCritical = /dnd-2024__result--critical(?![\w-])/.test(content);
  /** @type {Throw[]} */
  const throws = d20Of(rolls?.Base).map((thrown) => ({
    ...thrown,
    outcome: thrown.outcome ?? (isCritical ? "critical" : null),
  }));
  const weapon = content.match(/class=["']header__title["']>([^<]*)/)?.[1]?.trim() ?? "";
  return { throws, character: characterId ?? "", weapon };
}

/**
 * Only the pack knows what this game's dice mean, so any throw that could matter is left for it to judge:
 * either end of the dice, and doubles on a d100.
 * @param {Template} template
 * @param {string} field
 */
function fromAnySheet({ text, roll }, field) {
  const dice = keptDice(roll(field));
  if (!dice) return null;
  const { natural, count, sides } = dice;
  const standsOut = natural === count || natural === count * sides || (sides === 100 && natural % 11 === 0);
  /** @type {Throw[]} */
  const throws = [{ natural, formula: `${count}d${sides}`, outcome: standsOut ? "unknown" : null }];
  return { throws, character: text("charname") || text("character_name") };
}

/**
 * The first dice of a roll, less those that it dropped. Later ones are bonuses, such as Bless.
 * @param {InlineRoll | undefined} roll
 */
function keptDice(roll) {
  // A group such as `{1d20, 1d20}kh1` holds a list of parts for each alternative.
  const parts = (roll?.results.rolls ?? []).flatMap((part) =>
    part.type === "G" ? (part.rolls ?? []).filter((_, index) => !part.results?.[index]?.d).flat() : [part],
  );
  const dice = parts.find((part) => part.type === "R");
  const kept = (dice?.results ?? []).filter(({ d }) => !d);
  if (!dice?.sides || !kept.length) return null;
  const natural = kept.reduce((sum, { v }) => sum + v, 0);
  return { natural, count: kept.length, sides: dice.sides, mods: dice.mods };
}

/**
 * A roll's d20, if it has one, judged by the sheet's own ranges, such as a critical on 19.
 * @param {InlineRoll | undefined} roll
 * @returns {Throw[]}
 */
function d20Of(roll) {
  const dice = keptDice(roll);
  if (dice?.sides !== 20 || dice.count !== 1) return [];
  const { natural, mods } = dice;
  const isIn = (/** @type {DiceRange} */ { comp, point }) =>
    natural === point || (comp === ">=" && natural > point) || (comp === "<=" && natural < point);
  const isFumble = mods?.customFumble?.some(isIn) ?? natural === 1;
  const isCritical = mods?.customCrit?.some(isIn) ?? natural === 20;
  if (isFumble) return [{ natural, formula: "1d20", outcome: "fumble" }];
  return [{ natural, formula: "1d20", outcome: isCritical ? "critical" : null }];
}

/**
 * Sheets roll a plain 0 for damage that an attack doesn't have.
 * @param {InlineRoll | undefined} roll
 * @param {string} type
 * @returns {DamageRoll[]}
 */
function damageOf(roll, type) {
  if (!roll || (!roll.results.total && !keptDice(roll))) return [];
  return [{ expression: roll.expression, total: Math.trunc(roll.results.total), type }];
}
