/**
 * The bridge's tables as the world's RollTables, and draws from them.
 *
 * @import { Attack } from "./rolls.mjs"
 */

import { link } from "./host.mjs";
import { notify, t } from "./text.mjs";

/** Creates each table, or brings it up to date where it stands, with its folder and permissions. */
export async function updateTables() {
  const { tables } = await link.call("rolltables", { generation: game.release.generation });
  for (const data of /** @type {RollTable.CreateData[]} */ (/** @type {object[]} */ (tables))) {
    const existing = game.tables.find((table) => table.flags.pifia?.table === data.flags?.pifia?.table);
    if (existing) {
      await existing.deleteEmbeddedDocuments(
        "TableResult",
        existing.results.map((result) => result.id ?? ""),
      );
      await existing.createEmbeddedDocuments(
        "TableResult",
        /** @type {TableResult.CreateData[]} */ (data.results),
        { keepId: true },
      );
      const { name, formula, description, flags } = data;
      await existing.update({ name, formula, description, flags });
    } else {
      await RollTable.implementation.create(data, { keepId: !game.tables.has(String(data._id)) });
    }
  }
  notify(t("tables_updated", { count: tables.length }), "info");
}

/**
 * @param {ChatMessage} message
 * @returns {Promise<Attack | null>} Null for somebody else's table.
 */
export async function readDraw(message) {
  const id = message.flags.core?.RollTable ?? "";
  const compendium = game.packs.find((pack) => pack.documentName === "RollTable" && pack.index.has(id));
  const table = game.tables.get(id) ?? (await compendium?.getDocument(id));
  if (!(table instanceof RollTable)) return null;
  const total = message.rolls[0]?.total ?? NaN;
  const rolled = (/** @type {TableResult} */ { range }) =>
    Number(range[0]) <= total && total <= Number(range[1]);
  // The total is a last resort: a result can be posted with no roll, and several draws share one sum.
  const posted = table.results.find(({ id }) => message.content.includes(`"${id}"`));
  const drawn = posted ?? table.results.find(rolled);
  const ours = drawn?.flags.pifia;
  if (!drawn || !ours?.table) return null;
  // A draw's total has the table's own `add` in it. A number can be taken off again, but dice can't.
  const added = Number(ours.added ?? 0);
  if (!rolled(drawn) || Number.isNaN(added))
    return { roll: { table: ours.table, row: rolled(drawn) ? total : ours.row } };
  return { roll: { table: ours.table, rolls: { table: total - added } } };
}
