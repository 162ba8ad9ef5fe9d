/**
 * Says where the GM's tables are after a change of pack, and offers to bring them along.
 *
 * @import { Methods } from "pifia/protocol"
 */

import { button, h } from "../../client/dom.mjs";
import { jsonStore } from "../../client/storage.mjs";
import { known, link } from "../bridge.mjs";
import { Mistake } from "../failures.mjs";
import { keyed, patch } from "../patch.mjs";
import { checkbox, confirming, oneAtATime } from "../shell.mjs";
import { lang, t } from "../words.mjs";

/** @typedef {Methods["other_packs"]["result"]["packs"][number]} OfferedPack */

const NAMED = 4;

/** The notices that the GM has hidden. Another table in that pack makes a new one. */
const hidden = jsonStore(localStorage, "pifia.left-behind", /** @type {string[]} */ ([]));

/**
 * @param {(table: string) => void} brought
 * @param {{ always?: boolean }} [options]  With `always`, a notice can't be hidden.
 */
export function leftBehind(brought, { always = false } = {}) {
  const element = h("div", { className: "stack", hidden: true });
  /** @type {OfferedPack[]} */
  let packs = [];
  /** @type {unknown} The pack in play when they were read. */
  let readFor;

  /** @param {OfferedPack} offered */
  const keyOf = ({ pack, tables }) =>
    JSON.stringify([known.configuration?.file, pack, tables.map(({ id }) => id)]);

  /** @param {OfferedPack} offered */
  function notice(offered) {
    const tables = tableNames(offered, NAMED);
    const canGoBack = Boolean(known.configuration?.pack);
    const hide = () => {
      hidden.save([...hidden.load(), keyOf(offered)]);
      draw();
    };
    return h(
      "div",
      { className: "notice row" },
      h(
        "p",
        {},
        t("left_behind_tables", { tables, pack: offered.name }),
        canGoBack && ` ${t("go_back_to_pack")}`,
      ),
      button(t("bring_along"), () => offerTables(offered, offered.pack ?? "", brought)),
      !always && button(t("hide_notice"), hide, { className: "quiet" }),
    );
  }

  function draw() {
    const shown = packs.filter((offered) => always || !hidden.load().includes(keyOf(offered)));
    element.hidden = !shown.length;
    patch(
      element,
      shown.map((offered) => keyed(offered.pack ?? "", notice(offered))),
    );
  }

  const update = oneAtATime(async () => {
    const inPlay = known.pack;
    if (readFor === inPlay) return;
    ({ packs } = await link.call("other_packs", {}));
    readFor = inPlay;
    draw();
  });
  return { element, update };
}

/**
 * Asks which of another pack's tables are to be added to the one in play.
 * @param {OfferedPack} offered
 * @param {Methods["bring_tables"]["params"]["source"]} source
 * @param {(table: string) => void} brought
 */
export function offerTables({ name, tables }, source, brought) {
  const hasOwn = tables.some(({ own }) => own);
  const boxes = tables.map((table) => ({
    id: table.id,
    ...checkbox(table.own ? table.name : t("with_your_changes", { name: table.name }), table.own || !hasOwn),
  }));
  const bring = async () => {
    const chosen = boxes.filter(({ box }) => box.checked).map(({ id }) => id);
    if (!chosen.length) throw new Mistake(t("choose_a_table"));
    const added = await link.call("bring_tables", { source, tables: chosen });
    dialog.close();
    brought(added.tables[0] ?? "");
  };
  const dialog = confirming(
    t("bring_title", { pack: name }),
    t("add_tables"),
    bring,
    h(
      "p",
      {},
      t(typeof source === "string" ? "bring_own_hint" : "bring_shared_hint", { pack: known.pack.name }),
    ),
    h(
      "div",
      {},
      boxes.map(({ label }) => label),
    ),
  );
}

/**
 * The first few, and how many more there are.
 * @param {OfferedPack} offered
 * @param {number} most
 */
export function tableNames({ tables }, most) {
  const names = tables.slice(0, most).map(({ name }) => name);
  const more = tables.length - names.length;
  return new Intl.ListFormat(lang).format(more ? [...names, t("tables_more", { count: more })] : names);
}
