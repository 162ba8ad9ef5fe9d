/**
 * The world's copy of the pack and of the live state, from which another computer, another GM or the other kind of
 * module carries on. Pifia makes the copy and decides whether it is news. This only stores it and hands it back.
 *
 * @import { Link } from "../../client/link.mjs"
 */

import { Offline } from "../../client/errors.mjs";
import { errandLink, isStandalone } from "./reaching.mjs";
import { setting } from "./settings.mjs";
import { notify } from "./text.mjs";

/** A roll, its offer and its ack come close together, and are kept in one write. */
const GATHER_MS = 200;

/** @type {string | undefined} The name of the Pifia that this tab has brought up to date. */
let keeper;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let due;
let writing = Promise.resolve();

/** The companion's module keeps a copy only in a world that has one. */
export function isKept() {
  return isStandalone() || hasCopy();
}

export function hasCopy() {
  return Boolean(setting("kept").keeper);
}

/** Whether another Pifia has written the copy since this tab's carried on from it. */
export function isOvertaken() {
  return keeper !== undefined && setting("kept").keeper !== keeper;
}

/**
 * Hands the copy to Pifia, waiting for as long as it takes to answer, and then makes that Pifia its keeper.
 * @param {AbortSignal} cancelled
 * @param {boolean} ignoringCopy  The GM has chosen to go on without one that can't be read.
 * @param {() => void} onWrongCode
 */
export function carryOn(cancelled, ignoringCopy, onWrongCode) {
  keeper = undefined;
  const link = errandLink();
  const done = new AbortController();
  const over = AbortSignal.any([cancelled, done.signal]);
  over.addEventListener("abort", () => link.stop());
  return new Promise((resolve, reject) => {
    const run = async () => {
      let read, state;
      do {
        read = setting("kept").base64;
        if (!ignoringCopy) await putBack(link);
        state = await link.call("take_out", {});
      } while (setting("kept").base64 !== read); // The host before has had a last word meanwhile.
      await writeState(state);
      if (!cancelled.aborted) keeper = state.keeper;
    };
    let was = link.status;
    const onChange = () => {
      if (link.status === was) return;
      was = link.status;
      if (was === "unpaired") onWrongCode();
      // After `Offline` the link connects again by itself, and this starts over.
      if (was === "online") run().then(resolve, (error) => error instanceof Offline || reject(error));
    };
    link.on("change", onChange, over);
    cancelled.addEventListener("abort", () => resolve(undefined));
    void link.start();
  }).finally(() => done.abort());
}

/** @param {Link} link */
async function putBack(link) {
  const { keeper: writer, base64: state } = setting("kept");
  const { base64, built_in } = setting("kept_pack");
  if (!writer) return;
  // One at a time, since each may fill a frame. The pack is first, as hidden rolls get their words from it.
  if (base64) {
    const { note } = await link.call("put_back", { keeper: writer, pack: { base64, built_in } });
    if (note) notify(note, "info");
  }
  await link.call("put_back", { keeper: writer, state });
}

/**
 * Fills the copy from a Pifia that has been playing this world without keeping one.
 * @param {Link} link
 */
export async function copyFrom(link) {
  const [pack, state] = [await link.call("take_out_pack", {}), await link.call("take_out", {})];
  await game.settings.set("pifia", "kept_pack", pack);
  await writeState(state);
}

/**
 * Keeps the copy up to date from the applier's tab.
 * @param {Link} link
 * @param {(error: unknown) => void} fail
 * @param {() => void} onStranger  Another Pifia is answering, as when the browser's storage has been cleared.
 */
export function keepUp(link, fail, onStranger) {
  const inTurn = (/** @type {() => Promise<unknown>} */ task) => {
    const ours = async () => void (link.isApplier && keeper && !isOvertaken() && (await task()));
    writing = writing.then(ours).catch((error) => void (error instanceof Offline || fail(error)));
    return writing;
  };
  const keepState = async () => {
    const state = await link.call("take_out", {});
    if (state.keeper !== keeper) onStranger();
    else if (!isOvertaken()) await writeState(state);
  };
  const keepPack = async () => {
    await keepState();
    if (!keeper) return;
    const pack = await link.call("take_out_pack", {});
    const { base64, built_in } = setting("kept_pack");
    if (isOvertaken() || (pack.base64 === base64 && pack.built_in === built_in)) return;
    await game.settings.set("pifia", "kept_pack", pack);
  };
  const now = () => {
    clearTimeout(due);
    due = undefined;
    return inTurn(keepState);
  };
  const soon = () => void (due ??= keeper ? setTimeout(now, GATHER_MS) : undefined);
  return { now, soon, pack: () => inTurn(keepPack) };
}

/** @param {{ keeper: string, base64: string }} state */
async function writeState(state) {
  const [stored, user] = [setting("kept"), game.user.id];
  if (stored.keeper === state.keeper && stored.base64 === state.base64 && stored.user === user) return;
  await game.settings.set("pifia", "kept", { ...state, user });
}
