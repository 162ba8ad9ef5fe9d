/**
 * Downloading the pack for a friend, and opening one of theirs.
 *
 * @import { Desk } from "./desk.mjs"
 */

import { button, fill, h } from "../../client/dom.mjs";
import { known, link, refresh } from "../bridge.mjs";
import { attempt, Mistake } from "../failures.mjs";
import { fromBase64, saveFile, toBase64 } from "../files.mjs";
import { modal, panel } from "../shell.mjs";
import { t } from "../words.mjs";
import { leftBehind, offerTables, tableNames } from "./left-behind.mjs";

/** What still fits in a frame once it is base64. Compressed, that is a pack of several megabytes. */
const MOST_BYTES = 700_000;
/** No pack may be larger, so such a file is not worth compressing. */
const LARGEST_PACK = 40_000_000;
const TABLES_NAMED = 12;

/** @param {Desk} desk */
export function sharingPage(desk) {
  const show = (/** @type {string} */ id) => void desk.show(["tables", id]);
  const others = leftBehind(show, { always: true });
  const told = h("p", { role: "status" });

  async function download() {
    const { name, base64 } = await link.call("download_pack", {});
    saveFile(name, fromBase64(base64));
    fill(told, t("pack_downloaded", { name }));
  }

  const picker = h("input", { type: "file", accept: ".toml", hidden: true, id: "pack-file" });
  picker.onchange = () => {
    const file = picker.files?.[0];
    picker.value = ""; // So that choosing the same file again counts as a change.
    if (file) void attempt(opening, () => offerToOpen(desk, file));
  };
  /** @type {HTMLElement} */
  const giving = panel(
    "",
    t("share_title"),
    h("p", {}, t("share_hint")),
    h(
      "div",
      { className: "row" },
      button(t("download_pack"), () => attempt(giving, download), { className: "primary" }),
    ),
    told,
  );
  /** @type {HTMLElement} */
  const opening = panel(
    "",
    t("open_title"),
    h("p", {}, t("open_hint")),
    h(
      "div",
      { className: "row" },
      button(t("open_pack"), () => picker.click()),
      picker,
    ),
  );
  return { element: h("div", { className: "stack" }, giving, opening, others.element), draw: others.update };
}

/**
 * @param {Desk} desk
 * @param {File} chosen
 */
async function offerToOpen(desk, chosen) {
  const file = {
    name: [...chosen.name].slice(-200).join(""),
    base64: await toBase64(await compressed(chosen)),
  };
  const offered = await link.call("open_pack", { file });
  const tables = tableNames(offered, TABLES_NAMED);

  const play = async () => {
    await link.call("open_pack", { file, play: true });
    await refresh();
    dialog.close();
    await desk.show(["tables", ""], { focus: false });
  };
  const add = () => {
    dialog.close();
    offerTables(offered, file, (id) => void desk.show(["tables", id]));
  };
  const canSwitch = Boolean(known.configuration?.pack);
  const buttons = [
    canSwitch && button(t("play_with_pack"), () => attempt(dialog, play), { className: "primary" }),
    tables && button(t("add_its_tables"), add),
    button(t("cancel"), () => dialog.close()),
  ];
  /** @type {HTMLDialogElement} */
  const dialog = modal(
    offered.name,
    h("p", {}, tables ? t("pack_has_tables", { tables }) : t("pack_has_no_tables")),
    h(
      "p",
      { className: "hint" },
      t(canSwitch ? "open_keeps_yours" : "open_cannot_switch", { pack: known.pack.name }),
    ),
    h("div", { className: "row" }, buttons),
  );
}

/** @param {File} file */
async function compressed(file) {
  const gzipped = () => new Response(file.stream().pipeThrough(new CompressionStream("gzip"))).blob();
  const content = file.size <= LARGEST_PACK && (await gzipped());
  if (!content || content.size > MOST_BYTES) throw new Mistake(t("pack_too_large", { name: file.name }));
  return content;
}
