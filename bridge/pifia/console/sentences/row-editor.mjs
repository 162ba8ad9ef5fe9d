/**
 * A row's text and steps as a form. The bridge says which verbs, fields and facts there are.
 *
 * @import { Methods } from "pifia/protocol"
 * @import { Part, Values } from "./fields.mjs"
 */

import { button, fill, h, labelled, select } from "../../client/dom.mjs";
import { known, link } from "../bridge.mjs";
import { form, submit } from "../shell.mjs";
import { t } from "../words.mjs";
import { choicePart, fieldPart, figurePart, guardsPart, textPart, withChanges } from "./fields.mjs";

/** @typedef {Methods["row"]["result"]} RowForm */

const line = (/** @type {HTMLElement[]} */ ...children) => h("div", { className: "row" }, children);

/**
 * @param {{ table: string, key: string, range: string }} where
 * @param {() => void} changed
 * @param {() => void} closed
 */
export async function rowEditor({ table, key, range }, changed, closed) {
  const offered = await link.call("row", { table, key });
  const { row, facts } = offered;
  const name = textPart(t("name"), row.name, h("input", { type: "text" }));
  const text = textPart(t("row_text"), row.text, h("textarea", { rows: 3 }));
  const steps = stepsPart(offered, row.steps, changed, t("no_steps"));
  const attribute = choicePart(t("check_attribute"), row.check?.attribute, known.pack.attributes, false);
  const atLeast = figurePart(t("check_at_least"), row.check?.at_least ?? 10);
  const see = figurePart(t("see_row"), row.see?.row);
  const seeGuards = guardsPart(facts, row.see ?? {});
  const read = () => ({
    name: name.read(),
    text: text.read(),
    steps: steps.read(),
    check: attribute.read() ? { attribute: attribute.read(), at_least: atLeast.read() } : null,
    see: see.read() === null ? null : withChanges(row.see ?? {}, { row: see.read(), ...seeGuards.read() }),
  });
  const save = () => link.call("edit_row", { table, key, row: read(), shown: row }).then(closed);
  const element = form(
    "stack editor",
    save,
    h("h3", {}, t("edit_row", { range })),
    name.element,
    text.element,
    steps.element,
    h(
      "details",
      { open: Boolean(row.check || row.see) },
      h("summary", {}, t("more_of_row")),
      line(attribute.element, atLeast.element),
      line(see.element, seeGuards.element),
    ),
    line(submit(t("save")), button(t("cancel"), closed)),
  );
  element.oninput = changed;
  return { key, element, read };
}

/**
 * A list of steps, and the means to add one.
 * @param {RowForm} offered
 * @param {Values[]} given
 * @param {() => void} changed
 * @param {string} [whenEmpty]
 * @returns {Part<Values[]>}
 */
function stepsPart(offered, given, changed, whenEmpty) {
  const list = h("ol", { className: "steps" });
  /** @type {Part<Values>[]} */
  let steps = [];
  const draw = () =>
    fill(
      list,
      steps.map(({ element }) => element),
      !steps.length && whenEmpty && h("li", { className: "hint" }, whenEmpty),
    );
  const add = (/** @type {Values} */ values) => {
    const step = stepPart(offered, values, changed, () => {
      steps = steps.filter((other) => other !== step);
      draw();
      changed();
    });
    steps.push(step);
  };
  given.forEach(add);
  draw();
  const verb = select([
    ["", ""],
    ...Object.entries(offered.verbs).map(([id, { label }]) => /** @type {const} */ ([id, label])),
  ]);
  const addStep = () => {
    if (verb.value) add({ do: verb.value });
    draw();
    changed();
  };
  return {
    element: h(
      "div",
      { className: "stack" },
      list,
      line(labelled(t("add_step"), verb), button(t("add"), addStep)),
    ),
    read: () => steps.map((step) => step.read()),
  };
}

/**
 * @param {RowForm} offered
 * @param {Values} values
 * @param {() => void} changed
 * @param {() => void} remove
 * @returns {Part<Values>}
 */
function stepPart(offered, values, changed, remove) {
  const verb = offered.verbs[String(values.do)];
  const branch = (/** @type {string} */ label, /** @type {unknown} */ given) => {
    const { element, read } = stepsPart(offered, /** @type {Values[]} */ (given ?? []), changed);
    return {
      element: h("fieldset", { className: "branch" }, h("legend", {}, label), element),
      read: () => (read().length > 0 ? read() : null),
    };
  };
  const fields = (verb?.fields ?? []).map((field) => {
    const given = values[field.name];
    return {
      name: field.name,
      ...(field.kind === "steps" ? branch(field.label, given) : fieldPart(field, given)),
    };
  });
  const guards = guardsPart(offered.facts, values);
  const head = h(
    "div",
    { className: "head" },
    h("b", {}, verb?.label),
    button(t("remove"), remove, { className: "quiet" }),
  );
  const typed = () => Object.fromEntries(fields.map(({ name, read }) => [name, read()]));
  return {
    element: h("li", {}, head, line(...fields.map(({ element }) => element), guards.element)),
    read: () => withChanges(values, { ...typed(), ...guards.read() }),
  };
}
