/**
 * Saving a world's whole history as a file.
 *
 * @import { Link } from "../../client/link.mjs"
 */

import { button, h, labelled, select } from "../../client/dom.mjs";
import { saveFile } from "../files.mjs";
import { checkbox, form, modal, submit } from "../shell.mjs";
import { t } from "../words.mjs";

const FORMATS = /** @type {const} */ ([
  { style: "text", ending: "txt" },
  { style: "markdown", ending: "md" },
  { style: "jsonl", ending: "jsonl" },
]);

/** @param {Link} link */
export function offerExport(link) {
  const format = select(FORMATS.map(({ style }) => [style, t(`log_${style}`)]));
  const forPlayers = checkbox(t("log_public"));
  const start = submit(t("log_download"));

  async function download() {
    const { style, ending } = FORMATS[format.selectedIndex] ?? FORMATS[0];
    const wanted = { style, public: forPlayers.box.checked };
    const pieces = [];
    /** @type {number | null} */
    let after = 0;
    while (after !== null && dialog.open) {
      /** @type {{ text: string, later: number | null }} */
      const piece = await link.call("log", { ...wanted, after });
      pieces.push(piece.text);
      after = piece.later;
    }
    if (dialog.open) saveFile(`${t("log_file")}.${ending}`, new Blob(pieces));
    dialog.close();
  }

  const downloadOnce = () => {
    start.disabled = true;
    return download().finally(() => (start.disabled = false));
  };
  const buttons = h(
    "div",
    { className: "row" },
    start,
    button(t("cancel"), () => dialog.close()),
  );
  const dialog = modal(
    t("log_title"),
    form("stack", downloadOnce, labelled(t("log_format"), format), forPlayers.label, buttons),
  );
}
