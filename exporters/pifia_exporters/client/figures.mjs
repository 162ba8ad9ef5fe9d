/**
 * @import { Summary, Token } from "pifia/protocol"
 * @import { Link } from "./link.mjs"
 */

import { NOT_FOUND, Refusal } from "./errors.mjs";

/** @type {WeakMap<Link, Summary | null>} Null once the bridge has a new pack. */
const packs = new WeakMap();

/**
 * Figures are redrawn often, so the pack is only asked for when it has changed.
 * @param {Link} link
 */
async function packOf(link) {
  if (!packs.has(link)) {
    packs.set(link, null);
    link.on("pack", () => packs.set(link, null));
  }
  const pack = packs.get(link) ?? (await link.call("pack", {}));
  packs.set(link, pack);
  return pack;
}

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
  const pack = own && (await packOf(link).catch(() => undefined));
  if (!pack) return [];
  const attribute = pack.board_attribute ?? "";
  const [score, target_score] = [own, foe].map((each) => each?.attributes?.[attribute]);
  const aim = own.attributes?.aim;
  const figures = [
    async () => {
      if (!attribute) return "";
      if (score == null) return t("movement_unknown", { attribute: pack.attributes[attribute] ?? attribute });
      const { cells, cells_with_action } = await link.call("movement", { score });
      return t("movement", { cells, cells_with_action });
    },
    async () => {
      if (aim == null || !target || !foe) {
        await link.call("aim", { aim: 0, distance: 1, target_score: 0 }); // Refused if there is no such rule.
        return t("aim_unknown");
      }
      const { distance } = target;
      const figure = await link.call("aim", { aim, distance, target_score });
      return t("aim_at", { name: foe.name ?? foe.id, distance, aim: figure.aim });
    },
    async () => t("support", { bonus: (await link.call("support", { token, tokens })).bonus }),
  ];
  const explain = (/** @type {unknown} */ error) =>
    error instanceof Refusal && error.code !== NOT_FOUND ? error.message : "";
  return (await Promise.all(figures.map((figure) => figure().catch(explain)))).filter(Boolean);
}
