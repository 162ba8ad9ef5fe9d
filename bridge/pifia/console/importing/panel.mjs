/** Dropping or pasting a table, and seeing how it is read before it is saved. */

import { Refusal } from "../../client/errors.mjs";
import { button, fill, h, labelled } from "../../client/dom.mjs";
import { link } from "../bridge.mjs";
import { toBase64 } from "../files.mjs";
import { checkbox, oneAtATime, grid, panel, report } from "../shell.mjs";
import { t } from "../words.mjs";

/** What still fits in a frame once it is base64. */
const MOST_BYTES = 700_000;
const ROWS_SHOWN = 30;

/** @param {File} file */
async function upload(file) {
  return {
    name: [...file.name].slice(-200).join(""),
    base64: await toBase64(file),
  };
}

/** @param {(table: string) => void} saved */
export function importPanel(saved) {
  /** @type {File[]} */
  let files = [];
  const picker = h("input", { type: "file", multiple: true });
  const pasted = h("textarea", { rows: 4 });
  const [like, split] = [checkbox(t("import_like")), checkbox(t("import_split"))];
  const preview = h("div", { className: "stack preview" });

  const read = async (/** @type {boolean} */ save) =>
    link.call("import_tables", {
      files: await Promise.all(files.map(upload)),
      like: like.box.checked,
      split_columns: split.box.checked,
      save,
    });
  const save = async () => {
    fill(preview);
    const { tables } = await read(true);
    files = [];
    picker.value = pasted.value = "";
    saved(Object.keys(tables)[0] ?? "");
  };
  const show = oneAtATime(async () => {
    const notice = (/** @type {string} */ text) => h("p", { className: "notice" }, text);
    if (!files.length) return fill(preview);
    if (files.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES)
      return fill(preview, notice(t("import_too_large", { limit: MOST_BYTES / 1000 })));
    try {
      const { tables, notices } = await read(false);
      const shown = Object.values(tables).flatMap(({ name, roll, rows }) => [
        h("h3", {}, name),
        grid(
          [roll, t("what_happens")],
          rows.slice(0, ROWS_SHOWN).map((row) => [row.range, h("p", { className: "story" }, row.text)]),
        ),
        rows.length > ROWS_SHOWN &&
          h("p", { className: "hint" }, t("and_more", { count: rows.length - ROWS_SHOWN })),
      ]);
      fill(
        preview,
        notices.map(notice),
        shown,
        button(t("import_save"), () => save().catch(report), { className: "primary" }),
      );
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(preview, notice(error.message));
    }
  });
  const take = (/** @type {Iterable<File>} */ chosen) => {
    files = [...chosen];
    void show();
  };

  picker.onchange = () => take(picker.files ?? []);
  pasted.oninput = () => take(pasted.value.trim() ? [new File([pasted.value], `${t("pasted")}.txt`)] : []);
  like.box.onchange = split.box.onchange = show;
  const fields = [
    labelled(t("import_file"), picker),
    labelled(t("import_paste"), pasted),
    like.label,
    split.label,
  ];
  const element = panel(
    "import",
    t("import_title"),
    h("p", { className: "hint" }, t("import_hint")),
    fields,
    preview,
  );
  element.ondragover = (event) => event.preventDefault();
  element.ondrop = (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take(event.dataTransfer.files);
  };
  return element;
}
