/** pf2e's items, Strikes and damage rolls. Paths are under its `src/module/`. */

import { demand } from "../../strict.mjs";
import { mode } from "../core.mjs";
import { classes } from "../documents.mjs";

const PHYSICAL = ["bludgeoning", "piercing", "slashing", "bleed"];
export const DAMAGE_TYPES = [
  ...PHYSICAL,
  ..."acid cold electricity fire force mental poison sonic spirit vitality void untyped".split(" "),
];
const TRANSLATED = mode.lang === "es" ? { slashing: "cortante", fire: "fuego", acid: "ácido" } : {};
const nameOf = (type) => TRANSLATED[type] ?? type;
const PERSISTENT = mode.lang === "es" ? "{damageType} persistente" : "persistent {damageType}";

export const words = {
  ...Object.fromEntries(DAMAGE_TYPES.map((type) => [`PF2E.Damage.RollFlavor.${type}`, nameOf(type)])),
  "PF2E.Damage.RollFlavor.persistent": PERSISTENT,
};

/** system/damage/roll.ts, for fixed amounts. Bleed is persistent, and so comes to 0 unless it is asked for. */
export class DamageRoll {
  constructor(formula, _data, { evaluatePersistent = false } = {}) {
    this._instances = formula.split(",").map((instance) => {
      const [, amount, type] = /^(\d+)\[(\w+)]$/.exec(instance) ?? [];
      demand(DAMAGE_TYPES.includes(type), `the damage ${instance}`);
      const category = PHYSICAL.includes(type) ? ["damage:category:physical"] : [];
      const total = type === "bleed" && !evaluatePersistent ? 0 : Number(amount);
      return { type, total, formalDescription: new Set(["damage", `damage:type:${type}`, ...category]) };
    });
  }
  async evaluate() {
    this.instances = this._instances;
    this.total = this.instances.reduce((sum, { total }) => sum + total, 0);
    return this;
  }
}

/** `formula` in system/damage/roll.ts: each type is named in the user's language, after its dice. */
function spoken(instances) {
  const say = ({ formula, type, category }) =>
    `${formula} ${category === "persistent" ? PERSISTENT.replace("{damageType}", nameOf(type)) : nameOf(type)}`;
  return instances.map(say).join(" + ");
}

/** `prepareStrike` in actor/character/document.ts. Here the attribute modifier is always 4. */
export function strikesOf(actor) {
  return actor.items
    .filter(({ type }) => type === "weapon")
    .map((item) => ({
      item,
      altUsages: [],
      async damage({ getFormula }) {
        demand(getFormula, "a Strike's damage would be rolled in chat");
        const { dice, die, damageType, persistent } = item.system.damage;
        const lasting = persistent
          ? [{ ...persistent, formula: `${persistent.number}d${persistent.faces}` }]
          : [];
        return spoken([
          { formula: `(${dice}${die} + 4)`, type: damageType },
          ...(item.system.runes.property.includes("flaming") ? [{ formula: "1d6", type: "fire" }] : []),
          ...lasting.map((instance) => ({ ...instance, category: "persistent" })),
        ]);
      },
    }));
}

Object.assign(classes.Item.prototype, {
  isRanged: true,
  isThrown: false,
  isMagical: false,
  // item/physical/document.ts.
  getRollOptions(prefix) {
    return this.system.traits?.value.includes("magical") ? [`${prefix}:magical`] : [];
  },
  // item/spell/document.ts.
  async getDamage({ skipDialog }) {
    demand(this.type === "spell" && skipDialog, "a spell's damage dialog");
    return { template: { damage: { roll: { formula: spoken(Object.values(this.system.damage)) } } } };
  },
});
