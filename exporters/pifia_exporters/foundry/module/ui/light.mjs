/** The status light under the list of players, and the menu behind it. */

import { button, fill, h } from "../../../client/dom.mjs";
import { applier } from "../applying.mjs";
import { command } from "../commands.mjs";
import { host, isHost, likelyCause, link } from "../host.mjs";
import { updateTables } from "../tables.mjs";
import { report, t } from "../text.mjs";
import { ask } from "./dialog.mjs";
import { askQuestions } from "./questions.mjs";
import { setUp } from "./wizard.mjs";

export function addLight() {
  const light = button("", () => openMenu().catch(report));
  const refresh = () => {
    const { state, text } = status();
    const waiting = isHost() ? link.waiting.length + applier.offers.length + link.questions.size : 0;
    Object.assign(light, { className: `pifia-light ${state}`, title: text });
    fill(light, `Pifia: ${t(`light_${state}`)}`, waiting > 0 && ` (${waiting})`);
  };
  Hooks.on("renderPlayers", (_players, element) => {
    if (!game.user.isGM) return;
    element.append(light);
    refresh();
  });
  Hooks.on("updateUser", refresh);
  link.on("change", refresh);
  applier.addEventListener("change", refresh);
}

function status() {
  const other = host();
  if (other && !other.isSelf) return { state: "elsewhere", text: t("hosted_by", { name: other.name }) };
  return link.status === "online"
    ? { state: "online", text: t("linked") }
    : { state: "offline", text: likelyCause() };
}

async function openMenu() {
  const chosen = new AbortController();
  const item = (/** @type {string} */ label, /** @type {() => Promise<unknown>} */ act) =>
    button(label, () => {
      chosen.abort();
      act().catch(report);
    });
  const [offers, questions, queued] = [applier.offers.length, link.questions.size, link.waiting.length];
  const items = [
    offers > 0 && item(t("review_waiting", { count: offers }), async () => applier.resume()),
    questions > 0 && item(t("answer_waiting", { count: questions }), askQuestions),
    !game.combat?.started && item(t("pass_turn"), () => command({ do: "pass_turn" })),
    item(t("end_scene"), () => command({ do: "end_scene" })),
    isHost() && item(t("update_tables"), updateTables),
    item(t("set_up"), setUp),
  ];
  const notes = [
    h("p", {}, status().text),
    isHost() && queued > 0 && h("p", {}, t("queued", { count: queued })),
  ];
  await ask("Pifia", [notes, h("div", { className: "menu" }, items)], ["close"], chosen.signal);
}
