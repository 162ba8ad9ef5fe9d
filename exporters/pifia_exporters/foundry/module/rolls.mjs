/**
 * Turning an attack into a `roll` event.
 *
 * @import { Methods, Weapon } from "pifia/protocol"
 * @import { Fighter } from "./tokens.mjs"
 */

import { freshId } from "../../client/random.mjs";
import { fighterOf, sheetOf } from "./fighters.mjs";
import { link } from "./host.mjs";
import { heldBy, recallWeapon } from "./memory.mjs";
import { sheet } from "./systems/sheets.mjs";
import { t } from "./text.mjs";
import { anyHidden, idOf, snapshot } from "./tokens.mjs";

/** @typedef {Methods["roll"]["params"]} RollEvent */
/**
 * @typedef {object} Attack  What a chat message says of an attack.
 * @property {Pick<RollEvent, "attack" | "outcome" | "attack_roll" | "natural" | "table" | "row" | "rolls">} roll
 * @property {Fighter[]} [targets]
 * @property {Item | null} [item]
 * @property {Weapon} [weapon]
 */

/**
 * @param {Pick<RollEvent, "event_id" | "visibility" | "context">} event
 * @param {Fighter} attacker
 * @param {Attack} attack
 */
export async function sendAttack(event, attacker, { roll, targets = [], item, weapon }) {
  const [target, another] = targets.filter((token) => idOf(token) !== idOf(attacker));
  const used = item ?? heldBy(sheetOf(attacker));
  const fromSystem = Object.entries(weapon ?? {}).filter(([, value]) => value != null);
  const known = { ...recallWeapon(sheetOf(attacker), used), ...Object.fromEntries(fromSystem) };
  const { damageOf } = sheet().weapons;
  // If the system can't say, the bridge asks the GM.
  if (!known.damage && used && damageOf) known.damage = await damageOf(used).catch(() => null);
  return link.send("roll", {
    ...event,
    ...roll,
    attacker: idOf(attacker),
    // With several targets the bridge will say if it needs one, and the GM will pick.
    target: target && !another ? idOf(target) : null,
    tokens: snapshot(attacker, target),
    weapon: known,
    context: { ...event.context, weapon: used?.uuid, hidden: anyHidden([attacker]) },
  });
}

/**
 * Plays an undone roll again on the tokens as they are now.
 * @param {string} id
 * @param {{ sameDice: boolean, target?: string, damage?: number | null }} changes
 */
export async function rollAgain(id, { sameDice, target, damage }) {
  const { rolls, row, ...event } = await link.call("record", { resolution: id });
  const attacker = fighterOf(event.attacker);
  if (!attacker) throw new Error(t("token_gone"));
  const victim = fighterOf(target || event.target);
  await link.send("roll", {
    ...event,
    event_id: freshId(),
    target: victim && idOf(victim),
    tokens: snapshot(attacker, victim),
    rolls: sameDice ? { ...rolls, damage: damage ?? rolls.damage } : {},
    row: sameDice ? row : null,
  });
}
