/**
 * The macros of a game with no Mod: what the GM pastes in, and how its whisper is read.
 *
 * @import { Request } from "../../client/link.mjs"
 */

import { findTrigger } from "../../client/triggers.mjs";

const SEPARATOR = "¦";

/**
 * @param {string} key
 * @param {(key: string) => string} t
 */
export function macros(key, t) {
  // The name goes last in each token's part, and is the only thing there that a person typed.
  const token = (/** @type {string} */ who) =>
    ["token_id", "bar1", "bar1|max", "token_name"].map((field) => `@{${who}|${field}}`).join(";");
  const attack = `?{${t("which_attack")}|${t("melee")},melee|${t("ranged")},ranged}`;
  const lines = {
    critical: [`${attack}-critical`, `?{${t("ask_damage")}|}`, token("selected"), token("target")],
    fumble: [`${attack}-fumble`, `?{${t("ask_damage")}|}`, token("selected")],
    its_turn: ["turn", "", token("selected")],
    end_scene: ["end"],
  };
  return Object.entries(lines).map(([name, parts]) => ({
    name: t(name),
    text: `/w gm PIFIA1 ${key} ${parts.join(SEPARATOR)}`,
  }));
}

/**
 * @param {string} event_id
 * @param {string} text
 * @returns {Request | null}
 */
export function readMacro(event_id, text) {
  const [kind = "", damage, ...parts] = text.split(SEPARATOR);
  const whole = (/** @type {string | undefined} */ value) =>
    /^-?\d{1,6}$/.test(value?.trim() ?? "") ? Number(value) : null;
  const tokens = parts.map((part) => {
    const [id = "", hp, max, ...name] = part.split(";");
    return { id: id.trim(), hp: whole(hp), max_hp: whole(max), name: name.join(";") };
  });
  const [attacker, target] = tokens;
  if (kind === "end") return { method: "end_scene", params: { event_id } };
  if (!attacker) return null;
  if (kind === "turn") return { method: "turn", params: { event_id, active: [attacker.id], tokens } };
  const trigger = findTrigger(kind);
  if (!trigger) return null;
  const { attack, outcome } = trigger;
  if (tokens.length !== (outcome === "critical" ? 2 : 1)) return null; // A name has the separator in it.
  // A macro can't see the board, so a stand-in makes the bridge ask whether anyone else is hit.
  const board = [...tokens, { id: "bystander", name: chrome.i18n.getMessage("someone_else") }];
  const weapon = { damage: damage?.trim() || null };
  return {
    method: "roll",
    params: { event_id, attack, outcome, attacker: attacker.id, target: target?.id, tokens: board, weapon },
  };
}
