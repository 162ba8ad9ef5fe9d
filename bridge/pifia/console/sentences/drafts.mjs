/**
 * Unsaved drafts, kept in the browser for each pack and path, so that leaving a form loses nothing.
 *
 * @import { Draft } from "./view.mjs"
 */

import { jsonStore } from "../../client/storage.mjs";
import { known } from "../bridge.mjs";

/** Fires `change` when a draft comes or goes, in this tab or in another. */
export const drafts = new EventTarget();

const PREFIX = "pifia.draft.";
const prefix = () => `${PREFIX}${JSON.stringify(known.configuration?.file ?? "")}`;
const announce = () => drafts.dispatchEvent(new Event("change"));

addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && announce());

/**
 * Where one part's draft is kept. It stays that of the pack in play now, even if the GM then changes packs.
 * @param {string[]} path
 */
export function draftStore(path) {
  const key = prefix() + JSON.stringify(path);
  const store = jsonStore(localStorage, key, /** @type {Draft | null} */ (null));
  const exists = () => localStorage.getItem(key) !== null;
  return {
    load: store.load,
    exists,
    /** @param {Draft} draft */
    save(draft) {
      const isNew = !exists();
      store.save(draft);
      if (isNew) announce();
    },
    discard() {
      if (!exists()) return;
      localStorage.removeItem(key);
      announce();
    },
  };
}

/**
 * The paths that have a draft, in the pack in play.
 * @returns {string[][]}
 */
export function waitingDrafts() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix()));
  return keys.sort().map((key) => JSON.parse(key.slice(prefix().length)));
}

/** @param {string[]} path */
export function hasDraft(path) {
  return draftStore(path).exists();
}

/** @param {string[]} path */
export function discardDraft(path) {
  draftStore(path).discard();
}
