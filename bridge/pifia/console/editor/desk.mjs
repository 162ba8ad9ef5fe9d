/**
 * What the Tables tab is showing: the pack's outline, the chosen table, and the one form that is open.
 *
 * @import { Methods } from "pifia/protocol"
 */

import { NOT_FOUND, Refusal } from "../../client/errors.mjs";
import { jsonStore } from "../../client/storage.mjs";
import { known, link } from "../bridge.mjs";
import { attempt } from "../failures.mjs";
import { kept } from "../patch.mjs";
import { partEditor } from "../sentences/editor.mjs";
import { oneAtATime } from "../shell.mjs";

/** @typedef {Methods["outline"]["result"]["entries"][number]} Entry */
/** @typedef {Methods["table_outline"]["result"]} TableOutline */
/** @typedef {Awaited<ReturnType<typeof partEditor>>} Editor */

/** The page that each section of a pack is on, where that is not its own name. */
const PAGES = new Map(
  Object.entries({
    name: "rules",
    settings: "rules",
    board: "rules",
    questions: "more",
    lists: "more",
    labels: "more",
  }),
);

/** @param {string[]} path */
export function pageOf([section = ""]) {
  return PAGES.get(section) ?? section;
}

/**
 * @param {string[]} path
 * @param {string[] | undefined} other
 */
export function samePath(path, other) {
  return path.join("/") === other?.join("/");
}

/**
 * The id of the button that opens a part's form.
 * @param {string[]} path
 */
export function openerOf(path) {
  return `edit-${path.join("/")}`;
}

/**
 * Fires `change` when there is something new to draw, `typing` at each change in the open form, and `draft` once
 * the bridge has said what that comes to.
 */
export class Desk extends EventTarget {
  /** @type {Methods["outline"]["result"] | undefined} */
  outline;
  /** @type {(TableOutline & { id: string }) | undefined} */
  table;
  /** @type {Methods["edits"]["result"]["edits"]} */
  edits = [];
  /** @type {{ path: string[], editor: Editor, isReviewed: boolean } | undefined} */
  form;
  /** Another table has been asked for, so nothing may be done to the one that is still shown. */
  isChangingTable = false;

  #saved = jsonStore(sessionStorage, "pifia.editor", { page: "tables", table: "" });
  #place = this.#saved.load();
  #file = known.configuration?.file;
  /** Counts the forms that were asked for, so that a slow one doesn't replace a later one. */
  #openings = 0;
  /** @type {string[] | undefined} Where the focus goes once that part has been drawn. */
  #toFocus;
  #hasEdited = false;

  get page() {
    return this.#place.page;
  }

  /** @param {string} section */
  entries(section) {
    return this.outline?.entries.filter(({ path }) => path[0] === section) ?? [];
  }

  refresh = oneAtATime(async () => {
    if (this.#file !== known.configuration?.file) {
      this.#file = known.configuration?.file;
      this.#drop();
    }
    const [place, toFocus, hasEdited] = [this.#place, this.#toFocus, this.#hasEdited];
    this.#hasEdited = false;
    const [outline, { edits }] = await Promise.all([link.call("outline", {}), link.call("edits", {})]);
    const present = outline.entries.filter(({ path, mark }) => path[0] === "tables" && mark !== "removed");
    const ids = present.map(({ path }) => path[1] ?? "");
    const id = [this.#place.table, ...Object.values(known.pack.triggers), ...ids].find((each) =>
      ids.includes(each),
    );
    // It may be removed meanwhile, and the news of that brings another refresh.
    const table = id && (await link.call("table_outline", { table: id }).catch(ifNotFound));
    Object.assign(this, { outline, edits, table: table ? { ...table, id } : undefined });
    if (place.table === this.#place.table) this.isChangingTable = false;
    if (this.form?.path[0] === "tables" && ![id, ""].includes(this.form.path[1])) this.#drop();
    this.#changed();
    if (toFocus && toFocus === this.#toFocus) {
      this.#toFocus = undefined;
      const isTyping = document.activeElement?.matches("input, textarea");
      if (!isTyping) document.getElementById(openerOf(toFocus))?.focus();
    }
    if (hasEdited && document.activeElement === document.body) {
      document.getElementById("undo-edit")?.focus({ preventScroll: true });
    }
  });

  /** @param {string} page */
  turnTo(page) {
    this.#drop();
    this.#moveTo({ page });
    this.#changed();
  }

  /**
   * Goes to a part.
   * @param {string[]} path
   * @param {{ focus?: boolean }} [options]
   */
  show(path, { focus = true } = {}) {
    const [section = "", id = ""] = path;
    this.#drop();
    this.#moveTo({ page: pageOf(path), ...(section === "tables" && { table: id }) });
    this.#toFocus = focus ? path : undefined;
    this.isChangingTable = section === "tables" && id !== this.table?.id;
    this.#changed();
    return this.refresh();
  }

  /**
   * Opens a part's form. The one that it replaces keeps its draft.
   * @param {string[]} path  A new part's id is "".
   * @param {unknown} [value]  To begin from, in place of what is saved.
   */
  async edit(path, value) {
    if (this.form && samePath(path, this.form.path) && !value) return this.form.editor.focus();
    this.#drop();
    this.#changed();
    const opening = this.#openings;
    const onChange = () => {
      if (this.form) this.form.isReviewed = true;
      this.dispatchEvent(new Event("draft"));
    };
    const onClose = (/** @type {string[] | undefined} */ saved) => {
      if (opening !== this.#openings) return void this.refresh();
      this.form = undefined;
      // An attribute is saved as a label, but has a page of its own.
      if (saved) return void this.show([...path.slice(0, 1), ...saved.slice(1)]);
      this.#changed();
      document.getElementById(openerOf(path))?.focus();
    };
    const onInput = () => this.dispatchEvent(new Event("typing"));
    const editor = await partEditor({ path, value, onInput, onChange, onClose });
    if (opening !== this.#openings) return editor.dispose();
    kept(editor.element);
    this.form = { path, editor, isReviewed: false };
    this.#changed();
    editor.focus();
  }

  /**
   * Makes an edit, and shows its failure in `place`. If its button goes with it, the focus moves to Undo.
   * @param {Element} place
   * @param {() => unknown} edit
   */
  async run(place, edit) {
    const worked = await attempt(place, edit);
    this.#hasEdited ||= worked;
    await this.refresh();
    return worked;
  }

  /** @param {Partial<{ page: string, table: string }>} place */
  #moveTo(place) {
    this.#place = { ...this.#place, ...place };
    this.#saved.save(this.#place);
  }

  #drop() {
    this.#openings += 1;
    this.form?.editor.dispose();
    this.form = undefined;
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}

/** @param {unknown} error */
function ifNotFound(error) {
  if (error instanceof Refusal && error.code === NOT_FOUND) return undefined;
  throw error;
}
