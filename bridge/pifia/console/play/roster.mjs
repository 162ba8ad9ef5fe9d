/**
 * The physical table's tokens, in turn order. The console is their tabletop, so it owns their hit points.
 *
 * The working copy is in the browser, where every tab sees it at once. The bridge keeps another, which
 * brings it back in a different browser or after the browser's data is cleared, and which goes in a backup.
 *
 * @import { Effect, Resolution, Token } from "pifia/protocol"
 * @import { Link } from "../../client/link.mjs"
 * @import { Receipt, Receipts } from "../../client/receipts.mjs"
 */

import { Offline } from "../../client/errors.mjs";
import { placeOf } from "../../client/ids.mjs";
import { jsonStore } from "../../client/storage.mjs";
import { link } from "../bridge.mjs";
import { oneAtATime, report } from "../shell.mjs";
import { t } from "../words.mjs";

/**
 * @typedef {object} Fighter
 * @property {string} id
 * @property {string} name
 * @property {"party" | "foes"} side
 * @property {number} hp
 * @property {number} max_hp
 * @property {number} column
 * @property {number} row
 * @property {Record<string, number>} attributes
 * @property {string[]} tags
 * @property {{ damage: string | null, magical: boolean | null, thrown: boolean | null,
 *   type?: string | null, tags?: string[] }} weapon
 * @property {boolean} dead
 * @property {{ id: string, text: string }[]} lost
 */
/** @typedef {{ format: 1, revision: number, fighters: Fighter[], receipts: Receipts[] }} Saved */

export const COLUMNS = 12;
export const ROWS = 6;

/**
 * @param {string} id
 * @param {Partial<Fighter>} traits
 * @returns {Fighter}
 */
export function newFighter(id, traits) {
  const weapon = { damage: null, magical: null, thrown: null };
  return {
    id,
    name: "",
    side: "foes",
    hp: 10,
    max_hp: 10,
    column: 0,
    row: 0,
    attributes: {},
    tags: [],
    weapon,
    dead: false,
    lost: [],
    ...traits,
  };
}

function sampleParty() {
  const party = /** @type {const} */ ([
    ["ana", "Ana", "party", 24, "1d8+2", 9, 5, 4, 2],
    ["orc", t("sample_orc"), "foes", 30, "1d10+1", 5, 6, 5, 2],
    ["bruno", "Bruno", "party", 18, "1d6+1", 12, 3, 2, 3],
    ["goblin", t("sample_goblin"), "foes", 9, "1d4+1", 11, 1, 8, 2],
  ]);
  return party.map(([id, name, side, hp, damage, agility, constitution, column, row]) => {
    const attributes = { agility, constitution, observation: 8, appearance: 8, defensive_armor: 1, aim: 8 };
    const weapon = { damage, magical: false, thrown: false };
    return newFighter(id, { name, side, hp, max_hp: hp, column, row, attributes, weapon });
  });
}

/** @type {Saved} */
const SAMPLE = { format: 1, revision: 0, fighters: sampleParty(), receipts: [] };
const store = jsonStore(localStorage, "pifia.roster", SAMPLE);
/** The latest revision that the bridge is known to have had. */
const confirmed = jsonStore(localStorage, "pifia.roster.confirmed", 0);
let inStep = false;

const backUp = oneAtATime(async () => {
  if (!inStep) return;
  const saved = store.load();
  await link.call("roster", { text: JSON.stringify(saved.revision ? saved : null) });
  confirmed.save(saved.revision);
});

/** Fires `change`, for changes in other tabs too, and `step` when `inStep` is set. */
export const roster = new EventTarget();
addEventListener("storage", () => roster.dispatchEvent(new Event("change")));

export const fighters = () => store.load().fighters;

/** @param {string | null | undefined} id */
export const fighter = (id) => fighters().find((other) => other.id === id);

/** @param {(saved: Saved) => unknown} edit */
export function change(edit) {
  const saved = store.load();
  edit(saved);
  store.save({ ...saved, revision: saved.revision + 1 });
  roster.dispatchEvent(new Event("change"));
  void backUp();
}

/**
 * @param {string} id
 * @param {(fighter: Fighter) => unknown} edit
 */
export function changeFighter(id, edit) {
  change((saved) => saved.fighters.filter((other) => other.id === id).forEach(edit));
}

/** Settles whose copy is the right one. It runs at each connection, before anything is applied or saved. */
async function catchUp() {
  const before = confirmed.load();
  const { text } = await link.call("roster", {});
  const kept = read(text);
  // The bridge's is older than one that it has confirmed only if a backup has been restored.
  const restored = kept && kept.revision < Math.min(before, confirmed.load());
  if (kept && (restored || kept.revision >= store.load().revision)) {
    if (kept === SAMPLE) localStorage.removeItem("pifia.roster");
    else store.save(kept);
    confirmed.save(kept.revision);
    setInStep(true);
  } else {
    setInStep(true);
    void backUp();
  }
  roster.dispatchEvent(new Event("change"));
}

/**
 * @param {string | null} text  The bridge's copy. It says `null` while the sample party is untouched.
 * @returns {Saved | undefined}  Nothing if it has none that can be used.
 */
function read(text) {
  try {
    const kept = JSON.parse(text ?? "") ?? SAMPLE;
    return Array.isArray(kept.fighters) && Array.isArray(kept.receipts) ? kept : undefined;
  } catch {
    return undefined;
  }
}

/** @param {boolean} value */
function setInStep(value) {
  inStep = value;
  roster.dispatchEvent(new Event("step"));
}

/**
 * Keeps the link that applies to the roster connected only while the roster is known to be the right one.
 * @param {Link} applying
 */
export function connectWhileInStep(applying) {
  const follow = () => (inStep ? applying.start() : applying.stop());
  roster.addEventListener("step", follow);
  void follow();
}

let online = false;
link.on("change", () => {
  if (online === (link.status === "online")) return;
  online = !online;
  if (!online) return setInStep(false);
  catchUp().catch((error) => {
    if (error instanceof Offline) return;
    report(error); // The browser's copy is still good to play with.
    setInStep(true);
  });
});

export const receipts = {
  load: () => store.load().receipts,
  save: (/** @type {Receipts[]} */ all) => change((saved) => (saved.receipts = all)),
};

/** @returns {Token[]} */
export function snapshot() {
  return fighters().map(({ id, name, hp, max_hp, side, tags, attributes, column, row }) => {
    return { id, name, hp, max_hp, side, tags, attributes, x: column + 0.5, y: row + 0.5 };
  });
}

/**
 * @param {Effect} effect
 * @param {Resolution} resolution
 * @param {Receipt[]} undoing
 * @returns {Promise<Partial<Receipt>>}
 */
export async function applyEffect(effect, resolution, undoing) {
  /** @type {Partial<Receipt>} */
  let receipt = { skipped: true };
  changeFighter(effect.token, (it) => {
    const memo = undoing[0]?.memo;
    receipt = {};
    if (effect.kind === "hp") {
      receipt.change = Math.min(effect.delta, Math.max(0, it.max_hp - it.hp));
      it.hp += receipt.change;
    } else if (effect.kind === "attribute") {
      const value = it.attributes[effect.attribute];
      if (value === undefined) receipt.skipped = true;
      else it.attributes[effect.attribute] = value + effect.delta;
    } else if (effect.kind === "item") {
      receipt.memo = { loss: `${placeOf(resolution)}.${effect.item}` };
      if (effect.change === "restored") it.lost = it.lost.filter(({ id }) => id !== memo?.loss);
      else it.lost.push({ id: String(receipt.memo.loss), text: effect.text });
    } else {
      receipt.memo = { wasDead: it.dead };
      it.dead = effect.kind === "death" || Boolean(memo?.wasDead);
    }
  });
  return receipt;
}
