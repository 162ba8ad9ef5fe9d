// What the Mod and the extension's content script share. Neither can import, so this is a plain script.

/** Starts each whisper that is meant for the extension, and not for the GM. */
const MARK = "PIFIA1";
/** Roll20 doesn't say how long a chat line may be, so messages go in short pieces. */
const PIECE_LENGTH = 1500;
const BASE64URL = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/**
 * Makes text safe to put in one chat line. `CHAT_SYNTAX` and `LOOK_ALIKES` come from `escaping.py`.
 * @param {unknown} text
 */
function escapeChat(text) {
  return String(text)
    .replace(new RegExp(CHAT_SYNTAX, "g"), (character) => LOOK_ALIKES[character] ?? " ")
    .replace(/\s+/g, " ");
}

/**
 * Turns and attacks that change nothing stay out of chat. The GM asks for time to pass, and must see that it has.
 * @param {import("pifia/protocol").Resolution} resolution
 */
function hasCard({ quiet, method }) {
  return !quiet || method === "pass_time";
}

/**
 * The chat line that shows a Resolution, in Roll20's default template.
 * @param {import("pifia/protocol").Resolution} resolution
 * @param {(key: string) => string} say
 */
function cardFor({ title, text, notes = [], rolls, effects, visibility }, say) {
  const dice = rolls.map((roll) =>
    roll.dice ? `${roll.formula} (${roll.dice.join(", ")}) = ${roll.total}` : roll.total,
  );
  const lines = text.split("\n");
  const fields = [
    ["name", title],
    [say("card_result"), lines.filter((line) => !notes.includes(line)).join(" ")],
    [say("card_notes"), notes.join(" ")],
    [say("card_dice"), dice.join(" · ")],
    [say("card_effects"), effects.map((effect) => effect.text).join(" ")],
  ];
  const template = fields
    .filter(([, value]) => value)
    .map(([key, value]) => `{{${key}=${escapeChat(value)}}}`);
  return `${visibility === "public" ? "" : "/w gm "}&{template:default} ${template.join(" ")}`;
}

/**
 * Regroups bits, as base64 does. The sandbox has no `btoa`.
 * @param {number[]} values
 * @param {number} from  Bits in each value given.
 * @param {number} to  Bits in each value returned.
 */
function regroup(values, from, to) {
  const regrouped = [];
  let [bits, count] = [0, 0];
  for (const value of values) {
    bits = ((bits << from) | value) & 0xffff;
    count += from;
    for (; count >= to; count -= to) regrouped.push((bits >> (count - to)) & (2 ** to - 1));
  }
  return from > to && count ? [...regrouped, (bits << (to - count)) & (2 ** to - 1)] : regrouped;
}

/**
 * A message as words that chat can't evaluate, each `id index count base64url`.
 * @param {unknown} message
 */
function toPieces(message) {
  const ascii = JSON.stringify(message).replace(
    /[^ -~]/g,
    (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  const digits = regroup(
    [...ascii].map((c) => c.charCodeAt(0)),
    8,
    6,
  );
  const pieces =
    digits
      .map((digit) => BASE64URL[digit])
      .join("")
      .match(new RegExp(`.{1,${PIECE_LENGTH}}`, "g")) ?? [];
  const id = Math.random().toString(36).slice(2);
  return pieces.map((piece, index) => `${id} ${index} ${pieces.length} ${piece}`);
}

/** Puts messages back together from pieces that may come twice or out of order. */
class Assembler {
  constructor() {
    /** @type {Map<string, Map<number, string>>} */
    this.partial = new Map();
  }

  /**
   * @param {string[]} words
   * @returns {unknown} The message, once it is whole.
   */
  take([id = "", index, count, piece = ""]) {
    const pieces = (this.partial.get(id) ?? new Map()).set(Number(index), piece);
    this.partial.set(id, pieces);
    if (pieces.size !== Number(count)) return undefined;
    this.partial.delete(id);
    const text = [...pieces]
      .sort(([a], [b]) => a - b)
      .map(([, each]) => each)
      .join("");
    const codes = regroup(
      [...text].map((digit) => BASE64URL.indexOf(digit)),
      6,
      8,
    );
    return JSON.parse(codes.map((code) => String.fromCharCode(code)).join(""));
  }
}
