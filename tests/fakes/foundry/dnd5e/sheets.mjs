/** dnd5e's actors, after 5.3.3. Paths are under its `module/`. Unless noted, 5.0.4 does the same. */

import { demand, onlyKeys } from "../../strict.mjs";
import { fire, generation, getProperty, merge } from "../core.mjs";
import { classes } from "../documents.mjs";
import "./items.mjs";

const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"];
const PHYSICAL = ["bludgeoning", "piercing", "slashing"];
const OTHER_TYPES = "acid cold fire force lightning necrotic poison psychic radiant thunder".split(" ");
const table = (keys, entry) => Object.fromEntries(keys.map((key) => [key, entry(key)]));

// config.mjs, and `_configureStatusEffects` in dnd5e.mjs.
export const additions = {
  CONFIG: {
    statusEffects: [
      ..."dead bleeding blinded exhaustion frightened incapacitated poisoned prone restrained"
        .split(" ")
        .map((id) => ({ id })),
      { id: "stunned", statuses: ["incapacitated"] },
    ],
    DND5E: {
      damageTypes: table([...PHYSICAL, ...OTHER_TYPES], (type) => ({ isPhysical: PHYSICAL.includes(type) })),
      itemProperties: table(["ada", "mgc", "sil", "fin", "ver"], (key) => ({
        isPhysical: ["ada", "mgc", "sil"].includes(key),
      })),
      conditionTypes: { exhaustion: { levels: 6 } },
    },
  },
};

/** What the schema fills in (data/actor/templates/), as packs/_source/monsters/humanoid/goblin.yml stores it. */
function initial() {
  return {
    abilities: table(ABILITIES, () => ({ value: 10, proficient: 0, bonuses: { check: "", save: "" } })),
    attributes: { ac: { flat: null, calc: "default", bonus: "" }, hp: {}, exhaustion: 0 },
    bonuses: {
      ...table(["mwak", "rwak", "msak", "rsak"], () => ({ attack: "" })),
      abilities: { check: "", save: "" },
    },
    details: { type: { value: "humanoid", subtype: "" }, cr: 0, level: 0 },
    traits: table(["di", "dr", "dv", "ci"], () => ({ value: [], bypasses: [] })),
  };
}

/** A bonus is a formula, and an effect joins its own onto it (data/fields/formula-field.mjs). */
const sumOf = (formula) => (formula.match(/[+-]?\d+/g) ?? []).reduce((sum, term) => sum + Number(term), 0);

function applyChange(system, change) {
  onlyKeys("A change", change, ["key", "value", generation >= 14 ? "type" : "mode"]);
  demand(generation >= 14 ? change.type === "add" : change.mode === 2, "a change that doesn't add");
  const path = change.key.replace(/^system\./, "");
  const current =
    path === "attributes.hp.tempmax" ? (system.attributes.hp.tempmax ?? 0) : getProperty(system, path);
  demand(current !== undefined, `an actor has no ${change.key}`);
  const total = typeof current === "string" ? `${current} ${change.value}` : current + Number(change.value);
  merge(system, { [path]: total });
}

/** `prepareAbilities` in templates/common.mjs, and `prepareArmorClass` and `prepareHitPoints` in attributes.mjs. */
function prepare(actor) {
  const system = merge(initial(), structuredClone(actor._source.system));
  for (const effect of actor.effects.filter(({ disabled }) => !disabled)) {
    for (const change of (generation >= 14 ? effect.system : effect).changes) applyChange(system, change);
  }
  for (const ability of Object.values(system.abilities)) {
    ability.mod = Math.floor((ability.value - 10) / 2);
    ability.save = { value: ability.mod + 2 * ability.proficient + sumOf(ability.bonuses.save) };
  }
  const { ac, hp } = system.attributes;
  ac.value = ac.calc === "flat" ? ac.flat : 10 + system.abilities.dex.mod + sumOf(ac.bonus);
  Object.defineProperty(hp, "effectiveMax", { value: hp.max + (hp.tempmax ?? 0) });
  hp.value = Math.min(hp.value, hp.effectiveMax);
  for (const trait of Object.values(system.traits)) trait.value = new Set(trait.value);
  return system;
}

Object.defineProperties(classes.Actor.prototype, {
  system: {
    get() {
      return prepare(this);
    },
  },
  // `prepareResistImmune` in templates/traits.mjs.
  statuses: {
    get() {
      const statuses = this.effects.contents.flatMap((effect) => effect.statuses);
      return new Set(statuses.filter((status) => !this.system.traits.ci.value.has(status)));
    },
  },
});

// documents/actor/actor.mjs.
Object.assign(classes.Actor.prototype, {
  modifyTokenAttribute(path, value, isDelta) {
    demand(path === "attributes.hp" && isDelta, "anything but a change to HP");
    return this.applyDamage(-value, {});
  },

  /** Only from 5.3 does the list that it returns carry a total, so this one has none. */
  calculateDamage(damages, { ignore = false } = {}) {
    return damages.map(({ value, type, properties = new Set() }) => {
      demand(properties instanceof Set, "properties that are not a Set");
      const has = (name) => {
        const { value: types, bypasses } = this.system.traits[name];
        const bypassed = PHYSICAL.includes(type) && bypasses.some((property) => properties.has(property));
        return !ignore && types.has(type) && !bypassed;
      };
      const resisted = has("dr") ? Math.trunc(value / 2) : value;
      return { type, value: has("di") ? 0 : resisted * (has("dv") ? 2 : 1) };
    });
  },

  /** A bare number ignores resistances. */
  async applyDamage(damages, options = {}) {
    const bare = typeof damages === "number";
    const calculated = this.calculateDamage(bare ? [{ value: damages }] : damages, { ignore: bare });
    const amount = calculated.reduce((sum, { value }) => sum + value, 0);
    const { value, temp, effectiveMax } = this.system.attributes.hp;
    const absorbed = amount > 0 ? Math.min(temp, amount) : 0;
    const hp = {
      temp: temp - absorbed,
      value: Math.max(0, Math.min(effectiveMax, value - amount + absorbed)),
    };
    if (fire("dnd5e.preApplyDamage", this, amount, {}, options))
      await this.update({ system: { attributes: { hp } } });
  },

  /**
   * How a d20 would be thrown: 1 with advantage, and -1 with disadvantage. `buildConfigure` in dice/basic-roll.mjs
   * calls the hook, and `applyKeybindings` in dice/d20-roll.mjs then reads the config.
   */
  _advantageMode(hookName, more = {}) {
    const config = { subject: this, hookNames: [hookName, "d20Test", ""], ...more };
    fire("dnd5e.preRollD20Test", config, {}, {});
    return Number(Boolean(config.advantage)) - Number(Boolean(config.disadvantage));
  },
});
