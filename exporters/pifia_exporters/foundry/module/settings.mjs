/** @import { Settings } from "pifia/foundry" */

import { NO_PACK } from "../../client/summary.mjs";

/** Fires `kept`, on every client, when the world's copy of the live state has been written. */
export const settingChanges = new EventTarget();

export function registerSettings() {
  game.settings.register("pifia", "preview", {
    name: "PIFIA.preview_setting",
    hint: "PIFIA.preview_hint",
    scope: "world",
    config: true,
    type: Boolean,
    default: true,
  });
  const choice = /** @type {const} */ ({ scope: "world", type: Boolean, default: false });
  game.settings.register("pifia", "players_only", {
    ...choice,
    name: "PIFIA.players_only_setting",
    hint: "PIFIA.players_only_hint",
    config: true,
  });
  game.settings.register("pifia", "degrees", {
    ...choice,
    name: "PIFIA.degrees_setting",
    hint: "PIFIA.degrees_hint",
    config: game.system.id === "pf2e",
  });
  // Players can read a world's settings, so the pairing code stays in this browser.
  const local = /** @type {const} */ ({ scope: "client", config: false });
  game.settings.register("pifia", "secret", { ...local, type: String, default: "" });
  game.settings.register("pifia", "port", { ...local, type: Number, default: 7266 });
  game.settings.register("pifia", "welcomed", { ...local, type: Boolean, default: false });

  const shared = /** @type {const} */ ({ scope: "world", config: false });
  game.settings.register("pifia", "automatic", { ...shared, type: Boolean, default: true });
  game.settings.register("pifia", "fields", { ...shared, type: Object, default: {} });
  game.settings.register("pifia", "examples", { ...shared, type: Array, default: [] });
  game.settings.register("pifia", "receipts", { ...shared, type: Array, default: [] });
  game.settings.register("pifia", "clock", { ...shared, type: Object, default: {} });
  game.settings.register("pifia", "pack", { ...shared, type: Object, default: NO_PACK });
  const onChange = () => void settingChanges.dispatchEvent(new Event("kept"));
  game.settings.register("pifia", "kept", { ...shared, type: Object, default: {}, onChange });
  game.settings.register("pifia", "kept_pack", { ...shared, type: Object, default: {} });
}

/**
 * @template {keyof Settings} K
 * @param {K} key
 */
export function setting(key) {
  return /** @type {Settings[K]} */ (game.settings.get("pifia", /** @type {keyof Settings} */ (key)));
}
