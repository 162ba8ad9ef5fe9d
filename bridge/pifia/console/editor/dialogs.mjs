/**
 * Renaming, copying and removing a table, a condition or the like.
 *
 * @import { Desk, Entry } from "./desk.mjs"
 */

import { button, h, labelled, select } from "../../client/dom.mjs";
import { link } from "../bridge.mjs";
import { discardDraft } from "../sentences/drafts.mjs";
import { confirming, modal } from "../shell.mjs";
import { t } from "../words.mjs";
import { partButton, usesOf } from "./controls.mjs";
import { triggerNames } from "./triggers.mjs";

/**
 * @param {Desk} desk
 * @param {Entry} entry
 */
export function manageButtons(desk, entry) {
  return [
    partButton(t("rename"), entry.name, () => offerToRename(desk, entry)),
    partButton(t("make_copy"), entry.name, () => offerToCopy(desk, entry)),
    partButton(t("remove"), entry.name, (place) => offerToRemove(desk, entry, place)),
  ];
}

/**
 * @param {string} title
 * @param {string} verb
 * @param {string} value
 * @param {(name: string) => Promise<unknown>} act
 */
function askForName(title, verb, value, act) {
  const name = h("input", { type: "text", name: "name", value, maxLength: 200, autocomplete: "off" });
  const dialog = confirming(title, verb, () => act(name.value), labelled(t("name"), name));
  name.select();
  return dialog;
}

/**
 * @param {Desk} desk
 * @param {Entry} entry
 */
function offerToRename(desk, { path, name: old, version }) {
  askForName(t("rename_title", { name: old }), t("rename"), old, async (name) => {
    await link.call("rename_part", { path, name, version });
    await desk.refresh();
  });
}

/**
 * @param {Desk} desk
 * @param {Entry} entry
 */
function offerToCopy(desk, { path, name: old }) {
  const title = t("copy_title", { name: old });
  const dialog = askForName(title, t("make_copy"), t("copy_name", { name: old }), async (name) => {
    const copy = await link.call("copy_part", { path, name });
    dialog.close();
    await desk.show(copy.path);
  });
}

/**
 * Only a table is asked about, as it is much to lose sight of. The rest go at once, and Undo is at hand.
 * @param {Desk} desk
 * @param {Entry} entry
 * @param {Element} place
 */
function offerToRemove(desk, entry, place) {
  const { path, name, version } = entry;
  if (entry.uses) return explainUses(desk, entry);
  const remove = async (/** @type {string | null} */ heir) => {
    await link.call("remove_part", { path, version, heir });
    discardDraft(path);
  };
  if (path[0] !== "tables" || !desk.table) return desk.run(place, () => remove(null));

  const { id, orphans, heir } = desk.table;
  const others = desk.entries("tables").filter((other) => other.mark !== "removed" && other.path[1] !== id);
  const options = others.map((other) => /** @type {const} */ ([other.path[1] ?? "", other.name]));
  const heirs = select([["", t("no_heir")], ...options], heir);
  const dialog = confirming(
    t("remove_table_sure", { name }),
    t("remove"),
    async () => {
      await remove(heirs.value || null);
      dialog.close();
      await desk.run(place, () => {});
    },
    h("p", {}, t(entry.mark === "own" || !desk.outline?.base ? "remove_own_hint" : "remove_inherited_hint")),
    orphans.length > 0 && labelled(t("heir", { attacks: triggerNames(orphans) }), heirs),
  );
}

/**
 * @param {Desk} desk
 * @param {Entry} entry
 */
function explainUses(desk, entry) {
  const close = () => dialog.close();
  /** @type {HTMLDialogElement} */
  const dialog = modal(
    t("in_use_title", { name: entry.name }),
    h("p", {}, t("in_use_hint")),
    usesOf(desk, entry, close),
    h("div", { className: "row" }, button(t("close"), close)),
  );
}
