/** The site's places in the console's page. */

import { fill, h } from "../client/dom.mjs";
import { host } from "../console/host.mjs";

/**
 * A warning of its own above every tab. It takes no room until it is given something to say.
 * @param {"failure" | "reminder" | "news"} kind
 */
export function newNotice(kind) {
  const element = h("div", { className: `notice row ${kind}`, role: "alert", hidden: true });
  host.notices.append(element);
  let said = "";
  return {
    /**
     * @param {string} text
     * @param {HTMLElement[]} buttons
     */
    show(text, ...buttons) {
      // Drawing the same again would take a button from under a click.
      if (text !== said) fill(element, h("p", {}, text), buttons);
      said = text;
      element.hidden = false;
    },
    hide: () => void (element.hidden = true),
  };
}

/** A line of its own in Set-up, under "This browser". */
export function newDetail() {
  return host.details.appendChild(h("p", { role: "status" }));
}
