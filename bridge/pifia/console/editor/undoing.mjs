/**
 * The latest change with its Undo, and the list of all of them.
 *
 * @import { Desk } from "./desk.mjs"
 */

import { button, h } from "../../client/dom.mjs";
import { link } from "../bridge.mjs";
import { keyed, patch } from "../patch.mjs";
import { modal } from "../shell.mjs";
import { t } from "../words.mjs";
import { partButton } from "./controls.mjs";

/** @typedef {Desk["edits"][number]} Edit */

export class UndoBar {
  element = h("div", { className: "undo-bar" });

  #desk;
  #list = h("ol", { className: "parts" });

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    addEventListener("keydown", (event) => this.#onKey(event));
  }

  draw() {
    const { toUndo, toRedo } = this.#next();
    const said = toRedo ? t("edit_undone", { label: toRedo.label }) : (toUndo?.label ?? t("no_edits"));
    // They are never `disabled`, which would drop the focus at the last of several.
    const step = (/** @type {string} */ verb, /** @type {Edit | undefined} */ edit) =>
      button(t(`${verb}_edit`), () => this.#toggle(this.element, edit), {
        id: `${verb}-edit`,
        ariaDisabled: String(!edit),
        title: edit?.label ?? "",
      });
    patch(
      this.element,
      h("p", { role: "status" }, said),
      step("undo", toUndo),
      step("redo", toRedo),
      button(t("all_edits"), () => this.#showAll(), { className: "quiet" }),
    );
    patch(
      this.#list,
      this.#desk.edits.map((edit) => this.#line(edit)),
    );
  }

  #next() {
    const { edits } = this.#desk;
    const first = edits.findIndex(({ undone }) => !undone);
    return { toUndo: edits[first], toRedo: edits[(first < 0 ? edits.length : first) - 1] };
  }

  /**
   * @param {Element} place
   * @param {Edit | undefined} edit
   */
  #toggle(place, edit) {
    return edit && this.#desk.run(place, () => link.call("undo_edit", { edit: edit.id, redo: edit.undone }));
  }

  /** @param {Edit} edit */
  #line(edit) {
    const toggle = partButton(t(edit.undone ? "redo_edit" : "undo_edit"), edit.label, (place) =>
      this.#toggle(place, edit),
    );
    const line = h(
      "li",
      { className: edit.undone ? "entry removed" : "entry" },
      h("p", { className: "story" }, edit.label),
      keyed("toggle", toggle),
    );
    return keyed(String(edit.id), line);
  }

  #showAll() {
    const close = button(t("close"), () => dialog.close());
    const hint = h("p", { className: "hint" }, t("edits_hint"));
    /** @type {HTMLDialogElement} */
    const dialog = modal(t("all_edits"), hint, this.#list, h("div", { className: "row" }, close));
  }

  /**
   * In a form or a box, these keys are for what is being typed.
   * @param {KeyboardEvent} event
   */
  #onKey(event) {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.repeat || !["z", "y"].includes(key))
      return;
    const isTyping = event.target instanceof Element && event.target.closest("input, textarea, form, dialog");
    if (isTyping || this.#desk.form || !this.element.checkVisibility()) return;
    event.preventDefault();
    const { toUndo, toRedo } = this.#next();
    void this.#toggle(this.element, key === "y" || event.shiftKey ? toRedo : toUndo);
  }
}
