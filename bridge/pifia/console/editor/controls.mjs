/**
 * The marks and the buttons that every part has, whether it is a row, a table or a condition.
 *
 * @import { Child } from "../../client/dom.mjs"
 * @import { Desk, Entry } from "./desk.mjs"
 */

import { button, h } from "../../client/dom.mjs";
import { CONFLICT, Refusal } from "../../client/errors.mjs";
import { link } from "../bridge.mjs";
import { report } from "../failures.mjs";
import { keyed } from "../patch.mjs";
import { hasDraft, waitingDrafts } from "../sentences/drafts.mjs";
import { confirming } from "../shell.mjs";
import { t } from "../words.mjs";
import { openerOf, samePath } from "./desk.mjs";

/** @typedef {Pick<Entry, "path" | "name" | "mark" | "version">} Part */

addEventListener("click", ({ target }) => {
  const menu = document.querySelector(".menu[open]");
  if (target instanceof Node && !menu?.contains(target)) menu?.removeAttribute("open");
});

/**
 * @param {Desk} desk
 * @param {Part} part
 */
export function marks(desk, { path, mark }) {
  return [
    mark !== "original" && h("span", { className: `mark ${mark}` }, t(`mark_${mark}`)),
    draftMark(desk, path),
  ];
}

/**
 * @param {Desk} desk
 * @param {string[]} path
 */
export function draftMark(desk, path) {
  const isWaiting = hasDraft(path) && !samePath(path, desk.form?.path);
  return isWaiting && h("span", { className: "mark draft" }, t("draft_waiting"));
}

/**
 * Offers the drafts whose parts have been removed, or given another range, since they were begun.
 * @param {Desk} desk
 * @param {string[]} within  The path of a section, or of a table's rows.
 * @param {string[][]} present
 */
export function strayDrafts(desk, within, present) {
  const known = [...present, [...within, ""], desk.form?.path];
  return waitingDrafts()
    .filter((path) => samePath(path.slice(0, -1), within) && !known.some((each) => samePath(path, each)))
    .map((path) => {
      const open = button(t("open_draft"), () => desk.edit(path).catch(report));
      return keyed(path.join("/"), h("div", { className: "notice row" }, h("p", {}, t("stray_draft")), open));
    });
}

/**
 * A button that says, to whoever can't see the line that it is on, which part it is for.
 * @param {string} label
 * @param {string} name
 * @param {(place: Element) => unknown} act  It gets the place where a failure belongs.
 */
export function partButton(label, name, act) {
  const onclick = (/** @type {Event} */ { currentTarget }) => {
    const pressed = /** @type {Element} */ (currentTarget);
    void act(pressed.closest(".entry, .panel") ?? pressed);
  };
  return h("button", { type: "button", ariaLabel: `${label}: ${name}`, onclick }, label);
}

/**
 * @param {Desk} desk
 * @param {Part} part
 */
export function editButton(desk, { path, name }) {
  return button(t("edit"), () => desk.edit(path).catch(report), {
    id: openerOf(path),
    ariaLabel: `${t("edit")}: ${name}`,
    ariaExpanded: String(samePath(path, desk.form?.path)),
  });
}

/**
 * @param {Desk} desk
 * @param {string[]} path  Its id is "".
 * @param {string} label
 */
export function newButton(desk, path, label) {
  return [button(label, () => desk.edit(path).catch(report), { id: openerOf(path) }), draftMark(desk, path)];
}

/**
 * @param {Desk} desk
 * @param {Part} part
 */
export function resetButton(desk, { path, name, mark, version }) {
  const stored = path[0] === "attributes" ? ["labels", ...path.slice(1)] : path;
  const reset = () => link.call("edit_parts", { parts: [{ path: stored, version, reset: true }] });
  return mark === "changed" && partButton(t("reset"), name, (place) => desk.run(place, reset));
}

/**
 * @param {Desk} desk
 * @param {Pick<Part, "path" | "name">} part
 */
export function bringBackButton(desk, { path, name }) {
  const asItCame = async () => {
    await link.call("edit_parts", { parts: [{ path, reset: true }] });
    await desk.show(path);
  };
  const bringBack = async () => {
    try {
      await link.call("bring_back", { path });
      await desk.show(path);
    } catch (error) {
      if (!(error instanceof Refusal && error.code === CONFLICT)) throw error;
      confirming(name, t("bring_original_back"), asItCame, h("p", {}, error.message));
    }
  };
  return partButton(t("bring_part_back"), name, (place) => desk.run(place, bringBack));
}

/**
 * The buttons that are seldom needed. They fold away again once one is pressed, or at Escape.
 * @param {string} name
 * @param {Child[]} buttons
 */
export function moreMenu(name, buttons) {
  const fold = (/** @type {Event} */ event) => {
    const menu = /** @type {HTMLDetailsElement} */ (event.currentTarget);
    const isPress = event.type === "click" && event.target instanceof HTMLButtonElement;
    if (!isPress && !(event instanceof KeyboardEvent && event.key === "Escape")) return;
    menu.open = false;
    if (menu.contains(document.activeElement)) menu.querySelector("summary")?.focus();
  };
  const summary = h("summary", { ariaLabel: `${t("more_options")}: ${name}`, title: t("more_options") }, "⋯");
  // With one `name` for all, opening one closes the others.
  const properties = { className: "menu", name: "part-menu", onclick: fold, onkeydown: fold };
  return keyed("menu", h("details", properties, summary, h("div", {}, buttons)));
}

/**
 * Links to the parts that use this one.
 * @param {Desk} desk
 * @param {Entry} entry
 * @param {() => void} [leaving]
 */
export function usesOf(desk, { used_in, uses }, leaving) {
  const links = used_in.map(({ path, name }) => {
    const go = () => {
      leaving?.();
      return desk.show(path);
    };
    return h("li", {}, button(name, go, { className: "link" }));
  });
  const others = uses - used_in.length;
  return h("ul", { className: "uses" }, links, others > 0 && h("li", {}, t("uses_more", { count: others })));
}
