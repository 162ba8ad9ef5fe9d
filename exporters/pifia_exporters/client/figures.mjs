/**
 * @import { Token } from "pifia/protocol"
 * @import { Link } from "./link.mjs"
 */

import { NOT_FOUND, Refusal } from "./errors.mjs";

/**
 * A token's movement, aim and support, as sentences. A rule that the pack lacks is left out.
 * @param {Link} link
 * @param {(key: string, blanks?: Record<string, string | number>) => string} t
 * @param {Token[]} tokens
 * @param {string} token
 * @param {{ id: string, distance: number }} [target]
 */
export async function boardFigures(link, t, tokens, token, target) {
  const [own, foe] = [token, target?.id].map((id) => tokens.find((other) => other.id === id));
  const { agility, aim } = own?.attributes ?? {};
  const figures = [
    async () => {
      if (agility == null) return t("movement_unknown");
      const { cells, cells_with_action } = await link.call("movement", { agility });
      return t("movement", { cells, cells_with_action });
    },
    async () => {
      if (aim == null || !target || !foe) return t("aim_unknown");
      const { distance } = target;
      const figure = await link.call("aim", { aim, distance, target_agility: foe.attributes?.agility });
      return t("aim_at", { name: foe.name ?? foe.id, distance, aim: figure.aim });
    },
    async () => t("support", { bonus: (await link.call("support", { token, tokens })).bonus }),
  ];
  const explain = (/** @type {unknown} */ error) =>
    error instanceof Refusal && error.code !== NOT_FOUND ? error.message : "";
  return own ? (await Promise.all(figures.map((figure) => figure().catch(explain)))).filter(Boolean) : [];
}
