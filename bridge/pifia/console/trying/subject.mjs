/**
 * What is tried, as the Tables tab names it.
 *
 * @import { Methods } from "pifia/protocol"
 */

import { Mistake } from "../failures.mjs";
import { t } from "../words.mjs";

/**
 * @typedef {object} Subject
 * @property {string} [table]
 * @property {string} [key]  Of a row. Without it the table is rolled.
 * @property {string} [condition]
 * @property {string[]} [path]  Of a row, a table or a condition in the pack, in place of those three.
 * @property {Methods["needs"]["params"]["draft"] | null} [draft]  Unsaved parts. Null while they have a mistake.
 */

/** @param {Subject} subject */
export function onTheWire({ table, key, condition, path, draft = [] }) {
  if (draft === null) throw new Mistake(t("draft_has_mistake"));
  if (!path) return { named: { table, condition, draft }, key };
  const [section, id, , row] = path;
  return { named: section === "conditions" ? { condition: id, draft } : { table: id, draft }, key: row };
}
