/**
 * Downloading a backup, and restoring one.
 *
 * @import { Methods } from "pifia/protocol"
 */

import { button, fill, h } from "../../client/dom.mjs";
import { link } from "../bridge.mjs";
import { report, toasts } from "../failures.mjs";
import { fromBase64, saveFile, toBase64 } from "../files.mjs";
import { keyed, patch } from "../patch.mjs";
import { modal, oneAtATime, panel } from "../shell.mjs";
import { lang, t } from "../words.mjs";

/** Well within a frame once it is base64, and quick enough for the bridge to take between two rolls. */
const PIECE_BYTES = 2 ** 18;

/** @typedef {(key: string, blanks?: Record<string, string | number>) => void} Tell */

export function backupsPanel() {
  const told = h("p", { role: "status" });
  const list = h("ul", { className: "backups" });
  /** @type {Tell} */
  const tell = (key, blanks) => fill(told, t(key, blanks));
  let busy = false;

  /** @param {() => Promise<void>} task */
  async function run(task) {
    if (busy) return;
    busy = true;
    fill(toasts); // The refusal of an earlier file would seem to be about this one.
    await task().catch((error) => {
      fill(told);
      report(error);
    });
    busy = false;
    await refresh();
  }

  const refresh = oneAtATime(async () => {
    const { backups } = await link.call("backups", {});
    const lines = backups.map(({ name, kind, made }) => {
      const when = new Date(made * 1000).toLocaleString(lang, { dateStyle: "medium", timeStyle: "short" });
      const label = `${when} · ${t(`backup_${kind.replace("-", "_")}`)}`;
      const ask = () => run(() => restore(label, async () => ({ name }), tell));
      const restoreIt = button(t("restore"), ask, { id: name, ariaLabel: `${t("restore")}: ${label}` });
      return keyed(name, h("li", {}, label, restoreIt));
    });
    patch(list, lines);
  });

  const picker = h("input", { type: "file", hidden: true });
  picker.onchange = () => {
    const file = picker.files?.[0];
    picker.value = ""; // So that choosing the same file again counts as a change.
    if (file) void run(() => restore(file.name, () => upload(file, tell), tell));
  };
  const buttons = [
    button(t("download_backup"), () => run(() => downloadBackup(tell))),
    button(t("restore_file"), () => picker.click()),
  ];
  const element = panel(
    "",
    t("backups"),
    h("p", {}, t("backups_intro")),
    h("div", { className: "row" }, buttons, picker),
    told,
    list,
  );
  return { element, refresh };
}

/** @param {Tell} tell */
export async function downloadBackup(tell) {
  tell("backup_making");
  const { name, size } = await link.call("backup", {});
  const pieces = [];
  let offset = 0;
  while (offset < (size ?? 0)) {
    const piece = fromBase64((await link.call("read_backup", { name, offset })).base64);
    if (!piece.size) throw new Error(t("backup_cut_short"));
    pieces.push(piece);
    offset += piece.size;
  }
  saveFile(name, new Blob(pieces));
  tell("backup_downloaded", { name });
}

/**
 * @param {File} file
 * @param {Tell} tell
 */
async function upload(file, tell) {
  /** @type {string | null} */
  let id = null;
  // Even an empty file is sent, so that the bridge says what is wrong with it.
  for (let offset = 0; offset === 0 || offset < file.size; offset += PIECE_BYTES) {
    tell("backup_sending", { percent: Math.floor((100 * offset) / (file.size || 1)) });
    const base64 = await toBase64(file.slice(offset, offset + PIECE_BYTES));
    /** @type {Methods["upload_backup"]["result"]} */
    const sent = await link.call("upload_backup", { upload: id, offset, base64 });
    id = sent.upload;
  }
  return { upload: id, name: Array.from(file.name).slice(-200).join("") };
}

/**
 * @param {string} label
 * @param {() => Promise<Methods["restore"]["params"]>} source
 * @param {Tell} tell
 */
async function restore(label, source, tell) {
  const dialog = modal(
    t("restore_title"),
    h("p", {}, label),
    h("p", {}, t("restore_warning")),
    h(
      "div",
      { className: "row" },
      button(t("cancel"), () => dialog.close()),
      button(t("restore"), () => dialog.close("restore"), { className: "primary" }),
    ),
  );
  await new Promise((closed) => dialog.addEventListener("close", closed));
  if (dialog.returnValue !== "restore") return;
  const params = await source();
  tell("backup_checking");
  await link.call("restore", params);
  tell("restored");
}
