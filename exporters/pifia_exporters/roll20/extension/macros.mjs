/**
 * The macros of a game with no Mod: what the GM pastes in, and how its whisper is read.
 *
 * @import { Request } from "../../client/link.mjs"
 */

import { findTrigger } from "../../client/triggers.mjs";
import { askDuration, secondsIn } from "../durations.mjs";
import { fromText } from "../weapons.mjs";

const SEPARATOR = "¦";

/**
 * @param {string} key
 * @param {number} bar  The one that holds the HP.
 * @param {(key: string) => string} t
 */
export function macros(key, bar, t) {
  // The name goes last in each token's part, and is the only thing there that a person typed.
  const token = (/** @type {string} */ who) =>
    ["token_id", `bar${bar}`, `bar${bar}|max`, "token_name"].map((field) => `@{${who}|${field}}`).join(";");
  const attack = `?{${t("which_attack")}|${t("melee")},melee|${t("ranged")},ranged}`;
  const lines = {
    critical: [`${attack}-critical`, `?{${t("ask_damage")}|}`, token("selected"), token("target")],
    fumble: [`${attack}-fumble`, `?{${t("ask_damage")}|}`, token("selected")],
    its_turn: ["turn", "", token("selected")],
    it_attacked: ["attacked", "", token("selected")],
    it_is_down: ["down", "", token("selected")],
    time_passes: ["time", askDuration(t)],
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
 * @param {Record<string, string>} damageTypes  The pack's.
 * @returns {Request | null} Null if it can't be read.
 */
export function readMacro(event_id, text, damageTypes) {
  const [kind = "", typed = "", ...parts] = text.split(SEPARATOR);
  const whole = (/** @type {string | undefined} */ value) =>
    /^-?\d{1,6}$/.test(value?.trim() ?? "") ? Number(value) : null;
  const tokens = parts.map((part) => {
    const [id = "", hp, max, ...name] = part.split(";");
    return { id: id.trim(), hp: whole(hp), max_hp: whole(max), name: name.join(";") };
  });
  const [attacker, target] = tokens;
  if (kind === "end") return { method: "end_scene", params: { event_id } };
  if (kind === "time") {
    const seconds = secondsIn(typed);
    return seconds === null ? null : { method: "pass_time", params: { event_id, seconds } };
  }
  if (!attacker) return null;
  if (kind === "attacked") {
    return { method: "rolled", params: { event_id, token: attacker.id, name: "attack", tokens } };
  }
  if (kind === "down") {
    return { method: "roll", params: { event_id, trigger: "down", attacker: attacker.id, tokens } };
  }
  if (kind === "turn") return { method: "turn", params: { event_id, active: [attacker.id], tokens } };
  const trigger = findTrigger(kind);
  if (!trigger) return null;
  const { attack, outcome } = trigger;
  if (tokens.length !== (outcome === "critical" ? 2 : 1)) return null; // A name has the separator in it.
  // A macro can't see the board, so a stand-in makes the bridge ask whether anyone else is hit.
  const board = [...tokens, { id: "bystander", name: chrome.i18n.getMessage("someone_else") }];
  const weapon = fromText(typed, damageTypes);
  return {
    method: "roll",
    params: { event_id, attack, outcome, attacker: attacker.id, target: target?.id, tokens: board, weapon },
  };
}
