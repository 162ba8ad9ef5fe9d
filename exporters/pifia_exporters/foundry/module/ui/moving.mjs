/** The standalone module's first start in a world that the companion has played. */

import { fill, h, labelled, numberInput, wholeNumber } from "../../../client/dom.mjs";
import { copyFrom } from "../keeping.mjs";
import { companionAt, errandLink } from "../reaching.mjs";
import { setting } from "../settings.mjs";
import { t } from "../text.mjs";
import { ask } from "./dialog.mjs";

/**
 * Resolves to whether Pifia may start here. Until the GM has chosen, it would remove the companion's icons.
 * @param {AbortSignal} cancelled
 */
export async function offerToMoveIn(cancelled) {
  const code = h("input", { type: "text", value: setting("secret"), autocomplete: "off", spellcheck: false });
  const port = numberInput(setting("port"));
  const problem = h("p", { className: "notice", role: "alert" });
  const body = [
    h("p", {}, t("move_in")),
    labelled(t("pairing_code"), code),
    labelled(t("port"), port),
    problem,
  ];
  for (;;) {
    const pressed = await ask("Pifia", body, ["fetch_from_companion", "start_afresh", "later"], cancelled);
    if (pressed !== "fetch_from_companion") return pressed === "start_afresh";
    const link = errandLink(() => companionAt(wholeNumber(port) ?? setting("port")), code.value.trim());
    try {
      const status = await link.start();
      if (status === "online") return await copyFrom(link).then(() => true);
      fill(problem, t(status === "unpaired" ? "cause_wrong_code" : "companion_silent"));
    } catch (error) {
      fill(problem, t("companion_refused", { detail: error instanceof Error ? error.message : "" }));
    } finally {
      link.stop();
    }
  }
}
