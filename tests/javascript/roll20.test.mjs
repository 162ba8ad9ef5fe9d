import assert from "node:assert/strict";
import { test } from "node:test";

import { secondsIn } from "../../exporters/pifia_exporters/roll20/durations.mjs";
import { readAttack } from "../../exporters/pifia_exporters/roll20/mod/attacks.mjs";
import { entriesIn, moveBetween } from "../../exporters/pifia_exporters/roll20/mod/tracker.mjs";
import { fromRolls, fromText } from "../../exporters/pifia_exporters/roll20/weapons.mjs";
import * as sheets from "../fakes/roll20/sheets.mjs";

const { attack2014, inline, npcAttack2014, roll2024, template } = sheets;
const TYPES = { slashing: "cortante", fire: "fuego" };

function thrown(message, taught) {
  return readAttack(message, taught)?.throws.map(({ natural, outcome }) => `${natural} ${outcome}`);
}

test("only the die that counts is judged, whichever way a sheet rolls advantage", () => {
  const outcome = (natural) => `${natural} ${{ 1: "fumble", 20: "critical" }[natural] ?? null}`;
  for (const faces of [1, 2, 19, 20].flatMap((first) => [1, 10, 20].map((second) => [first, second]))) {
    for (const [mode, kept] of [
      ["Advantage", Math.max(...faces)],
      ["Disadvantage", Math.min(...faces)],
    ]) {
      assert.deepEqual(thrown(attack2014({ faces, mode: mode.toLowerCase() })), [outcome(kept)]);
      assert.deepEqual(thrown(npcAttack2014({ faces, mode: mode.toLowerCase() })), [outcome(kept)]);
      assert.deepEqual(thrown(roll2024({ faces: [...faces], mode })), [outcome(kept)]);
    }
    assert.deepEqual(thrown(attack2014({ faces, mode: "always" })), faces.map(outcome));
    assert.deepEqual(thrown(attack2014({ faces: faces.slice(0, 1) })), [outcome(faces[0])]);
  }
});

test("a sheet's own critical range counts, and a bonus die does not", () => {
  assert.deepEqual(thrown(attack2014({ faces: [19], critRange: 19 })), ["19 critical"]);
  assert.deepEqual(thrown(attack2014({ faces: [18], critRange: 19 })), ["18 null"]);
  assert.deepEqual(thrown(roll2024({ faces: [19], critical: true })), ["19 critical"]);
  assert.deepEqual(thrown(sheets.checkPf2(20)), ["20 critical"]);
  const blessed = { r1: inline("1d20cs>20 + 1d4[BLESS]", 11, 1) };
  assert.deepEqual(thrown(attack2014({ faces: [11], more: blessed })), ["11 null"]);
});

test("saves, spells with no attack, damage and plain chat are not attacks", () => {
  const others = [
    sheets.save2014(20),
    sheets.fireball2014(20),
    sheets.checkPf2(20, "saving-throw"),
    roll2024({ faces: [20], kind: "Damage" }),
    template("default", { Attack: inline("1d20", 20) }),
    template("atk", { r1: "$[[7]]" }),
    { type: "general", content: "{{r1=20}}" },
    { type: "advancedroll", content: 'dnd-2024 data-rollSubcategory="Attack"' },
  ];
  for (const message of others) assert.equal(readAttack(message), null);
});

test("an attack names its character and weapon, and says whether it was hidden", () => {
  const facts = (message) => ["character", "weapon", "hidden"].map((key) => readAttack(message)[key]);
  assert.deepEqual(facts(attack2014({ faces: [5] })), ["Ana", "Longsword", false]);
  assert.deepEqual(facts(npcAttack2014({ faces: [5], whispered: true })), ["", "Greataxe", true]);
  assert.deepEqual(facts(roll2024({ faces: [5], secret: true })), ["ranger", "Shortbow", true]);
  assert.deepEqual(facts(sheets.checkPf2(5)), ["Ana", "Rapier", false]);
});

test("a taught roll stands out at either end, and on a d100's doubles", () => {
  const taught = (...roll) => thrown(template("default", { "To hit": inline(...roll) }), "default To hit");
  assert.deepEqual(taught("2d6+1", 1, 1), ["2 unknown"]);
  assert.deepEqual(taught("2d6+1", 6, 5), ["11 null"]);
  assert.deepEqual(taught("2d20kh1", 3, 20), ["20 unknown"]);
  assert.deepEqual(taught("1d100", 44), ["44 unknown"]);
  assert.deepEqual(taught("1d100", 45), ["45 null"]);
  assert.equal(taught("7"), undefined);
});

test("the damage that a sheet rolled keeps its types and totals, upcast dice included", () => {
  const more = { dmg2: inline("1d6ro<2 + -1[MOD]", 5), dmg2type: "Fuego", hldmg: inline("(2*1)") };
  const spell = readAttack(attack2014({ faces: [20], damage: 4, more: { ...more, spelllevel: "1" } }));
  assert.deepEqual(spell.tags, ["spell"]);
  assert.deepEqual(fromRolls(spell.damage, TYPES), {
    damage: "1d8+3[slashing]+1d6-1[fire]+2[slashing]",
    rolls: { damage: 13, damage_part_2: 4, damage_part_3: 2 },
  });
  assert.deepEqual(fromRolls(readAttack(sheets.checkPf2(20)).damage, TYPES), {
    damage: "1d6+4+0",
    rolls: { damage: 6 },
  });
  assert.deepEqual(fromRolls([]), { damage: null, rolls: {} });
});

test("a typed weapon has a formula, a type and tags", () => {
  const read = (text) => Object.values(fromText(text, TYPES));
  assert.deepEqual(read("1d8 + 3 Cortante silver"), ["1d8+3", "slashing", ["silver"]]);
  assert.deepEqual(read("d8[cortante] + 1d6[ acid ] spell"), ["d8[slashing]+1d6[acid]", null, ["spell"]]);
  assert.deepEqual(read("max(1, d4)"), ["max(1,d4)", null, []]);
  assert.deepEqual(read(" "), [null, null, []]);
});

test("time is read in either language", () => {
  const read = ["8 hours", "2 días", "1 semana", "10min", "1.5 hours", "-1 days", "8", ""].map(secondsIn);
  assert.deepEqual(read, [28_800, 172_800, 604_800, 600, null, null, null, null]);
});

/** Capitals are visible tokens, and anything else is a hidden one or a custom row. */
function move(before, after, initiative = 1) {
  const entries = (order, pr) => entriesIn(order && JSON.stringify([...order].map((id) => ({ id, pr }))));
  return moveBetween(entries(before, 1), entries(after, initiative), (id) => /[A-Z]/.test(id));
}

test("every entry that the tracker passes has its turn", () => {
  assert.deepEqual(move("", "ABC").starts, ["A"]);
  assert.deepEqual(move("ABC", "BCA"), { starts: ["B"] });
  assert.deepEqual(move("ABC", "BC"), { starts: ["B"] });
  assert.deepEqual(move("AxBC", "BCAx"), { starts: ["x", "B"] });
  assert.deepEqual(move("ABCDE", "CDEAB"), { starts: ["B", "C"] });
  assert.deepEqual(move("ABC", ""), { starts: [], endsScene: true });
});

test("a step back or a sort takes a turn back, and new initiative or a newcomer doesn't", () => {
  assert.deepEqual(move("ABC", "CAB"), { takesBack: 1, resumes: "C", starts: [] });
  assert.deepEqual(move("ABCx", "CxAB"), { takesBack: 2, resumes: "C", starts: [] });
  assert.deepEqual(move("ABCDEF", "EFABCD"), { takesBack: 1, starts: ["E"] });
  assert.deepEqual(move("ABC", "CBA"), { takesBack: 1, starts: ["C"] });
  assert.deepEqual(move("ABC", "CBA", 7), { takesBack: 0, starts: ["C"] });
  assert.deepEqual(move("ABC", "ADBC"), { starts: [] });
  assert.deepEqual(move("ABC", "ABC", 7), { starts: [] });
});
