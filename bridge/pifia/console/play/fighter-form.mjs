/**
 * The form for a new token, or for changing one.
 *
 * @import { Profile, Table } from "./table.mjs"
 */

import { button, h } from "../../client/dom.mjs";
import { Refusal } from "../../client/errors.mjs";
import { freshId } from "../../client/random.mjs";
import { known } from "../bridge.mjs";
import { attempt, Mistake } from "../failures.mjs";
import { checkbox, modal, submit } from "../shell.mjs";
import { t } from "../words.mjs";
import {
  checkedForm,
  listField,
  neededNumberIn,
  numberField,
  numberIn,
  tagsIn,
  textField,
  textIn,
} from "./fields.mjs";
import { profileOf, splitName } from "./table.mjs";
import { weaponList } from "./weapons.mjs";

/** @type {Profile} */
const BLANK = {
  name: "",
  side: "foes",
  max_hp: 10,
  initiative_bonus: 0,
  attributes: {},
  tags: [],
  weapons: [],
};

/** @param {Table} table */
export function newFighter(table) {
  const [id, keep] = [freshId(), checkbox(t("keep_in_library"), true)];
  const { element, read } = profileFields(
    BLANK,
    numberField(t("how_many"), "count", 1, { min: "1", max: "50" }),
  );
  const save = async () => {
    const [profile, count] = [read(), neededNumberIn(element, "count")];
    await table.link.call("add_fighters", { id, members: [profile], count }).catch(atOwnField);
    if (keep.box.checked)
      await table.link.call("save_to_library", { name: profile.name, members: [profile] });
    dialog.close();
  };
  const buttons = h(
    "div",
    { className: "row" },
    submit(t("save")),
    button(t("cancel"), () => dialog.close()),
    keep.label,
  );
  const dialog = modal(t("add_token"), checkedForm("stack", save, element, buttons));
}

/**
 * Only what the GM changes is sent, so whatever happens to the token while the form is open stands.
 * @param {Table} table
 * @param {string} id
 * @param {() => Promise<unknown>} remove
 */
export function editFighter(table, id, remove) {
  const fighter = table.fighter(id);
  if (!fighter) return;
  const keep = checkbox(t("keep_in_library"));
  const { element, read } = profileFields(profileOf(fighter));
  const before = read();
  const save = async () => {
    const after = read();
    const forget = Object.keys(before.attributes).filter((name) => !(name in after.attributes));
    await table.edit(id, {
      ...differences(before, after),
      attributes: differences(before.attributes, after.attributes),
      forget: forget.map((name) => `attributes.${name}`),
    });
    const name = splitName(after.name).kind;
    if (keep.box.checked) await table.link.call("save_to_library", { name, members: [{ ...after, name }] });
    dialog.close();
  };
  const buttons = [
    submit(t("save")),
    button(t("cancel"), () => dialog.close()),
    button(t("remove"), () => attempt(dialog, () => remove().then(() => dialog.close()))),
    keep.label,
  ];
  const dialog = modal(
    fighter.name,
    checkedForm("stack", save, element, h("div", { className: "row" }, buttons)),
  );
}

/**
 * @param {Profile} profile
 * @param {HTMLElement} [extra]
 */
function profileFields(profile, extra) {
  const sides = Object.entries({ party: t("side_party"), foes: t("side_foes") });
  const own = Object.fromEntries(Object.keys(profile.attributes).map((name) => [name, name]));
  const hasAim = known.pack.board_attribute !== null || "aim" in own;
  const attributes = Object.entries({ ...own, ...(hasAim && { aim: t("aim") }), ...known.pack.attributes });
  const weapons = weaponList(profile.weapons);
  const element = h(
    "div",
    { className: "stack" },
    h(
      "div",
      { className: "fields" },
      textField(t("name"), "name", profile.name, { maxLength: 200 }),
      numberField(t("max_hp"), "max_hp", profile.max_hp, { min: "0" }),
      extra,
      listField(t("side"), "side", sides, profile.side),
      numberField(t("initiative_bonus"), "initiative_bonus", profile.initiative_bonus),
      textField(t("tags"), "tags", profile.tags.join(", "), { placeholder: "boss" }),
    ),
    h("h3", {}, t("weapons")),
    weapons.element,
    attributes.length > 0 && h("h3", {}, t("token_values")),
    h(
      "div",
      { className: "fields" },
      attributes.map(([name, label]) => numberField(label, `attributes.${name}`, profile.attributes[name])),
    ),
  );

  /** @returns {Profile} */
  function read() {
    const values = attributes.map(([name]) => [name, numberIn(element, `attributes.${name}`)]);
    return {
      name: textIn(element, "name"),
      side: textIn(element, "side") === "party" ? "party" : "foes",
      max_hp: neededNumberIn(element, "max_hp"),
      initiative_bonus: numberIn(element, "initiative_bonus") ?? 0,
      attributes: Object.fromEntries(values.filter(([, value]) => value !== null)),
      tags: tagsIn(element, "tags"),
      weapons: weapons.read(),
    };
  }
  return { element, read };
}

/**
 * @template {object} T
 * @param {T} before
 * @param {T} after
 */
function differences(before, after) {
  const isChanged = (/** @type {[string, unknown]} */ [key, value]) =>
    JSON.stringify(value) !== JSON.stringify(Reflect.get(before, key));
  return /** @type {Partial<T>} */ (Object.fromEntries(Object.entries(after).filter(isChanged)));
}

/**
 * `add_fighters` has the form's fields under `members.0`.
 * @param {unknown} error
 */
function atOwnField(error) {
  throw error instanceof Refusal
    ? new Mistake(error.reason, error.field?.replace(/^members\.0\./, ""))
    : error;
}
