/** @import { Child } from "../../../client/dom.mjs" */

import { fill, h, labelled, select } from "../../../client/dom.mjs";
import { t } from "../text.mjs";
import { tokenOf } from "../tokens.mjs";

/**
 * Resolves to the key of the button that was pressed, or null if it was closed or cancelled.
 * @template {string} Action
 * @param {string} title
 * @param {(Child | Child[])[]} body
 * @param {Action[]} actions  Keys of the language file. The first is the default.
 * @param {AbortSignal} [cancelled]
 * @returns {Promise<Action | null>}
 */
export async function ask(title, body, actions, cancelled) {
  const field = fieldInUse();
  const pressed = await foundry.applications.api.DialogV2.wait({
    window: { title },
    position: { width: 480 },
    // Foundry would copy real content as HTML, which loses its listeners, so it goes in after rendering.
    content: '<div class="pifia"></div>',
    buttons: actions.map((action, index) => ({
      action: String(action),
      label: t(action),
      default: index === 0,
    })),
    rejectClose: false,
    render: (_event, dialog) => {
      const mount = dialog.element.querySelector(".pifia");
      if (mount) fill(mount, ...body);
      if (field) {
        // Foundry focuses a button, which the Enter that ends a chat message would then press.
        for (const button of dialog.element.querySelectorAll("[autofocus]"))
          button.removeAttribute("autofocus");
        field.focus();
      }
      dialog.setPosition({ height: "auto" });
      if (cancelled?.aborted) void dialog.close();
      cancelled?.addEventListener("abort", () => void dialog.close());
    },
  });
  return actions.find((action) => action === pressed) ?? null;
}

/** Where the user is typing, if anywhere: the chat box, say, or a journal's editor. */
function fieldInUse() {
  const focused = document.activeElement;
  return focused instanceof HTMLElement && focused.matches(":read-write") ? focused : null;
}

/**
 * The tokens around one, or on the scene in view, that this user may know of.
 * @param {TokenDocument | null} beside
 * @returns {[string, string][]}
 */
export function tokenChoices(beside) {
  const tokens = (beside?.parent ?? canvas.scene)?.tokens.contents ?? [];
  const known = tokens.filter((token) => token !== beside && (game.user.isGM || token.object?.isVisible));
  return known.map((token) => [token.uuid, token.name]);
}

/**
 * @param {string} question  A key of the language file.
 * @param {TokenDocument | null} beside
 */
export async function pickToken(question, beside) {
  const choice = select(tokenChoices(beside));
  const body = labelled(t(question, { name: beside?.name ?? "" }), choice);
  return (await ask("Pifia", [body], ["ok", "cancel"])) === "ok" ? tokenOf(choice.value) : null;
}

/**
 * @param {string} text
 * @param {boolean} checked
 * @param {Child} [more]
 */
export function tickBox(text, checked, more) {
  const box = h("input", { type: "checkbox", checked });
  return { box, row: h("div", { className: "line" }, h("label", {}, box, ` ${text}`), more) };
}
