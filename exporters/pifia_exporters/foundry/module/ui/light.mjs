/** The status light under the list of players, and the menu behind it. */

import { button, fill, h } from "../../../client/dom.mjs";
import { applier } from "../applying.mjs";
import { command } from "../commands.mjs";
import { carryOnHere, connect, hosting, isHost, link } from "../host.mjs";
import { hasCopy } from "../keeping.mjs";
import { engine, isStandalone } from "../reaching.mjs";
import { updateTables } from "../tables.mjs";
import { report, t } from "../text.mjs";
import { openConsole } from "./console.mjs";
import { ask } from "./dialog.mjs";
import { askQuestions } from "./questions.mjs";
import { onStatus, status } from "./status.mjs";
import { setUp } from "./wizard.mjs";

export function addLight() {
  const light = button("", () => openMenu().catch(report));
  const refresh = () => {
    const { state, label, text } = status();
    const waiting = isHost() ? link.waiting.length + applier.offers.length + link.questions.size : 0;
    Object.assign(light, { className: `pifia-light ${state}`, title: text });
    fill(light, `Pifia: ${label}`, waiting > 0 && ` (${waiting})`);
  };
  Hooks.on("renderPlayers", (_players, element) => {
    if (!game.user.isGM) return;
    element.append(light);
    refresh();
  });
  Hooks.on("updateUser", refresh);
  Hooks.on("userConnected", refresh);
  Hooks.once("ready", () => game.user.isGM && onStatus(refresh));
  applier.addEventListener("change", refresh);
}

async function openMenu() {
  const chosen = new AbortController();
  const item = (/** @type {string} */ label, /** @type {() => Promise<unknown>} */ act) =>
    button(label, () => {
      chosen.abort();
      act().catch(report);
    });
  const [offers, questions, queued] = [applier.offers.length, link.questions.size, link.waiting.length];
  const runsHere = isHost() && isStandalone();
  const isStuck = isHost() && (Boolean(hosting.trouble) || (runsHere && engine().status === "failed"));
  const items = [
    hosting.hasMoved && item(t("carry_on_here"), async () => carryOnHere()),
    isStuck && item(t("try_again"), connect),
    runsHere && engine().problem?.key === "engine_unopened" && item(t("engine_afresh"), startAfresh),
    isStuck && Boolean(hosting.trouble) && hasCopy() && item(t("ignore_copy"), ignoreCopy),
    offers > 0 && item(t("review_waiting", { count: offers }), async () => applier.resume()),
    questions > 0 && item(t("answer_waiting", { count: questions }), askQuestions),
    !game.combat?.started && item(t("pass_turn"), () => command({ do: "pass_turn" })),
    item(t("end_scene"), () => command({ do: "end_scene" })),
    isHost() && item(t("update_tables"), updateTables),
    runsHere && item(t("open_editor"), openConsole),
    item(t("set_up"), setUp),
  ];
  const notes = [
    h("p", {}, status().text),
    isHost() && queued > 0 && h("p", {}, t("queued", { count: queued })),
    runsHere && engine().lasting === false && h("p", { className: "hint" }, t("history_not_lasting")),
  ];
  await ask("Pifia", [notes, h("div", { className: "menu" }, items)], ["close"], chosen.signal);
}

/** The world's copy then brings the pack and the fight back. */
async function startAfresh() {
  engine().start({ afresh: true });
  await connect();
}

async function ignoreCopy() {
  const pressed = await ask("Pifia", [h("p", {}, t("ignore_copy_warning"))], ["cancel", "ignore_copy"]);
  if (pressed === "ignore_copy") await connect({ ignoringCopy: true });
}
