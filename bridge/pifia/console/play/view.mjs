/**
 * Playing with no virtual tabletop.
 *
 * @import { Resolution } from "pifia/protocol"
 * @import { Decision, ReasonToAsk } from "../../client/receipts.mjs"
 */

import { Applier } from "../../client/applier.mjs";
import { undoId } from "../../client/ids.mjs";
import { freshId } from "../../client/random.mjs";
import { button, h } from "../../client/dom.mjs";
import { linkTo, TABLE_WORLD } from "../bridge.mjs";
import { Feed } from "../feed.mjs";
import { modal, panel, redraw, report } from "../shell.mjs";
import { t } from "../words.mjs";
import { boardView } from "./board.mjs";
import { Controls } from "./controls.mjs";
import { editFighter } from "./fighter-form.mjs";
import { nextUp, turnOrder } from "./order.mjs";
import { applyEffect, connectWhileInStep, fighter, receipts, roster, snapshot } from "./roster.mjs";

export function playView() {
  const link = linkTo(TABLE_WORLD, true);
  const hp = (/** @type {string} */ id) => fighter(id)?.hp ?? null;
  const applier = new Applier(link, {
    receipts,
    hp,
    apply: applyEffect,
    review,
    show: async () => {},
    fail: report,
  });
  link.deliver = (entry) => applier.deliver(entry);

  const [controls, board, order] = [new Controls(link), boardView(), h("ol", { className: "order" })];
  const feed = new Feed(link, () => ({ tokens: snapshot(), rolls: controls.rolls() }));
  let [turn, active] = [feed.scene.turn, feed.scene.active];
  const draw = () => {
    if (turn !== feed.scene.turn) {
      ({ turn, active } = feed.scene);
      if (active[0]) [controls.attacker, controls.target] = [active[0], ""];
    }
    controls.draw();
    board.draw({ [controls.attacker]: "attacker", [controls.target]: "target" });
    redraw(order, turnOrder(feed));
  };
  for (const source of [roster, feed, controls]) source.addEventListener("change", draw);

  const nextTurn = () => {
    // Advanced without waiting for the bridge's reply, so that two quick clicks are two turns.
    active = [nextUp(active)?.id ?? []].flat();
    return link.send("turn", { event_id: freshId(), active, tokens: snapshot(), rolls: controls.rolls() });
  };
  const buttons = [
    button(t("next_turn"), nextTurn, { className: "primary" }),
    button(t("previous_turn"), () => turn && link.send("undo", { event_id: undoId(turn), resolution: turn })),
    button(t("end_scene"), () => link.send("end_scene", { event_id: freshId() })),
    button(t("add_token"), () => editFighter()),
  ];
  connectWhileInStep(link);
  return {
    element: h(
      "div",
      { className: "table" },
      controls.element,
      feed.element,
      panel("roster", t("turn_order"), h("div", { className: "row" }, buttons), order),
      panel("board", t("board"), board.element, h("p", { className: "hint" }, t("board_hint"))),
    ),
  };
}

/**
 * @param {Resolution} offer
 * @param {ReasonToAsk | null} reason
 * @param {AbortSignal} cancelled
 * @returns {Promise<Decision>}
 */
async function review(offer, reason, cancelled) {
  const choices = /** @type {const} */ ({ apply: "apply", already_done: "done", discard: "decline" });
  // Escape decides nothing, so the question comes back.
  while (reason && !cancelled.aborted) {
    const buttons = Object.entries(choices).map(([key, choice]) =>
      button(t(key), () => dialog.close(choice)),
    );
    const effects = h(
      "ul",
      {},
      offer.effects.map((effect) => h("li", {}, effect.text)),
    );
    const dialog = modal(
      offer.title,
      h("p", {}, t(`reason_${reason}`)),
      effects,
      h("div", { className: "row" }, buttons),
    );
    cancelled.addEventListener("abort", () => dialog.close());
    await new Promise((closed) => dialog.addEventListener("close", closed));
    const choice = Object.values(choices).find((value) => value === dialog.returnValue);
    if (choice) return { choice };
  }
  return { choice: "apply" };
}
