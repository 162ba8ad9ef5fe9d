/** A roll in words. It imports nothing, so that Roll20's Mod can include it. */

/**
 * `table_2` is the words for `table`, and then 2. A name that has no words stands as it is.
 * @param {string} name
 * @param {Record<string, string>} names  The pack's `rolls`.
 * @returns {string}
 */
export function rollName(name, names) {
  const words = new Map(Object.entries(names));
  const cut = name.lastIndexOf("_");
  if (words.has(name) || cut <= 0) return words.get(name) ?? name;
  const suffix = name.slice(cut + 1);
  return `${rollName(name.slice(0, cut), names)} ${words.get(suffix) ?? suffix}`;
}

/**
 * A formula as players say it.
 * @param {string | null} formula
 */
export function spokenFormula(formula) {
  return (formula ?? "").split("1d6*10+1d6").join("d66");
}
