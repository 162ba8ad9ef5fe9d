/** The buttons under Configure Settings, after `RegisterSubmenu` in client/helpers/client-settings.d.mts. */

import { demand, onlyKeys } from "../strict.mjs";

export class ApplicationV2 {
  render() {
    demand(false, "an application that has no HTML of its own");
  }
}

export function registerMenu(_namespace, _key, menu) {
  onlyKeys("A settings menu", menu, ["name", "label", "hint", "icon", "type", "restricted"]);
  demand(menu.type.prototype instanceof ApplicationV2, "a menu that is not an application");
  if (menu.restricted && !game.user.isGM) return;
  const [name, label, hint] = [menu.name, menu.label, menu.hint].map((key) => game.i18n.format(key, {}));
  // "This type is constructed and not given any options."
  const onclick = () => new menu.type().render(true);
  const button = Object.assign(document.createElement("button"), {
    textContent: label,
    title: hint,
    onclick,
  });
  document.querySelector("#settings").append(name, button);
}
