/**
 * What a form has to tell the GM about their draft as a whole.
 *
 * @import { Form } from "./view.mjs"
 */

import { button, h } from "../../client/dom.mjs";
import { keyed } from "../patch.mjs";
import { t } from "../words.mjs";
import { drawSheet } from "./sheet.mjs";

const ABSENT = "absent";

/** @param {() => void} discard */
export function resumedNotice(discard) {
  const words = h("p", {}, t("draft_resumed"));
  return keyed("resumed", h("div", { className: "resumed" }, words, button(t("discard_draft"), discard)));
}

/** @param {{ goOn(): void, discard(): void }} choices */
export function discardQuestion({ goOn, discard }) {
  const question = h(
    "div",
    { className: "notice row" },
    h("p", { role: "alert" }, t("discard_changes_sure")),
    button(t("keep_editing"), goOn),
    button(t("discard_changes"), discard),
  );
  return keyed("discard", question);
}

/**
 * @param {Form} theirs  The part as somebody else has saved it.
 * @param {{ keepMine(): void, takeTheirs(): void, giveUp(): void }} choices  The last is for a deleted part.
 */
export function conflictNotice(theirs, { keepMine, takeTheirs, giveUp }) {
  const isGone = theirs.draft.version === ABSENT;
  const notice = h(
    "div",
    { className: "notice stack" },
    h("p", { role: "alert" }, t(isGone ? "deleted_elsewhere" : "changed_elsewhere")),
    !isGone && h("details", {}, h("summary", {}, t("see_theirs")), onlyToRead(theirs)),
    h(
      "div",
      { className: "row" },
      button(t("keep_mine"), keepMine),
      button(t("take_theirs"), isGone ? giveUp : takeTheirs),
    ),
  );
  return keyed("conflict", notice);
}

/** @param {Form} form */
function onlyToRead(form) {
  const nothing = () => {};
  const changes = { edited: nothing, reshaped: nothing, removed: nothing };
  const sheet = drawSheet({ form, draft: form.draft, translated: new Set(), ...changes }, []);
  const shown = h("fieldset", { className: "theirs", disabled: true }, sheet);
  // Its blanks must not be taken for those of the GM's own draft.
  for (const control of shown.querySelectorAll("[name], [id]")) {
    for (const name of ["name", "id"]) control.removeAttribute(name);
  }
  return shown;
}
