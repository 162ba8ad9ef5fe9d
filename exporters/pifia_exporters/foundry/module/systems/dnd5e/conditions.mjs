/**
 * Conditions in dnd5e: its statuses, its bonuses, and advantage on its d20 rolls.
 *
 * @import { Borne } from "pifia/protocol"
 * @import { Dnd5eRollConfig } from "pifia/systems"
 * @import { Conditions } from "../sheet.mjs"
 */

import { readList, readNumber, readText } from "../../data.mjs";
import { activeEffect } from "../core.mjs";

export const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"];
const ROLLS = ["attack", "attacks_against", "ability_check", ...ABILITIES.map((id) => `${id}_save`)];
const ADD = 2;

/** The bonuses that each modifier goes into. */
const BONUSES = new Map([
  ["ac", ["attributes.ac.bonus"]],
  ["attack", ["mwak", "rwak", "msak", "rsak"].map((type) => `bonuses.${type}.attack`)],
  ["ability_check", ["bonuses.abilities.check"]],
  ["max_hp", ["attributes.hp.tempmax"]],
]);
for (const id of ABILITIES) BONUSES.set(`${id}_save`, [`abilities.${id}.bonuses.save`]);

/** @type {Conditions} */
export const conditions = {
  document: "ActiveEffect",

  automate(actor, borne, description) {
    // A flat AC takes no bonus.
    const isFlat = readText(actor.system, "attributes.ac.calc") === "flat";
    const modifiers = Object.entries(borne.modifiers ?? {}).filter(
      ([name]) => BONUSES.has(name) && !(name === "ac" && isFlat),
    );
    const changes = modifiers.flatMap(([name, amount]) =>
      (BONUSES.get(name) ?? []).map((path) => ({
        key: `system.${path}`,
        value: amount < 0 ? String(amount) : `+${amount}`,
      })),
    );
    const stored =
      game.release.generation >= 14
        ? { system: { changes: changes.map((change) => ({ ...change, type: "add" })) } }
        : { changes: changes.map((change) => ({ ...change, mode: ADD })) };
    const status = borne.status === "exhaustion" ? null : borne.status;
    return {
      data: { ...activeEffect(borne, description, status), ...stored },
      modifiers: Object.fromEntries(modifiers),
      rolls: ROLLS,
    };
  },

  isImmune: (actor, status) => readList(actor.system, "traits.ci.value").includes(status),

  // Exhaustion is one level on the sheet, which everyone shares. So Pifia notes how much of it is its own.
  async settle(actor, borne) {
    const exhausting = borne.filter(({ status }) => status === "exhaustion");
    const wanted = exhausting.reduce((sum, { value }) => sum + (value ?? 1), 0);
    const earlier = actor.getFlag("pifia", "exhaustion") ?? { wanted: 0, added: 0 };
    const level = readNumber(actor.system, "attributes.exhaustion");
    if (level === null || wanted === earlier.wanted) return;
    const theirs = Math.max(0, level - earlier.added);
    const highest = readNumber(CONFIG, "DND5E.conditionTypes.exhaustion.levels") ?? Infinity;
    const added = Math.min(wanted, highest - theirs);
    await actor.update({
      system: { attributes: { exhaustion: theirs + added } },
      flags: { pifia: { exhaustion: { wanted, added } } },
    });
  },

  // No field gives advantage on attacks, nor on saves in 5.0, so it is given as the roll is being set up.
  watchRolls(conditionsOf) {
    Hooks.on("dnd5e.preRollD20Test", (config) => {
      const name = rollName(config);
      const own = conditionsOf(
        config.subject instanceof Actor ? config.subject : (config.subject?.actor ?? null),
      );
      const [target, another] = name === "attack" ? game.user.targets : [];
      const theirs = target && !another ? conditionsOf(target.actor) : [];
      for (const mode of /** @type {const} */ (["advantage", "disadvantage"])) {
        const gives = (/** @type {string} */ roll) => (/** @type {Borne} */ borne) =>
          borne[mode]?.includes(roll);
        if (own.some(gives(name)) || theirs.some(gives("attacks_against"))) config[mode] = true;
      }
    });
  },
};

/** @param {Dnd5eRollConfig} config */
function rollName({ hookNames, ability }) {
  const names = hookNames.map((name) => name.toLowerCase());
  if (names.includes("attack")) return "attack";
  return names.includes("abilitycheck") ? "ability_check" : `${ability}_save`;
}
