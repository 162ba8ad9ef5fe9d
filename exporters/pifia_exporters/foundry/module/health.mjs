/**
 * An actor's hit points, wherever its system keeps them.
 *
 * @import { Effect } from "pifia/protocol"
 * @import { Receipt } from "../../client/receipts.mjs"
 * @import { Victim } from "./systems/sheet.mjs"
 */

import { hpChange } from "../../client/receipts.mjs";
import { read, readNumber } from "./data.mjs";
import { setting } from "./settings.mjs";
import { addTo } from "./stored.mjs";
import { sheet } from "./systems/sheets.mjs";

/** @typedef {NonNullable<ReturnType<typeof health>>} Health */
/**
 * @typedef {object} Blow  A change to hit points, with what a game system needs to know of it.
 * @property {Extract<Effect, { kind: "hp" }>} effect
 * @property {Item | null} weapon
 * @property {boolean} fatal  The same result kills its victim, so nothing resists it.
 */

/** @type {WeakSet<Actor>} */
const changing = new WeakSet();

/**
 * The field that the GM picked, or else the token's first bar, or else the system's own.
 * Its `value` counts the buffers, such as temporary HP, since they go first. `own` doesn't.
 * @param {Actor} actor
 * @param {TokenDocument | null} token
 */
export function health(actor, token) {
  const bar = (token ?? actor.prototypeToken).getBarAttribute("bar1");
  const barPath = bar && (bar.type === "bar" ? `${bar.attribute}.value` : bar.attribute);
  const path = setting("fields").hp || barPath || sheet().damage?.path;
  const own = readNumber(actor.system, path ?? "");
  if (!path || own === null) return null;
  const pool = path.endsWith(".value") ? path.slice(0, -".value".length) : null;
  const buffers = Object.entries(pool ? sheet().buffers() : {}).map(([name, beside]) => {
    const path = `${pool}.${beside}`;
    return { name, path, amount: readNumber(actor.system, path) ?? 0 };
  });
  const limits = [setting("fields").max_hp ?? "", `${pool}.effectiveMax`, `${pool}.max`];
  const max = limits.map((limit) => readNumber(actor.system, limit)).find((limit) => limit !== null) ?? null;
  const value = buffers.reduce((sum, { amount }) => sum + amount, own);
  return { path, pool, buffers, own, value, max: max !== null && max >= 0 ? max : null };
}

/**
 * Whether it is Pifia that is changing its hit points at this moment.
 * @param {Actor} actor
 */
export function isBeingChanged(actor) {
  return changing.has(actor);
}

/**
 * What a blow comes to after the victim's immunities, resistances and weaknesses.
 * @param {Victim} victim
 * @param {Blow} blow
 */
export async function foresee({ actor, token }, blow) {
  const system = systemFor(health(actor, token));
  const typed = typedParts(blow);
  if (!system || !typed.length) return blow.effect.amount;
  const rest = typed.reduce((sum, { amount }) => sum - amount, blow.effect.amount);
  return rest + (await system.foresee(actor, typed, blow.weapon));
}

/**
 * Returns the change that really happened, and what the card and an undo need to know of it.
 * @param {Victim} victim
 * @param {Health} before
 * @param {Blow} blow
 * @param {Receipt[]} undoing
 * @returns {Promise<Partial<Receipt>>}
 */
export async function changeHealth(victim, before, blow, undoing) {
  const { actor, token } = victim;
  const { amount, delta, reverses } = blow.effect;
  const foreseen = reverses ? amount : await foresee(victim, blow);
  changing.add(actor);
  try {
    if (reverses) await putBack(actor, before, delta, undoing);
    else await strike(victim, before, blow, foreseen);
  } finally {
    changing.delete(actor);
  }
  const after = health(actor, token) ?? before;
  const change = after.value - before.value;
  /** @type {NonNullable<Receipt["memo"]>} */
  const memo = { from: before.own };
  for (const [index, { name, amount }] of before.buffers.entries())
    memo[name] = Math.max(0, amount - (after.buffers[index]?.amount ?? 0));
  if (before.own > 0 && after.own <= 0) memo.fell = true;
  if (!reverses && foreseen >= 0 && systemFor(before) && typedParts(blow).length) {
    // Hit points that stop at 0 don't show how large the blow was.
    const taken = after.own > 0 ? Math.abs(change) : Math.max(foreseen, -change);
    if (taken !== amount) memo.taken = taken;
  }
  return { change, memo };
}

/**
 * The system's way of dealing damage, unless the GM keeps hit points somewhere else.
 * @param {Health | null} hp
 */
function systemFor(hp) {
  const { damage } = sheet();
  return damage && damage.path === hp?.path ? damage : null;
}

/** @param {Blow} blow */
function typedParts({ effect, fatal }) {
  return fatal ? [] : (effect.parts ?? []).filter(({ type, amount }) => type && amount > 0);
}

/**
 * @param {Victim} victim
 * @param {Health} before
 * @param {Blow} blow
 * @param {number} foreseen
 */
async function strike(victim, before, blow, foreseen) {
  const { actor } = victim;
  const { path, pool, own } = before;
  const [system, typed] = [systemFor(before), typedParts(blow)];
  // What has no type, such as half of one's HP, must not be resisted. With any of that, the system gets a total.
  const allTyped =
    typed.length > 0 && typed.length === blow.effect.parts?.filter(({ amount }) => amount).length;
  const max = before.max ?? Infinity;
  const delta = Math.min(hpChange(foreseen, before.value), Math.max(0, max - own));
  if (!allTyped && !delta) return;
  if (await system?.deal(victim, allTyped ? typed : -delta, blow.weapon)) return;
  // Core's own method is next best, since other modules hook into it. But it would concatenate HP that are stored
  // as text, and clip HP that are over the maximum. In those cases the fields are written directly.
  if (!system && typeof read(actor.system, path) !== "string" && own <= max) {
    const isBar = pool !== null && read(actor.system, `${pool}.max`) !== undefined;
    await actor.modifyTokenAttribute(isBar ? pool : path, delta, true, isBar);
    return;
  }
  /** @type {Record<string, number>} */
  const deltas = {};
  let left = delta;
  for (const buffer of before.buffers) {
    const absorbed = Math.min(buffer.amount, Math.max(0, -left));
    deltas[buffer.path] = -absorbed;
    left += absorbed;
  }
  await addTo(actor, { ...deltas, [path]: left });
}

/**
 * An undo gives each buffer back what it lost, and takes healing back from the hit points alone. It goes no further
 * than the maximum or 0, unless the hit points started from beyond them.
 * @param {Actor} actor
 * @param {Health} before
 * @param {number} delta
 * @param {Receipt[]} undoing
 */
async function putBack(actor, before, delta, undoing) {
  /** @type {Record<string, number>} */
  const deltas = {};
  let left = delta;
  for (const { name, path } of before.buffers) {
    const lost = undoing.reduce((sum, { memo }) => sum + Number(memo?.[name] ?? 0), 0);
    deltas[path] = lost;
    left -= lost;
  }
  const from = Number(undoing[0]?.memo?.from ?? 0);
  const [lowest, highest] = [
    Math.min(0, from, before.own),
    Math.max(before.max ?? Infinity, from, before.own),
  ];
  const own = Math.min(Math.max(before.own + left, lowest), highest);
  await addTo(actor, { ...deltas, [before.path]: own - before.own }, systemFor(before)?.undoOptions);
}
