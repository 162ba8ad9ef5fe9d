/** pf2e's actors. Paths are under its `src/module/`. */

import { demand, onlyKeys, strict } from "../../strict.mjs";
import { merge } from "../core.mjs";
import { classes } from "../documents.mjs";
import { DAMAGE_TYPES, DamageRoll, strikesOf, words } from "./items.mjs";
import { tokenSettings } from "./names.mjs";

const SAVES = ["fortitude", "reflex", "will"];
const SELECTORS = [...SAVES, "ac", "hp", "attack-roll", "skill-check", "perception"];

// system/conditions/manager.ts keeps each condition under both its slug and its UUID.
const conditions = new Map(
  Object.entries({ prone: false, grabbed: false, frightened: true, stunned: true }).flatMap(
    ([slug, isValued]) => {
      const condition = {
        slug,
        uuid: `Compendium.pf2e.conditionitems.Item.${slug}`,
        system: { value: { isValued } },
      };
      return [slug, condition.uuid].map((key) => [key, condition]);
    },
  ),
);
const settings = { iwr: true, tokens: tokenSettings, variants: { stamina: false } };
const damageTypes = Object.fromEntries(DAMAGE_TYPES.map((type) => [type, `PF2E.Damage.RollFlavor.${type}`]));

export const additions = {
  words,
  game: { pf2e: strict("game.pf2e", { ConditionManager: { conditions }, settings }) },
  CONFIG: {
    Dice: { rolls: [class Roll {}, DamageRoll] },
    PF2E: { damageTypes, damageRollFlavors: damageTypes },
  },
};

/** The rule elements of one kind on an actor's effects, with the fields that rules/rule-element/ gives each. */
function rules(actor, key) {
  const fields = {
    FlatModifier: ["selector", "value"],
    RollTwice: ["selector", "keep", "removeAfterRoll"],
    GrantItem: ["uuid", "inMemoryOnly", "alterations"],
  };
  const all = actor.items.filter(({ type }) => type === "effect").flatMap(({ system }) => system.rules ?? []);
  for (const rule of all) {
    onlyKeys(rule.key, rule, ["key", ...fields[rule.key]]);
    demand(rule.selector?.every((name) => SELECTORS.includes(name)) ?? true, `the selector ${rule.selector}`);
    demand(
      rule.key !== "RollTwice" || rule.removeAfterRoll === false,
      "pf2e would end this effect after one roll",
    );
  }
  return all.filter((rule) => rule.key === key);
}

/**
 * Each condition with its highest value (item/condition/document.ts). One that is granted in memory lasts as long
 * as its effect, and is withheld from an immune actor (rule-element/grant-item/).
 */
function conditionsOf(actor) {
  const stored = actor.items.filter(({ type }) => type === "condition");
  const granted = rules(actor, "GrantItem").map(({ uuid, inMemoryOnly, alterations }) => {
    const { slug, system } = conditions.get(uuid);
    const badge = alterations.find(({ mode, property }) => mode === "override" && property === "badge-value");
    demand(inMemoryOnly && (system.value.isValued || !badge), `such a grant of ${slug}`);
    return [slug, system.value.isValued ? (badge?.value ?? 1) : null];
  });
  const all = [...stored.map(({ system }) => [system.slug, system.value.value]), ...granted];
  return Object.fromEntries(all.filter(([slug]) => !actor.isImmuneTo(slug)).sort(([, a], [, b]) => a - b));
}

/** actor/data/iwr.ts: it applies if the damage has its type, and none of its exceptions. */
function prepareIWR({ type, value, exceptions = [] }) {
  const statement = (name) =>
    name === "magical"
      ? "item:magical"
      : name === "physical"
        ? "damage:category:physical"
        : `damage:type:${name}`;
  const test = (given) =>
    new Set(given).has(statement(type)) && !exceptions.some((e) => new Set(given).has(statement(e)));
  return { type, value, test, getDoubledValue: () => value };
}

function prepare(actor) {
  const stored = actor._source.system;
  const initial = {
    attributes: { ac: { value: 10 } },
    details: { level: { value: 1 } },
    traits: { value: [] },
  };
  const system = merge(initial, structuredClone(stored));
  // actor/character/document.ts: any stored key under `abilities` switches the boosts off, and leaves the rest at +0.
  const manual = Object.keys(stored.abilities ?? {}).length > 0;
  const modOf = (name) =>
    manual ? (stored.abilities[name]?.mod ?? 0) : stored.build?.attributes.boosts[1].includes(name) ? 1 : 0;
  system.abilities = Object.fromEntries(
    ["str", "dex", "con", "int", "wis", "cha"].map((n) => [n, { mod: modOf(n) }]),
  );
  const flat = (name) =>
    rules(actor, "FlatModifier").reduce(
      (sum, { selector, value }) => sum + (selector.includes(name) ? value : 0),
      0,
    );
  // Frightened is a penalty to every check and DC (packs/conditions/frightened.json).
  const fear = conditionsOf(actor).frightened ?? 0;
  system.attributes.ac.value += flat("ac") - fear;
  system.attributes.hp.max += flat("hp");
  // system/statistic/statistic.ts, `getTraceData`.
  system.saves = Object.fromEntries(
    SAVES.map((name) => {
      const value = (stored.saves?.[name].value ?? 0) + flat(name) - fear;
      return [name, { value, totalModifier: value }];
    }),
  );
  for (const kind of ["immunities", "weaknesses", "resistances"])
    system.attributes[kind] = (system.attributes[kind] ?? []).map(prepareIWR);
  return Object.assign(system, { actions: strikesOf(actor) });
}

/** system/damage/iwr.ts: for each type, immunity, then the highest weakness, then the highest resistance. */
function applyIWR(actor, roll, rollOptions) {
  const { immunities, weaknesses, resistances } = actor.system.attributes;
  return roll.instances.reduce((sum, { total, formalDescription }) => {
    const applies = (entry) => entry.test([...formalDescription, ...rollOptions]);
    const highest = (list) => Math.max(0, ...list.filter(applies).map(({ value }) => value));
    const immune = !total || immunities.some(applies);
    return sum + (immune ? 0 : Math.max(0, total + highest(weaknesses) - highest(resistances)));
  }, 0);
}

Object.defineProperties(classes.Actor.prototype, {
  system: {
    get() {
      return prepare(this);
    },
  },
  hardness: { value: 0 },
});

// actor/base.ts, and actor/creature/document.ts for `changeCarryType`.
Object.assign(classes.Actor.prototype, {
  modifyTokenAttribute: () => demand(false, "pf2e would post this damage in public"),
  isAffectedBy: (type) => type !== "vitality",
  isImmuneTo(slug) {
    return (this._source.system.attributes.immunities ?? []).some(({ type }) => type === slug);
  },
  _conditions() {
    return conditionsOf(this);
  },
  _rollsTwice() {
    return rules(this, "RollTwice").map(({ selector, keep }) => `${selector} ${keep}`);
  },

  /** Temporary HP go first, and then stamina. It always posts what it did, with its own button to take it back. */
  async applyDamage({ damage, token, rollOptions = new Set(), final = false, ...rest }) {
    onlyKeys("applyDamage", rest, ["item"]);
    demand(token.name && rollOptions instanceof Set, "damage with no token");
    let left =
      typeof damage === "number" ? damage : final ? damage.total : applyIWR(this, damage, rollOptions);
    const { value, max, temp, sp } = this.system.attributes.hp;
    const spend = (pool) => {
      const spent = Math.max(0, Math.min(pool, left));
      left -= spent;
      return pool - spent;
    };
    const hp = {
      temp: spend(temp),
      ...(settings.variants.stamina && sp && { sp: { value: spend(sp.value) } }),
    };
    await this.update({ "system.attributes.hp": { ...hp, value: Math.max(0, Math.min(max, value - left)) } });
    const context = { type: "damage-taken", options: [...rollOptions] };
    await ChatMessage.create({ content: `${token.name} takes damage.`, flags: { pf2e: { context } } });
  },

  changeCarryType(item, { carryType, handsHeld = 0 }) {
    demand(["held", "worn", "dropped"].includes(carryType), `the carry type ${carryType}`);
    return item.update({ "system.equipped": { carryType, handsHeld: carryType === "held" ? handsHeld : 0 } });
  },
});
classes.ActiveEffect.allows = (data) => data.statuses.includes("dead");
