/**
 * Conditions in pf2e. It refuses active effects, so an icon is an item of type `effect`, with rule elements.
 *
 * @import { Borne } from "pifia/protocol"
 * @import { Pf2eActor, Pf2eGame } from "pifia/systems"
 * @import { Conditions } from "../sheet.mjs"
 */

/** The save that stands for each of the d20 pack's six. */
export const SAVES = {
  str_save: "fortitude",
  con_save: "fortitude",
  dex_save: "reflex",
  int_save: "will",
  wis_save: "will",
  cha_save: "will",
};

/** What rule elements call each kind of roll, and each number that can be modified. */
const ROLLS = new Map(Object.entries({ ...SAVES, attack: "attack-roll", ability_check: "skill-check" }));
const NUMBERS = new Map([...ROLLS, ["ac", "ac"], ["max_hp", "hp"]]);

/** @type {Conditions} */
export const conditions = {
  document: "Item",

  automate(_actor, borne, description) {
    const item = (/** @type {object[]} */ rules) => ({
      type: "effect",
      system: { description: { value: description }, rules },
    });
    const own = ownCondition(borne.status);
    if (own) {
      // The system's condition has its own penalties, and the pack's on top of them would count twice.
      const covered = Object.entries(borne.modifiers ?? {}).filter(([name]) => NUMBERS.has(name));
      const rolls = [...ROLLS.keys(), "attacks_against"];
      return { data: item([grant(own, borne)]), modifiers: Object.fromEntries(covered), rolls };
    }
    const amounts = bySelector(borne.modifiers ?? {});
    const flat = [...amounts].map(([selector, value]) => ({
      key: "FlatModifier",
      selector: [selector],
      value,
    }));
    const moved = [...NUMBERS].filter(([, selector]) => amounts.has(selector));
    return {
      data: item([
        ...flat,
        ...rollTwice(borne.advantage, "higher"),
        ...rollTwice(borne.disadvantage, "lower"),
      ]),
      modifiers: Object.fromEntries(moved.map(([name, selector]) => [name, amounts.get(selector) ?? 0])),
      rolls: [...ROLLS.keys()],
    };
  },

  isImmune(actor, status) {
    const own = ownCondition(status);
    return own ? /** @type {Pf2eActor} */ (actor).isImmuneTo(own.slug) : false;
  },
};

/** @param {string | null | undefined} status */
function ownCondition(status) {
  // Persistent damage needs a formula, and would hurt beside the pack's own steps.
  if (!status || status === "persistent-damage") return undefined;
  const { ConditionManager } = /** @type {Pf2eGame} */ (game).pf2e;
  return ConditionManager.conditions.get(status === "grappled" ? "grabbed" : status);
}

/**
 * A condition that is granted in memory comes and goes with the icon. It is never stored, so it can't be mistaken
 * for one that somebody else put on, and of the two the system counts the higher.
 * @param {NonNullable<ReturnType<typeof ownCondition>>} own
 * @param {Borne} borne
 */
function grant({ uuid, system }, { value }) {
  const alterations =
    system.value.isValued && value ? [{ mode: "override", property: "badge-value", value }] : [];
  return { key: "GrantItem", uuid, inMemoryOnly: true, alterations };
}

/**
 * Where several of the pack's names are one save here, the largest modifier stands for them all.
 * @param {Record<string, number>} modifiers
 */
function bySelector(modifiers) {
  /** @type {Map<string, number>} */
  const amounts = new Map();
  for (const [name, amount] of Object.entries(modifiers)) {
    const selector = NUMBERS.get(name);
    if (selector && Math.abs(amount) > Math.abs(amounts.get(selector) ?? 0)) amounts.set(selector, amount);
  }
  return amounts;
}

/**
 * @param {string[] | undefined} rolls
 * @param {"higher" | "lower"} keep
 */
function rollTwice(rolls, keep) {
  const selector = [...new Set(rolls?.flatMap((name) => ROLLS.get(name) ?? []))];
  // Left to itself, the system would end the effect after one roll.
  return selector.length ? [{ key: "RollTwice", selector, keep, removeAfterRoll: false }] : [];
}
