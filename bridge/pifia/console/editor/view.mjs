/** The Tables tab: a page for each part of the pack, and one bar that undoes whatever is done in them. */

import { button, h } from "../../client/dom.mjs";
import { kept, patch } from "../patch.mjs";
import { drafts, waitingDrafts } from "../sentences/drafts.mjs";
import { t } from "../words.mjs";
import { Desk, pageOf } from "./desk.mjs";
import { PartList } from "./part-list.mjs";
import { sharingPage } from "./sharing.mjs";
import { TablePage } from "./table-page.mjs";
import { UndoBar } from "./undoing.mjs";

/** @typedef {{ element: HTMLElement, draw: () => unknown }} Page */

export function editorView() {
  const desk = new Desk();
  const lists = (/** @type {string[]} */ ...sections) =>
    stacked(sections.map((each) => new PartList(desk, each)));
  /** @type {Record<string, Page>} */
  const pages = {
    tables: new TablePage(desk),
    conditions: lists("conditions"),
    attributes: lists("attributes"),
    actions: lists("actions"),
    rules: lists("rules"),
    more: lists("questions", "lists", "labels"),
    share: sharingPage(desk),
  };
  const undoBar = new UndoBar(desk);
  const element = h("div", { className: "desk" });

  for (const part of [undoBar, ...Object.values(pages)]) kept(part.element);

  function navigation() {
    const drafted = new Set(waitingDrafts().map(pageOf));
    const buttons = Object.keys(pages).map((name) => {
      const isCurrent = name === desk.page;
      const hasDraft = drafted.has(name) && !isCurrent;
      return button(t(`page_${name}`), () => desk.turnTo(name), {
        ariaCurrent: isCurrent ? "true" : null,
        className: hasDraft ? "has-draft" : "",
        title: hasDraft ? t("draft_waiting") : "",
      });
    });
    return h("div", { className: "pages", role: "navigation", ariaLabel: t("pack_parts") }, buttons);
  }

  function draw() {
    const page = pages[desk.page] ?? pages.tables;
    if (!desk.outline || !page) return;
    undoBar.draw();
    patch(element, navigation(), undoBar.element, page.element);
    page.draw();
  }

  desk.addEventListener("change", draw);
  drafts.addEventListener("change", draw);
  return { element, shown: desk.refresh };
}

/** @param {Page[]} parts */
function stacked(parts) {
  const element = h(
    "div",
    { className: "stack" },
    parts.map((part) => part.element),
  );
  return { element, draw: () => parts.forEach((part) => part.draw()) };
}
