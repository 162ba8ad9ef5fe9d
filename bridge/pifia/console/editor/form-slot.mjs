/**
 * The place in a list where the open form stands. It is kept between drawings, so the form is never moved.
 *
 * @import { Desk } from "./desk.mjs"
 */

import { h } from "../../client/dom.mjs";
import { patch } from "../patch.mjs";
import { tryButton } from "../trying/dummy.mjs";
import { t } from "../words.mjs";

/**
 * The open form's part as it would be saved, in the way that the odds and the dummy take it.
 * @param {Desk} desk
 */
export function draftOf({ form }) {
  const draft = form?.editor.changes;
  return { path: draft?.[0]?.path ?? form?.path, draft };
}

/**
 * @param {Desk} desk
 * @param {Element} slot
 */
export function fillSlot(desk, slot) {
  const canBeTried = ["tables", "conditions"].includes(desk.form?.path[0] ?? "");
  const latestDraft = async () => {
    await desk.form?.editor.settled();
    return draftOf(desk);
  };
  const trial = h(
    "div",
    { className: "row" },
    tryButton(latestDraft, t("the_draft")),
    h("small", {}, t("try_draft_hint")),
  );
  patch(slot, desk.form?.editor.element, canBeTried && trial);
}
