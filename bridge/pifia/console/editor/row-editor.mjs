/**
 * A row's text and steps as a form. The bridge says which verbs, fields and facts there are.
 *
 * @import { Methods } from "pifia/protocol"
 */

import { button, fill, h, labelled, numberInput, select, wholeNumber } from "../../client/dom.mjs";
import { known, link } from "../bridge.mjs";
import { checkbox, form, submit } from "../shell.mjs";
import { t } from "../words.mjs";

/** @typedef {Methods["row"]["result"]} RowForm */
/** @typedef {Record<string, unknown>} Values */
/**
 * @template T
 * @typedef {{ element: HTMLElement, read: () => T }} Part
 */

/**
 * @param {{ table: string, key: string, range: string }} where
 * @param {() => void} changed
 * @param {() => void} closed
 */
export async function rowEditor({ table, key, range }, changed, closed) {
  const offered = await link.call("row", { table, key });
  const { row, verbs, facts } = offered;
  const name = h("input", { type: "text", value: row.name });
  const text = h("textarea", { value: row.text, rows: 3 });
  const list = h("ol", { className: "steps" });
  /** @type {Part<Values>[]} */
  let steps = [];
  const drawSteps = () => {
    fill(
      list,
      steps.length ? steps.map(({ element }) => element) : h("li", { className: "hint" }, t("no_steps")),
    );
    changed();
  };
  const add = (/** @type {Values} */ values) => {
    const step = stepPart(offered, values, () => {
      steps = steps.filter((other) => other !== step);
      drawSteps();
    });
    steps.push(step);
  };
  row.steps.forEach(add);
  const verb = select([
    ["", ""],
    ...Object.entries(verbs).map(([id, { label }]) => /** @type {const} */ ([id, label])),
  ]);
  const addStep = () => {
    if (verb.value) add({ do: verb.value });
    drawSteps();
  };

  const checked = select([["", ""], ...Object.entries(known.pack.attributes)], String(row.check?.attribute));
  const [atLeast, see] = [
    numberInput(Number(row.check?.at_least ?? 10)),
    numberInput(row.see && Number(row.see.row)),
  ];
  const seeGuards = guardsPart(facts, row.see ?? {});
  const read = () => ({
    name: name.value,
    text: text.value,
    steps: steps.map((step) => step.read()),
    check: checked.value ? { attribute: checked.value, at_least: wholeNumber(atLeast) } : null,
    see: wholeNumber(see) === null ? null : { row: wholeNumber(see), ...seeGuards.read() },
  });
  const save = () => link.call("edit_row", { table, key, row: read() }).then(closed);
  const line = (/** @type {HTMLElement[]} */ ...children) => h("div", { className: "row" }, children);
  const element = form(
    "stack editor",
    save,
    h("h3", {}, t("edit_row", { range })),
    labelled(t("name"), name),
    labelled(t("row_text"), text),
    list,
    line(labelled(t("add_step"), verb), button(t("add"), addStep)),
    h(
      "details",
      { open: Boolean(row.check || row.see) },
      h("summary", {}, t("more_of_row")),
      line(labelled(t("check_attribute"), checked), labelled(t("check_at_least"), atLeast)),
      line(labelled(t("see_row"), see), seeGuards.element),
    ),
    line(submit(t("save")), button(t("cancel"), closed)),
  );
  element.oninput = changed;
  drawSteps();
  return { key, element, read };
}

/**
 * @param {RowForm} offered
 * @param {Values} values
 * @param {() => void} remove
 * @returns {Part<Values>}
 */
function stepPart({ verbs, facts }, values, remove) {
  const verb = verbs[String(values.do)];
  const fields = (verb?.fields ?? []).map(
    (field) => /** @type {const} */ ([field.name, fieldPart(field, values[field.name])]),
  );
  const guards = guardsPart(facts, values);
  const head = h(
    "div",
    { className: "head" },
    h("b", {}, verb?.label),
    button(t("remove"), remove, { className: "quiet" }),
  );
  return {
    element: h(
      "li",
      {},
      head,
      h(
        "div",
        { className: "row" },
        fields.map(([, part]) => part.element),
        guards.element,
      ),
    ),
    read: () => ({
      do: values.do,
      ...Object.fromEntries(fields.map(([name, part]) => [name, part.read()])),
      ...guards.read(),
    }),
  };
}

/**
 * A blank reads as null, which leaves the field out.
 * @param {RowForm["verbs"][string]["fields"][number]} field
 * @param {unknown} value
 * @returns {Part<unknown>}
 */
function fieldPart({ label, kind, options, required }, value) {
  if (kind === "flag") {
    const { box, label: element } = checkbox(label, value === true);
    return { element, read: () => box.checked || null };
  }
  if (kind === "numbers") {
    const given = /** @type {Record<string, number>} */ (value ?? {});
    const inputs = Object.entries(options).map(([name, text]) => ({
      name,
      text,
      input: numberInput(given[name]),
    }));
    const row = h(
      "div",
      { className: "row" },
      inputs.map(({ text, input }) => labelled(text, input)),
    );
    const read = () => {
      const changes = inputs
        .filter(({ input }) => wholeNumber(input))
        .map(({ name, input }) => [name, wholeNumber(input)]);
      return changes.length ? Object.fromEntries(changes) : null;
    };
    return { element: h("details", { open: Boolean(value) }, h("summary", {}, label), row), read };
  }
  const choices = [...(required ? [] : [/** @type {const} */ (["", ""])]), ...Object.entries(options)];
  const input =
    kind === "choice"
      ? select(choices, String(value))
      : kind === "number"
        ? numberInput()
        : h("input", { type: "text", size: 10 });
  if (kind !== "choice") Object.assign(input, { value: String(value ?? ""), required });
  return {
    element: labelled(label, input),
    read: () => (kind === "number" ? wholeNumber(input) : input.value.trim() || null),
  };
}

/**
 * A list for each fact in `if` and `unless`, and a blank one to add another.
 * @param {Record<string, string>} facts
 * @param {Values} values
 * @returns {Part<Values>}
 */
function guardsPart(facts, values) {
  const guards = ["if", "unless"].map((guard) => {
    const given = /** @type {string[]} */ (values[guard] ?? []);
    return { guard, lists: [...given, ""].map((fact) => select([["", ""], ...Object.entries(facts)], fact)) };
  });
  const fields = guards.flatMap(({ guard, lists }) =>
    lists.map((list, i) => labelled(t(i ? "guard_or" : `guard_${guard}`), list)),
  );
  const chosen = (/** @type {HTMLSelectElement[]} */ lists) =>
    lists.map(({ value }) => value).filter(Boolean);
  return {
    element: h("div", { className: "row guards" }, fields),
    read: () =>
      Object.fromEntries(
        guards.map(({ guard, lists }) => [guard, chosen(lists).length ? chosen(lists) : null]),
      ),
  };
}
