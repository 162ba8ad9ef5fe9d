/**
 * The form for any one part of a pack. The bridge says what its sentences are, and what a draft comes to.
 *
 * @import { Methods } from "pifia/protocol"
 * @import { Draft, Form } from "./view.mjs"
 */

import { button, h } from "../../client/dom.mjs";
import { Offline } from "../../client/errors.mjs";
import { known, link } from "../bridge.mjs";
import { attempt, showFailure } from "../failures.mjs";
import { keyed, patch } from "../patch.mjs";
import { form, submit } from "../shell.mjs";
import { t } from "../words.mjs";
import { draftStore } from "./drafts.mjs";
import { conflictNotice, discardQuestion, resumedNotice } from "./notices.mjs";
import { drawSheet, focusAt, markBlanks } from "./sheet.mjs";
import { preventsSaving } from "./view.mjs";

/** @typedef {Methods["review_draft"]["result"]} Review */
/**
 * @typedef {object} Options
 * @property {string[]} path  Its last key is empty for a new part.
 * @property {unknown} [value]  To begin from, in place of what is saved.
 * @property {Record<string, Record<string, unknown>>} [needs]  The piece of a pack that `value` relies on.
 * @property {() => void} [onInput]  At each change, ahead of `onChange`, which waits for a pause and the bridge.
 * @property {(changes: Review["parts"]) => void} [onChange]  Null while the draft can't be saved.
 * @property {(saved?: string[]) => void} [onClose]
 */

const TYPING_PAUSE_MS = 300;
const same = (/** @type {unknown} */ a, /** @type {unknown} */ b) => JSON.stringify(a) === JSON.stringify(b);

/** @param {Options} options */
export async function partEditor(options) {
  return new PartEditor(options, await formFor(options, draftStore(options.path).load()));
}

/**
 * @param {Options} options
 * @param {Draft | null} draft  It may rely on more than the options say.
 */
function formFor({ path, value, needs }, draft) {
  const all = structuredClone(draft?.needs ?? {});
  for (const [section, parts] of Object.entries(needs ?? {})) all[section] = { ...all[section], ...parts };
  return link.call("form", { path, value, needs: all });
}

class PartEditor {
  element = form("stack editor", () => this.#save());
  /** @type {Review["parts"]} What saving would do, as far as the bridge has said. */
  changes = null;
  /** The draft has been changed since then. */
  awaitsReview = false;

  #options;
  #form;
  #store;
  /** @type {Draft} */
  #draft;
  /** @type {Review["problems"]} */
  #problems = [];
  /** @type {Set<string>} */
  #translated = new Set();
  /** @type {Form | null} The part as somebody else has saved it since the draft was begun. */
  #theirs = null;
  /** @type {Draft | null} What this form last left in the browser. Anything else there is another tab's. */
  #kept = null;
  /** @type {Draft | null} While the last change is a removal, it can be taken back. */
  #beforeRemoval = null;
  #isResumed = false;
  #hasTriedToSave = false;
  #hasBeenWarned = false;
  #isSaving = false;
  #isAskingToDiscard = false;
  #timer = 0;
  #listening = new AbortController();

  /**
   * @param {Options} options
   * @param {Form} offered
   */
  constructor(options, offered) {
    this.#options = options;
    this.#form = offered;
    this.#store = draftStore(options.path);
    this.#kept = this.#store.load();
    this.#draft = structuredClone(this.#kept ?? offered.draft);
    this.#isResumed = this.#kept !== null;
    try {
      this.#draw();
      this.#reviewSoon(0);
    } catch {
      this.#startAgain(offered); // The browser kept something that this version can't show.
    }
    const { signal } = this.#listening;
    known.addEventListener("change", () => void this.#quietly(() => this.#packChanged()), { signal });
    // Another tab may have put its own draft of this part there since.
    addEventListener("pagehide", () => this.element.isConnected && this.#keep(), { signal });
  }

  focus() {
    const text = this.element.querySelector(".part > .line > .paragraph > textarea");
    if (text instanceof HTMLElement) text.focus();
    else focusAt(this.element, "node");
  }

  /** Brings `changes` up to date with the last key that was pressed. */
  async settled() {
    await this.#latestReview();
    return this.changes;
  }

  /** Stops listening. The draft stays in the browser. */
  dispose() {
    clearTimeout(this.#timer);
    this.#listening.abort();
  }

  get #isEdited() {
    return !same(this.#draft.node, this.#form.draft.node) || this.#isResumed;
  }

  #draw() {
    const sheet = {
      form: this.#form,
      draft: this.#draft,
      translated: this.#translated,
      edited: () => this.#edited(),
      reshaped: (/** @type {string} */ focus) => this.#reshaped(focus),
      removed: (/** @type {() => void} */ remove, /** @type {string} */ focus) => {
        const before = structuredClone(this.#draft);
        remove();
        this.#reshaped(focus, before);
      },
    };
    // A blank that the GM hasn't reached yet is no mistake.
    const problems = this.#problems.filter(({ kind }) => this.#hasTriedToSave || kind !== "missing");
    const isBlocked = this.#hasTriedToSave && problems.some(preventsSaving);
    const status = isBlocked ? t("mend_first") : this.#hasBeenWarned ? t("read_warnings") : "";
    patch(
      this.element,
      h("h3", {}, this.#form.title),
      this.#isResumed && resumedNotice(() => this.#startAgain(this.#theirs ?? this.#form)),
      drawSheet(sheet, problems),
      this.#theirs && this.#conflictNotice(this.#theirs),
      keyed("status", h("p", { className: "status", role: "status" }, status)),
      this.#isAskingToDiscard
        ? discardQuestion({ discard: () => this.#close(), goOn: () => this.#askToDiscard(false) })
        : this.#buttons(),
    );
    markBlanks(this.element);
  }

  #buttons() {
    const save = keyed("save", submit(t(this.#hasBeenWarned ? "save_anyway" : "save")));
    const cancel = button(t("cancel"), () => (this.#isEdited ? this.#askToDiscard(true) : this.#close()));
    const before = this.#beforeRemoval;
    const putBack = before && button(t("undo_removal"), () => this.#putBack(before), { className: "quiet" });
    return keyed("buttons", h("div", { className: "row" }, save, cancel, putBack));
  }

  /** @param {boolean} isAsking */
  #askToDiscard(isAsking) {
    this.#isAskingToDiscard = isAsking;
    this.#draw();
    // The first button is the one that loses nothing.
    this.element.lastElementChild?.querySelector("button")?.focus();
  }

  /** @param {Form} theirs */
  #conflictNotice(theirs) {
    const keepMine = () => {
      [this.#draft.version, this.#theirs] = [theirs.draft.version, null];
      this.#keep();
      void attempt(this.element, () => this.#save());
    };
    const [takeTheirs, giveUp] = [() => this.#startAgain(theirs), () => this.#close()];
    return conflictNotice(theirs, { keepMine, takeTheirs, giveUp });
  }

  /**
   * @param {string} focus
   * @param {Draft | null} [beforeRemoval]
   */
  #reshaped(focus, beforeRemoval) {
    this.#problems = []; // Their places may have moved.
    this.#edited(beforeRemoval);
    focusAt(this.element, focus);
  }

  /** @param {Draft} before */
  #putBack(before) {
    this.#draft = before;
    this.#reshaped("node.more");
  }

  /** @param {Draft | null} [beforeRemoval] */
  #edited(beforeRemoval = null) {
    [this.#hasBeenWarned, this.#isAskingToDiscard, this.#beforeRemoval] = [false, false, beforeRemoval];
    this.awaitsReview = true;
    this.#options.onInput?.();
    this.#draw();
    this.#keep();
    this.#reviewSoon(TYPING_PAUSE_MS);
  }

  #keep() {
    if (!this.#isEdited) return this.#forget();
    try {
      this.#store.save(this.#draft);
      this.#kept = structuredClone(this.#draft);
    } catch {
      showFailure(this.element, t("draft_not_kept"));
    }
  }

  #forget() {
    if (same(this.#store.load(), this.#kept)) this.#store.discard();
    this.#kept = null;
  }

  /** @param {Form} offered */
  #startAgain(offered) {
    [this.#form, this.#draft] = [offered, structuredClone(offered.draft)];
    [this.#problems, this.#theirs, this.#isResumed, this.#hasTriedToSave] = [[], null, false, false];
    const hadFocus = this.element.contains(document.activeElement);
    this.element.replaceChildren();
    this.#edited();
    if (hadFocus) this.focus();
  }

  /** The pack may have new conditions to offer. A form that nobody has touched follows its part too. */
  async #packChanged() {
    if (this.#isSaving || !this.element.isConnected) return;
    const offered = await formFor(this.#options, this.#draft);
    if (this.#listening.signal.aborted) return;
    const follows = !this.#isEdited && this.#options.value === undefined;
    if (follows && !same(offered.draft, this.#draft)) return this.#startAgain(offered);
    this.#form = { ...offered, draft: this.#form.draft };
    await this.#review();
  }

  /** @param {number} delay */
  #reviewSoon(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#quietly(() => this.#review()), delay);
  }

  /**
   * For what the GM didn't ask for. The page already says so when the bridge is gone.
   * @param {() => Promise<unknown>} task
   */
  async #quietly(task) {
    await task().catch((error) => {
      if (!(error instanceof Offline) && this.element.isConnected) showFailure(this.element, error);
    });
  }

  /** @returns {Promise<Review | undefined>} Nothing if the draft has changed meanwhile. */
  async #review() {
    clearTimeout(this.#timer);
    const draft = structuredClone(this.#draft);
    const review = await link.call("review_draft", { draft });
    const isStale = review.version !== draft.version;
    const theirs = isStale ? await link.call("form", { path: draft.path }) : null;
    if (!same(draft, this.#draft) || this.#listening.signal.aborted) return undefined;
    [this.#problems, this.#theirs, this.changes] = [review.problems, theirs, review.parts];
    this.awaitsReview = false;
    this.#draw();
    this.#options.onChange?.(review.parts);
    return review;
  }

  /** @returns {Promise<Review | undefined>} Nothing if the form has closed meanwhile. */
  async #latestReview() {
    const review = await this.#review();
    return review || this.#listening.signal.aborted ? review : this.#latestReview();
  }

  async #save() {
    if (this.#isSaving) return;
    [this.#isSaving, this.#hasTriedToSave, this.#isAskingToDiscard] = [true, true, false];
    try {
      await this.#saveIfSound();
    } finally {
      this.#isSaving = false;
    }
  }

  async #saveIfSound() {
    const review = await this.#latestReview();
    if (!review) return;
    const { parts, problems } = review;
    if (!parts) return focusAt(this.element, problems.find(preventsSaving)?.place ?? "node");
    if (this.#theirs) return this.element.querySelector(".notice")?.scrollIntoView({ block: "nearest" });
    if (!this.#hasBeenWarned && problems.some(({ kind }) => kind === "warning")) {
      this.#hasBeenWarned = true;
      return this.#draw();
    }
    // Whatever was typed from now on would be lost as the form closes.
    this.element.inert = true;
    const focused = document.activeElement;
    await link.call("edit_parts", { parts }).finally(() => {
      this.element.inert = false;
      if (focused instanceof HTMLElement) focused.focus();
    });
    this.#close(parts[0]?.path);
  }

  /** @param {string[]} [saved] */
  #close(saved) {
    this.#forget();
    this.dispose();
    this.#options.onClose?.(saved);
  }
}
