/**
 * A history as a list, latest first: a card for each event, under the headings of its day and its round.
 *
 * @import { Question, Resolution } from "pifia/protocol"
 * @import { Entry } from "./pages.mjs"
 */

import { diceList } from "../../client/dice.mjs";
import { h } from "../../client/dom.mjs";
import { placeOf } from "../../client/ids.mjs";
import { known } from "../bridge.mjs";
import { keyed } from "../patch.mjs";
import { lang, t } from "../words.mjs";

/** @typedef {(entry: Entry) => HTMLElement | false} UndoButton */
/** @typedef {{ first: Entry, turn: Entry | null, cards: Entry[] }} Stretch  `turn` is a round's latest. */

const DAY = new Intl.DateTimeFormat(lang, { dateStyle: "full" });
const TIME = new Intl.DateTimeFormat(lang, { timeStyle: "short" });
const SIGNED = new Intl.NumberFormat(lang, { signDisplay: "exceptZero" });

/**
 * @param {Entry[]} entries  Oldest first.
 * @param {UndoButton} undoButton
 * @param {boolean} inRounds  False for the finds of a search, which lack the turns between them.
 */
export function feedItems(entries, undoButton, inRounds) {
  const days = Map.groupBy(entries, ({ resolution }) => DAY.format(new Date(resolution.at ?? 0)));
  return [...days].reverse().flatMap(([day, ofDay]) => {
    const stretches = inRounds
      ? rounds(ofDay)
      : ofDay.map((first) => ({ first, turn: null, cards: [first] }));
    const items = stretches
      .reverse()
      .flatMap(({ first, turn, cards }) => [
        ...(turn ? [keyed(`round ${first.resolution.seq}`, roundHeading(turn, undoButton))] : []),
        ...cards.reverse().map((entry) => keyed(placeOf(entry.resolution), card(entry, undoButton))),
      ]);
    return items.length ? [keyed(day, h("li", { className: "day" }, day)), ...items] : [];
  });
}

/**
 * Such as "Ana → Orc".
 * @param {Resolution | Question} told
 */
export function whoOnWhom({ attacker_name, target_name }) {
  return [attacker_name, target_name].filter(Boolean).join(" → ");
}

/**
 * Cuts a history into rounds, and the stretches outside any.
 * @param {Entry[]} entries
 */
function rounds(entries) {
  const folded = new Set(entries.filter(saysNothing).map(({ resolution }) => resolution.id));
  /** @type {Stretch[]} */
  const stretches = [];
  for (const entry of entries) {
    const { id, method, undoes, effects } = entry.resolution;
    const isTurn = method === "turn" && !entry.undone;
    let stretch = stretches.at(-1);
    const startsRound = isTurn && (!stretch?.turn || stretch.turn.round !== entry.round);
    if (!stretch || startsRound || (method === "end_scene" && !entry.undone)) {
      stretch = { first: entry, turn: null, cards: [] };
      stretches.push(stretch);
    }
    if (isTurn) stretch.turn = entry;
    const takesBackNothing = folded.has(undoes ?? "") && !effects.length;
    if (!folded.has(id) && !takesBackNothing) stretch.cards.push(entry);
  }
  return stretches;
}

/** @param {Entry} entry */
function saysNothing({ resolution }) {
  const { method, quiet, epoch, effects, rolls, questions, warnings } = resolution;
  // Release 0.1 marked nothing as quiet, and its Resolutions have no epoch.
  const isBare = [effects, rolls, questions, warnings].every((list) => !list.length);
  return (method === "turn" || method === "rolled") && (quiet || (!epoch && isBare));
}

/**
 * @param {Entry} turn
 * @param {UndoButton} undoButton
 */
function roundHeading(turn, undoButton) {
  const title = turn.round ? t("feed_round", { round: turn.round }) : t("turns");
  const undo = saysNothing(turn) && undoButton(turn);
  return h(
    "li",
    { className: "round" },
    h("h3", {}, title),
    undo && [h("small", {}, turn.resolution.text), undo],
  );
}

/**
 * @param {Entry} entry
 * @param {UndoButton} undoButton
 */
function card(entry, undoButton) {
  const { resolution, undone, delivery } = entry;
  const { table, visibility, at, notes } = resolution;
  const noted = new Set(notes.flatMap((note) => note.split("\n")));
  const story = resolution.text.split("\n").filter((line) => !noted.has(line));
  const kind = table ? (known.pack.tables[table]?.who === "target" ? "critical" : "fumble") : "minor";
  const effects = effectLines(entry);
  const facts = [
    resolution.method !== "act" && whoOnWhom(resolution) && h("b", {}, whoOnWhom(resolution)),
    at && Object.assign(h("time", {}, TIME.format(new Date(at))), { dateTime: at }),
    visibility !== "public" && h("span", {}, t("hidden")),
    undone && h("span", {}, t("undone")),
    delivery && !undone && h("span", { className: `delivery ${delivery}` }, t(`delivery_${delivery}`)),
  ];
  return h(
    "li",
    { className: `card ${kind} ${undone ? "undone" : ""}` },
    h("div", { className: "head" }, h("h3", {}, resolution.title), undoButton(entry)),
    h("p", { className: "facts" }, facts),
    h("p", { className: "story" }, story.join("\n")),
    notes.map((note) => h("p", { className: "note" }, note)),
    diceList(resolution.rolls, known.pack.rolls),
    effects.length > 0 && h("ul", { className: "effects" }, effects),
    entry.lacks_hit && !undone && h("p", { className: "note" }, t("lacks_hit")),
    resolution.warnings.map((warning) => h("p", { className: "notice" }, warning)),
  );
}

/**
 * The effects, and then any change of HP that the tabletop made differently.
 * @param {Entry} entry
 */
function effectLines({ resolution: { effects }, real_hp }) {
  const asked = new Map(
    effects.flatMap((effect) => (effect.kind === "hp" ? [[effect.token, effect.delta]] : [])),
  );
  const different = new Map(
    Object.entries(real_hp).filter(([token, real]) => real !== (asked.get(token) ?? 0)),
  );
  const lines = effects.map((effect) => {
    const hasTotals = effect.kind === "hp" && effect.before !== null && !different.has(effect.token);
    return h("li", {}, effect.text, hasTotals && h("small", {}, `${effect.before} → ${effect.after}`));
  });
  const corrections = [...different].map(([token, real]) => {
    const name = effects.find((effect) => effect.token === token)?.token_name ?? token;
    const text = real
      ? t("really_changed", { name, change: SIGNED.format(real) })
      : t("really_unchanged", { name });
    return h("li", { className: "really" }, text);
  });
  return [...lines, ...corrections];
}
