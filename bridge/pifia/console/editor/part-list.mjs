/**
 * One section of the pack as a list: its conditions, its attributes, its general rules and so on.
 *
 * @import { Desk, Entry } from "./desk.mjs"
 */

import { h } from "../../client/dom.mjs";
import { kept, keyed, patch } from "../patch.mjs";
import { tryButton } from "../trying/dummy.mjs";
import { lang, t } from "../words.mjs";
import {
  bringBackButton,
  editButton,
  marks,
  moreMenu,
  newButton,
  resetButton,
  strayDrafts,
  usesOf,
} from "./controls.mjs";
import { samePath } from "./desk.mjs";
import { manageButtons } from "./dialogs.mjs";
import { fillSlot } from "./form-slot.mjs";

/** The parts that a pack has just one of. They are listed together, as its `rules`. */
const SINGLE = ["name", "settings", "board"];

export class PartList {
  element = h("section", { className: "panel" });

  #desk;
  #section;
  #list = kept(h("ul", { className: "parts" }));
  #slot = kept(h("li", { className: "slot" }));

  /**
   * @param {Desk} desk
   * @param {string} section
   */
  constructor(desk, section) {
    this.#desk = desk;
    this.#section = section;
  }

  draw() {
    const [desk, section] = [this.#desk, this.#section];
    const sections = section === "rules" ? SINGLE : [section];
    const entries = sections.flatMap((each) => desk.entries(each));
    if (section !== "rules") entries.sort((first, second) => first.name.localeCompare(second.name, lang));
    const open = desk.form?.path;
    const lines = entries.flatMap((entry) => [
      this.#line(entry),
      ...(samePath(entry.path, open) ? [this.#slot] : []),
    ]);
    if (sections.includes(open?.[0] ?? "")) {
      fillSlot(desk, this.#slot);
      if (!lines.includes(this.#slot)) lines.unshift(this.#slot);
    }
    patch(this.#list, lines);
    patch(
      this.element,
      h("h2", {}, t(`section_${section}`)),
      h("p", { className: "hint" }, t(`about_${section}`)),
      section !== "rules" &&
        h("div", { className: "row" }, newButton(desk, [section, ""], t(`new_${section}`))),
      strayDrafts(
        desk,
        [section],
        entries.filter(({ mark }) => mark !== "removed").map(({ path }) => path),
      ),
      lines.length ? this.#list : h("p", { className: "empty" }, t("section_empty")),
    );
  }

  /** @param {Entry} entry */
  #line(entry) {
    const desk = this.#desk;
    const { path, name, mark, uses } = entry;
    const isSingle = path.length === 1;
    const about = isSingle ? t(`about_${path[0]}`, { name: desk.outline?.name ?? "" }) : entry.about;
    const usedIn = h("summary", {}, uses === 1 ? t("used_once") : t("used_often", { count: uses }));
    const words = h(
      "div",
      {},
      h("h3", {}, name),
      h("p", { className: "hint" }, about),
      uses > 0 && h("details", { className: "used" }, usedIn, usesOf(desk, entry)),
      h("div", { className: "marks" }, marks(desk, entry), resetButton(desk, entry)),
    );
    const buttons =
      mark === "removed"
        ? [bringBackButton(desk, entry)]
        : [
            editButton(desk, entry),
            path[0] === "conditions" && tryButton(() => ({ condition: path[1] }), name),
            !isSingle && moreMenu(name, manageButtons(desk, entry)),
          ];
    const line = h("li", { className: `entry ${mark}` }, words, h("div", { className: "buttons" }, buttons));
    return keyed(path.join("/"), line);
  }
}
