/**
 * A token's panel: its conditions, its actions, and its movement, aim and support.
 *
 * @import { Command } from "pifia/foundry"
 */

import { button, fill, h, numberInput, select, wholeNumber } from "../../../client/dom.mjs";
import { boardFigures } from "../../../client/figures.mjs";
import { command } from "../commands.mjs";
import { lossesOf, recoverItem } from "../effects.mjs";
import { link } from "../host.mjs";
import { iconsOf } from "../icons.mjs";
import { TIME_UNITS } from "../reminders.mjs";
import { setting } from "../settings.mjs";
import { t } from "../text.mjs";
import { idOf, snapshot, targetsOf } from "../tokens.mjs";
import { ask, pickToken, tickBox } from "./dialog.mjs";
import { factsForm } from "./facts.mjs";

/** @typedef {(params: Omit<Extract<Command, { do: "act" }>["params"], "token">) => Promise<unknown>} Act */

const REDRAWN_ON = /** @type {const} */ ([
  "createActiveEffect",
  "updateActiveEffect",
  "deleteActiveEffect",
  "createItem",
  "updateItem",
  "deleteItem",
  "updateActor",
  "targetToken",
]);

/** @param {TokenDocument | undefined} token */
export async function openPanel(token = canvas.tokens?.controlled[0]?.document) {
  const actor = token?.actor;
  if (!token || !actor || !game.user.isGM) return;
  /** @type {Act} */
  const act = (params) => command({ do: "act", params: { ...params, token: idOf(token) } });
  const [conditions, figures] = [h("div"), h("div")];
  const redraw = () => {
    fill(conditions, conditionLines(actor, act));
    void figuresFor(token).then((lines) =>
      fill(
        figures,
        lines.map((line) => h("p", {}, line)),
      ),
    );
  };
  redraw();
  const hooks = REDRAWN_ON.map((hook) => /** @type {const} */ ([hook, Hooks.on(hook, redraw)]));
  const heading = (/** @type {string} */ key) => h("h4", {}, t(key));
  await ask(
    `Pifia: ${token.name}`,
    [
      heading("conditions"),
      conditions,
      inflictLine(act),
      heading("actions"),
      actionButtons(token, act),
      figures,
      factsForm(actor),
    ],
    ["close"],
  );
  for (const [hook, id] of hooks) Hooks.off(hook, id);
}

/**
 * @param {Actor} actor
 * @param {Act} act
 */
function conditionLines(actor, act) {
  const line = (/** @type {string} */ text, /** @type {(HTMLElement | false)[]} */ ...buttons) =>
    h("div", { className: "line" }, h("span", {}, text), buttons);
  const lines = iconsOf(actor).map(({ icon, borne: { condition, instance, healable, value } }) => {
    const clear = (/** @type {{ heal?: boolean, value?: number }} */ how) => () =>
      act({ action: "clear", condition, instance, ...how });
    const row = line(
      icon.name,
      (value ?? 0) > 1 && button(t("lower"), clear({ value: 1 })),
      button(t("end"), clear({})),
      healable && button(t("heal"), clear({ heal: true })),
    );
    return Object.assign(row, { title: setting("pack").conditions[condition]?.rules ?? "" });
  });
  lines.push(
    ...lossesOf(actor).map(({ id, text }) =>
      line(
        text,
        button(t("recovered"), () => recoverItem(actor, id)),
      ),
    ),
  );
  return lines.length ? lines : h("p", {}, t("no_conditions"));
}

/** @param {Act} act */
function inflictLine(act) {
  const pack = setting("pack");
  const number = (/** @type {string} */ key) =>
    Object.assign(numberInput(), { min: "1", placeholder: t(key), ariaLabel: t(key) });
  const [value, turns, time] = [number("condition_value"), number("turns"), number("condition_time")];
  const condition = select(Object.entries(pack.conditions).map(([id, { name }]) => [id, name]));
  const unit = select(
    TIME_UNITS.map(([name, seconds]) => [String(seconds), t(`unit_${name}`)]),
    "60",
  );
  const rolls = Object.entries(pack.roll_kinds ?? {});
  const until = select([["", t("until_roll")], ...rolls]);
  condition.ariaLabel = t("condition");
  unit.ariaLabel = t("time_unit");
  Object.assign(until, { ariaLabel: t("until_roll"), disabled: !rolls.length });
  const offerValue = () => (value.disabled = !pack.conditions[condition.value]?.has_value);
  condition.onchange = offerValue;
  offerValue();
  const add = () =>
    act({
      action: "inflict",
      condition: condition.value,
      value: value.disabled ? null : wholeNumber(value),
      turns: wholeNumber(turns),
      seconds: (wholeNumber(time) ?? 0) * Number(unit.value) || null,
      until: until.value || null,
    });
  return h(
    "div",
    { className: "inflict" },
    condition,
    value,
    turns,
    time,
    unit,
    until,
    button(t("add"), add),
  );
}

/**
 * @param {TokenDocument} token
 * @param {Act} act
 */
function actionButtons(token, act) {
  const force = tickBox(t("force"), false);
  const buttons = Object.entries(setting("pack").actions).map(([action, { name, needs_target }]) =>
    button(name, async () => {
      const target = needs_target ? (targetOf(token) ?? (await pickToken("pick_mover", token))) : null;
      if (target || !needs_target)
        await act({ action, target: target && idOf(target), force: force.box.checked });
    }),
  );
  return [h("div", { className: "menu" }, buttons), force.row];
}

/** @param {TokenDocument} token */
function targetOf(token) {
  return targetsOf(game.user).find((target) => target !== token);
}

/** @param {TokenDocument} token */
async function figuresFor(token) {
  if (link.status !== "online") return [t("figures_need_bridge")];
  const target = targetOf(token);
  return boardFigures(
    link,
    t,
    snapshot(token, target),
    idOf(token),
    target && { id: idOf(target), distance: cellsApart(token, target) },
  );
}

/**
 * @param {TokenDocument} from
 * @param {TokenDocument} to
 */
function cellsApart(from, to) {
  const [a, b] = [from.getCenterPoint(), to.getCenterPoint()];
  const grid = from.parent?.grid;
  const spaces = grid?.measurePath(
    [
      { x: a.x, y: a.y },
      { x: b.x, y: b.y },
    ],
    {},
  ).spaces; // 0 with no grid
  return spaces || Math.max(1, Math.round(Math.hypot(a.x - b.x, a.y - b.y) / (grid?.size ?? 100)));
}
