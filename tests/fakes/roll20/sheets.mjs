/**
 * Chat messages as real character sheets send them to a Mod.
 *
 * A message's fields and an inline roll's parts are those of `.types/index.d.ts` in Roll20/roll20-api-scripts.
 * Each sheet's own fields are cited where they are built.
 */

import { demand } from "../strict.mjs";

const PART = /(\d+)d(\d+)((?:k[hl]1|c[sf]>?\d+|ro<\d+)*)|\[([^\]]*)]|[^[]+?(?=\d+d\d|\[|$)/g;

/**
 * An inline roll whose dice show these faces. `cs>19` is `customCrit` and `cf1` is `customFumble`, as
 * libInline.js reads them. A dropped die has `d`, and a label is a part of type `L`.
 */
export function inline(expression, ...faces) {
  let sum = "";
  const rolls = [...expression.matchAll(PART)].map(([text, dice, sides, suffix, label]) => {
    if (label !== undefined) return { type: "L", text: label };
    if (!dice) {
      sum += text;
      return { type: "M", expr: text.replaceAll(" ", "") };
    }
    const results = faces.splice(0, Number(dice)).map((v) => ({ v }));
    demand(results.length === Number(dice), `too few faces for ${expression}`);
    const mods = {};
    for (const [, kind, atLeast, point] of suffix.matchAll(/c([sf])(>?)(\d+)/g)) {
      mods[kind === "s" ? "customCrit" : "customFumble"] = [{ comp: atLeast ? ">=" : "==", point: +point }];
    }
    const [, end] = suffix.match(/k([hl])1/) ?? [];
    if (end) {
      mods.keep = { count: 1, end };
      const best = Math[end === "h" ? "max" : "min"](...results.map(({ v }) => v));
      const kept = results.find(({ v }) => v === best);
      for (const result of results) if (result !== kept) result.d = true;
    }
    sum += results.reduce((total, { v, d }) => total + (d ? 0 : v), 0);
    return { type: "R", dice: Number(dice), sides: Number(sides), mods, results };
  });
  const total = new Function(`return ${sum}`)();
  return { expression, results: { type: "V", resultType: "sum", rolls, total } };
}

/** A roll template. Chat has put `$[[0]]` in place of each inline roll, and taken the template's name out. */
export function template(rolltemplate, fields, { playerid = "player", whispered = false } = {}) {
  const inlinerolls = [];
  const content = Object.entries(fields)
    .map(([key, value]) => ` {{${key}=${value.results ? `$[[${inlinerolls.push(value) - 1}]]` : value}}}`)
    .join("");
  const audience = whispered ? { type: "whisper", target: "gm", target_name: "GM" } : { type: "general" };
  return { who: playerid, playerid, ...audience, rolltemplate, content, inlinerolls };
}

/**
 * D&D 5E by Roll20 (2014) rolls `r1` and `r2` apart, and flags which counts: `normal`, `advantage`,
 * `disadvantage`, or `always` for "the table decides". With `normal`, `r2` is `0d20`.
 * From `rollbase` in DD5thEditionLegacy/src/js/sheetworkers.js and src/html/rolltemplate.html, in
 * Roll20/roll20-character-sheets.
 */
function twoD20s(rest, [first, second], mode) {
  const r2 = second ? inline(`1d20${rest}`, second) : inline(`0d20${rest}`);
  return { r1: inline(`1d20${rest}`, first), [mode]: 1, r2 };
}

/** A character's attack. With damage the template is `atkdmg`; without, the name is a link that rolls it. */
export function attack2014({ faces, mode = "normal", critRange = 20, damage, more, ...sender }) {
  const dice = twoD20s(`cs>${critRange} + 3[STR] + 2[PROF]`, faces, mode);
  const rname = damage ? "Longsword" : "[Longsword](~-Mheroine|repeating_attack_-Mrow_attack_dmg)";
  const rolled = damage && {
    attack: 1,
    damage: 1,
    dmg1flag: 1,
    dmg1: inline("1d8 + 3[STR]", damage),
    dmg1type: "Slashing",
    dmg2: inline("0"),
    dmg2type: "",
    crit1: inline("1d8[CRIT]", 8),
    globaldamage: inline("0"),
    globaldamagetype: "",
  };
  const fields = { mod: "+5", rname, ...dice, range: "", ...rolled, spelllevel: "", charname: "Ana" };
  return template(damage ? "atkdmg" : "atk", { ...fields, ...more }, sender);
}

/** An NPC's attack has no `cs`, and has its `name` only if the sheet is set to show it. */
export function npcAttack2014({ faces, mode = "normal", name, ...sender }) {
  const damage = { dmg1: inline("1d12+3+0", 6), dmg1type: "slashing", dmg2: inline("+0"), dmg2type: "" };
  const flags = { attack: 1, damage: 1, dmg1flag: 1, ...(name && { name }) };
  const fields = { ...flags, rname: "Greataxe", ...twoD20s("+(5+0)", faces, mode), ...damage };
  return template("npcfullatk", fields, { playerid: "gm", ...sender });
}

/** A spell that calls for a save rolls `r1` all the same, and lacks only the `attack` flag. */
export function fireball2014(face) {
  const damage = { damage: 1, dmg1flag: 1, dmg1: inline("2d6", 3, 4), dmg1type: "Fire" };
  return template("atkdmg", { rname: "Fireball", ...twoD20s("cs>20", [face], "normal"), ...damage, save: 1 });
}

/** A saving throw has the same dice, in the template `simple`. */
export function save2014(face) {
  const dice = twoD20s("+2", [face], "normal");
  return template("simple", { rname: "^{constitution-save-u}", mod: "+2", ...dice, charname: "Ana" });
}

/** Pathfinder Second Edition by Roll20: `weapon_roll` and `damage_roll` in that sheet's workers. */
export function checkPf2(face, type = "attack") {
  return template("rolls", {
    charactername: "Ana",
    header: "Rapier",
    roll01_name: "^{attack}",
    roll01: inline("1d20cs20cf1 + 7[MODIFIER] + (0)[BONUS]", face),
    roll01_type: type,
    roll01_critical: 1,
    roll02_name: "^{damage}",
    roll02: inline("1d6 + 4[ABILITY MODIFIER] + 0[TEMP]", 2),
    roll02_type: "damage",
    roll02_info: "Piercing",
  });
}

/**
 * The D&D 2024 sheet sends HTML, with the type `advancedroll` (Concentration.js, autoButtons.js). The Combat
 * Gremlin Mod reads the rest: `rolls.Base` is the d20 alone, `data-rollSubcategory` says what was rolled, a
 * class marks a critical, and `secret` a hidden roll.
 */
export function roll2024({ faces, mode = "Normal", kind = "Attack", critical = false, secret = false }) {
  const dice = { Normal: "1d20", Advantage: "2d20kh1", Disadvantage: "2d20kl1" }[mode];
  const content = `<rolltemplate class="dnd-2024 dnd-2024--roll">
    <div class="dnd-2024__header dnd-2024__header--${mode}"><div class="header__title">Shortbow</div></div>
    <div class="dnd-2024__result${critical ? " dnd-2024__result--critical" : ""}"></div>
    <span data-rollSubcategory="${kind}">${kind}</span></rolltemplate>`;
  return {
    type: "advancedroll",
    who: "player",
    playerid: "player",
    characterId: "ranger",
    secret,
    content,
    rolls: { Base: inline(dice, ...faces) },
  };
}
