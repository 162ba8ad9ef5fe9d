/**
 * Adding tokens: from the library of foes and parties, from those that were removed, or new.
 *
 * @import { Table, Tracker } from "./table.mjs"
 */

import { button, h } from "../../client/dom.mjs";
import { freshId } from "../../client/random.mjs";
import { attempt } from "../failures.mjs";
import { keyed, patch } from "../patch.mjs";
import { modal } from "../shell.mjs";
import { t } from "../words.mjs";
import { checkedForm, neededNumberIn } from "./fields.mjs";
import { newFighter } from "./fighter-form.mjs";
import { profileOf } from "./table.mjs";

/** @typedef {Tracker["library"][number]} Entry */

/** @param {Table} table */
export function showLibrary(table) {
  const search = h("input", {
    type: "search",
    ariaLabel: t("search_library"),
    placeholder: t("search_library"),
  });
  const [entries, removed, news] = [
    h("ul", { className: "listing" }),
    h("div"),
    h("div", { role: "status" }),
  ];
  const run = (/** @type {() => unknown} */ task) => attempt(dialog, task);

  async function saveParty() {
    const members = table.fighters.filter(({ side }) => side === "party").map(profileOf);
    if (members.length)
      await table.link.call("save_to_library", {
        name: t("party_of", { name: table.tracker.name }),
        members,
      });
    patch(news, t(members.length ? "party_saved" : "no_party"));
  }

  /** @param {Entry} entry */
  async function drop(entry) {
    await table.link.call("drop_from_library", { name: entry.name });
    const undo = () => run(() => table.link.call("save_to_library", entry).then(() => patch(news)));
    patch(
      news,
      h("p", { className: "way-back" }, t("dropped_name", { name: entry.name }), button(t("undo"), undo)),
    );
  }

  /** @param {Entry} entry */
  function line(entry) {
    const { name, members } = entry;
    const isParty = members.every(({ side }) => side === "party");
    // A hero is one of a kind, so only those who are missing come.
    const coming = isParty
      ? members.filter((hero) => !table.fighters.some((it) => it.name === hero.name))
      : members;
    const add = async (/** @type {HTMLFormElement} */ form) => {
      const count = isParty ? 1 : neededNumberIn(form, "count");
      await table.link.call("add_fighters", { id: freshId(), members: coming, count });
      patch(news, t("added_name", { name: count > 1 ? `${name} × ${count}` : name }));
    };
    const about = (/** @type {string} */ key) => ({ ariaLabel: `${t(key)}: ${name}`, title: t(key) });
    const action = coming.length ? "add" : "party_is_here";
    const controls = [
      !isParty &&
        h("input", { ...about("how_many"), type: "number", name: "count", value: "1", min: "1", max: "50" }),
      keyed(
        "add",
        h(
          "button",
          { ...about(action), type: "submit", className: "primary", disabled: !coming.length },
          t(action),
        ),
      ),
      button("×", () => run(() => drop(entry)), { ...about("drop_from_library"), className: "quiet" }),
    ];
    const label = h("span", {}, name, h("small", {}, summary(entry)));
    return keyed(name, h("li", {}, label, checkedForm("", add, controls)));
  }

  function draw() {
    const { library, removed: gone } = table.tracker;
    const found = library.filter(({ name }) =>
      name.toLowerCase().includes(search.value.trim().toLowerCase()),
    );
    search.hidden = library.length === 0;
    patch(entries, library.length ? found.map(line) : h("li", { className: "empty" }, t("library_empty")));
    const heroesFirst = gone
      .toReversed()
      .sort((a, b) => Number(b.side === "party") - Number(a.side === "party"));
    const lines = heroesFirst.map(({ id, name, hp, max_hp }) => {
      const back = () => run(() => table.link.call("return_fighters", { ids: [id] }));
      const label = h("span", {}, name, h("small", {}, t("entry_hp", { hp: `${hp} / ${max_hp}` })));
      return keyed(
        id,
        h("li", {}, label, button(t("put_back"), back, { ariaLabel: `${t("put_back")}: ${name}` })),
      );
    });
    const list = h("ul", { className: "listing" }, lines);
    patch(removed, lines.length > 0 && h("details", {}, h("summary", {}, t("removed_tokens")), list));
  }

  const makeNew = () => {
    dialog.close();
    newFighter(table);
  };
  const buttons = [
    button(t("add_token"), makeNew),
    button(t("save_party"), () => run(saveParty)),
    button(t("close"), () => dialog.close()),
  ];
  draw();
  const dialog = modal(t("library"), search, entries, removed, h("div", { className: "row" }, buttons), news);
  dialog.classList.add("library");
  search.oninput = draw;
  table.addEventListener("change", draw);
  dialog.addEventListener("close", () => table.removeEventListener("change", draw));
}

/** @param {Entry} entry */
function summary({ members }) {
  const [only] = members;
  if (!only || members.length > 1) return members.map(({ name }) => name).join(", ");
  const weapons = only.weapons.map(({ name, damage }) => [name, damage].filter(Boolean).join(" "));
  return [t("entry_hp", { hp: only.max_hp }), ...weapons].join(" · ");
}
