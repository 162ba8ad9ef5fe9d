/**
 * Dropping or pasting a table, and seeing how it is read before it is saved.
 *
 * @import { Choice, Draft } from "./draft.mjs"
 * @import { Found, Result } from "./preview.mjs"
 */

import { button, h, labelled } from "../../client/dom.mjs";
import { Refusal } from "../../client/errors.mjs";
import { known, link, refresh } from "../bridge.mjs";
import { attempt, clearFailures, Mistake } from "../failures.mjs";
import { keyed, patch } from "../patch.mjs";
import { oneAtATime } from "../shell.mjs";
import { t } from "../words.mjs";
import { emptyDraft, keepDraft, MOST_BYTES, queryFor, savedDraft, structureIn, upload } from "./draft.mjs";
import { gameQuestion } from "./game.mjs";
import { notice, noticeList, tablePreview, tickBox } from "./preview.mjs";
import { openIds } from "./proposal-list.mjs";

/** @param {(table: string) => void} saved  Gets the id of the first table that was added. */
export function importPanel(saved) {
  return new ImportPanel(saved).element;
}

class ImportPanel {
  element = h("section", { className: "panel import" });
  #box = h("textarea", { rows: 4 });
  #boxField = labelled(t("import_paste"), this.#box);
  #saved;
  #draft = savedDraft();
  /** @type {Result | string | undefined} How the draft was last read, or why it couldn't be. */
  #read;
  /** @type {Draft | undefined} The draft as it was then. */
  #draftRead;
  /** @type {Promise<unknown>} The preview that is on its way. */
  #reading = Promise.resolve();
  #isSaving = false;
  /** @type {Set<string>} The tables that are shown with all their rows. */
  #whole = new Set();

  /** @param {(table: string) => void} saved */
  constructor(saved) {
    this.#saved = saved;
    this.#box.value = this.#draft.text;
    this.#box.oninput = () => this.#typed();
    this.#box.onpaste = (event) => this.#pasted(event);
    this.element.ondragover = (event) => event.preventDefault();
    this.element.ondrop = (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      this.#take([...event.dataTransfer.files]);
    };
    known.addEventListener("change", () => this.#isSaving || this.#change({}));
    this.#change({});
  }

  get #isEmpty() {
    return !this.#draft.files.length && !this.#draft.text.trim();
  }

  /** @param {Partial<Draft>} changes */
  #change(changes) {
    this.#draft = { ...this.#draft, ...changes };
    keepDraft(this.#draft);
    if (this.#isEmpty) this.#read = undefined;
    else this.#readAgain();
    this.#draw();
  }

  /**
   * Another document starts afresh. What was chosen for the last one could write over a table of the GM's.
   * @param {Partial<Draft>} source
   */
  #start(source) {
    const { game, like, split } = this.#draft;
    const options = this.#isEmpty ? { like, split } : {};
    this.#box.value = source.text ?? "";
    this.#read = undefined;
    this.#whole.clear();
    clearFailures(this.element);
    this.#change({ ...emptyDraft(), game, ...options, ...source });
  }

  #typed() {
    const text = this.#box.value;
    if (this.#draft.files.length || !text.trim()) this.#start({ text });
    else this.#change({ text, html: "" });
  }

  /** @param {ClipboardEvent} event */
  #pasted(event) {
    const { value, selectionStart, selectionEnd } = this.#box;
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const joinsOtherText = (value.slice(0, selectionStart) + value.slice(selectionEnd)).trim();
    if (joinsOtherText || !text.trim()) return;
    event.preventDefault();
    this.#start({ text, html: structureIn(event.clipboardData) });
  }

  /** @param {File[]} files */
  #take(files) {
    void attempt(this.element, async () => {
      if (files.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES) throw new Mistake(tooLarge(), "files");
      if (files.length) this.#start({ files: await Promise.all(files.map(upload)) });
    });
  }

  #readAgain() {
    // Only the call that starts a run lasts until all the runs are over.
    this.#reading = Promise.all([this.#reading, this.#preview()]);
  }

  #preview = oneAtATime(async () => {
    const draft = this.#draft;
    if (this.#isEmpty) return;
    let read = await previewOf(draft);
    const asText = typeof read === "string" && draft.html ? await previewOf({ ...draft, html: "" }) : read;
    if (this.#isEmpty || draft.text !== this.#draft.text || draft.files !== this.#draft.files) return;
    // Some pages lay a table out in a way that reads better as plain text.
    if (typeof read === "string" && typeof asText !== "string") [read, this.#draft.html] = [asText, ""];
    [this.#read, this.#draftRead] = [read, draft];
    this.#draw();
  });

  /**
   * A trigger rolls one table, so the others of this import let go of it, unless their guards share it.
   * @param {Found} table
   * @param {Choice} changes
   */
  #choose(table, changes) {
    const choices = { ...this.#draft.choices };
    const others = typeof this.#read === "object" && !table.guarded ? this.#read.found : [];
    for (const { handle, on, guarded } of others) {
      const had = choices[handle]?.on ?? on;
      const left = had.filter((trigger) => !changes.on?.includes(trigger));
      if (!guarded && left.length < had.length) choices[handle] = { ...choices[handle], on: left };
    }
    this.#change({ choices: { ...choices, [table.handle]: { ...choices[table.handle], ...changes } } });
  }

  /**
   * @param {string[]} ids
   * @param {boolean} wanted
   */
  #accept(ids, wanted) {
    const changed = new Set(ids);
    const others = this.#draft.accepted.filter((id) => !changed.has(id));
    this.#draft.accepted = wanted ? [...others, ...ids] : others;
    keepDraft(this.#draft);
    this.#draw();
  }

  async #save() {
    if (this.#isSaving) return;
    this.#isSaving = true;
    this.#draw();
    await attempt(this.element, async () => {
      await this.#reading;
      const [read, accepted] = [this.#read, new Set(this.#draft.accepted)];
      if (typeof read !== "object") return;
      const { tables } = await link.call("import_tables", {
        ...(await queryFor(this.#draft)),
        accepted: openIds(read.proposals).filter((id) => accepted.has(id)),
        version: read.version,
        save: true,
      });
      this.#start({ game: "" });
      await refresh();
      this.#saved(Object.keys(tables)[0] ?? "");
    });
    this.#isSaving = false;
    this.#change({});
  }

  #draw() {
    const { files, html, like, split } = this.#draft;
    const onchange = (/** @type {Event} */ { target }) => {
      const picker = /** @type {HTMLInputElement} */ (target);
      this.#take([...(picker.files ?? [])]);
      picker.value = ""; // So that the same file can be picked again, once it has been mended.
    };
    const source = files.length
      ? t("import_reading", { files: files.map(({ name }) => name).join(", ") })
      : html && t("import_formatted");
    patch(
      this.element,
      h("h2", {}, t("import_title")),
      h("p", { className: "hint" }, t("import_hint")),
      keyed(
        "game",
        h(
          "div",
          { className: "stack" },
          gameQuestion(this.#draft.game, (game) => this.#change({ game })),
        ),
      ),
      keyed(
        "file",
        labelled(t("import_file"), h("input", { type: "file", name: "files", multiple: true, onchange })),
      ),
      this.#boxField,
      source && keyed("source", h("p", { className: "hint" }, source)),
      html && button(t("import_as_text"), () => this.#change({ html: "" })),
      keyed(
        "like",
        tickBox(t("import_like"), like, (wanted) => this.#change({ like: wanted })),
      ),
      keyed(
        "split",
        tickBox(t("import_split"), split, (wanted) => this.#change({ split: wanted })),
      ),
      keyed("preview", h("div", { className: "stack preview" }, this.#outcome())),
    );
  }

  #outcome() {
    const read = this.#read;
    const discard = !this.#isEmpty && button(t("import_discard"), () => this.#start({ game: "" }));
    const isOutdated = !this.#isEmpty && this.#draftRead !== this.#draft;
    const working = isOutdated && h("p", { role: "status" }, t("import_working"));
    if (typeof read !== "object")
      return [read && notice(read), discard && h("div", { className: "row" }, working, discard)];
    const [accepted, ids] = [new Set(this.#draft.accepted), openIds(read.proposals)];
    const count = ids.filter((id) => accepted.has(id)).length;
    const tables = read.found.map((found) =>
      tablePreview(found, read, {
        choice: this.#draft.choices[found.handle] ?? {},
        choose: (changes) => this.#choose(found, changes),
        accepted,
        accept: (some, wanted) => this.#accept(some, wanted),
        isOutdated,
        isWhole: this.#whole.has(found.handle),
        showWhole: () => this.#whole.add(found.handle) && this.#draw(),
      }),
    );
    const disabled = this.#isSaving || read.found.every(({ table }) => !table);
    const actions = h(
      "div",
      { className: "row import-actions" },
      ids.length > 0 &&
        (count < ids.length
          ? button(t("proposals_accept_all"), () => this.#accept(ids, true), { disabled: isOutdated })
          : button(t("import_accept_none"), () => this.#accept(ids, false), { disabled: isOutdated })),
      button(t("import_save"), () => this.#save(), { className: "primary", disabled }),
      discard,
      // It comes last, so that no button moves under the pointer when it changes.
      working ||
        (ids.length > 0 && h("p", { role: "status" }, t("import_accepted", { count, total: ids.length }))),
    );
    return [
      keyed("notices", noticeList(read.notices)),
      ids.length > 0 && keyed("hint", h("p", { className: "hint" }, t("import_proposals_hint"))),
      ...tables,
      keyed("actions", actions),
    ];
  }
}

function tooLarge() {
  return t("import_too_large", { limit: MOST_BYTES / 1000 });
}

/**
 * How the bridge reads a draft, or else why it doesn't.
 * @param {Draft} draft
 */
async function previewOf(draft) {
  if (new Blob([draft.text]).size > MOST_BYTES) return tooLarge();
  try {
    return await link.call("import_tables", await queryFor(draft));
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}
