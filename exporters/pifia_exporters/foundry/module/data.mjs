/** Reading data that a game system owns, whose shape can't be taken on trust. */

/**
 * @param {object | null | undefined} source
 * @param {string} path
 * @returns {unknown}
 */
export function read(source, path) {
  return source && path ? foundry.utils.getProperty(source, path) : undefined;
}

/**
 * @param {object | null | undefined} source
 * @param {string} path
 */
export function readText(source, path) {
  const value = read(source, path);
  return typeof value === "string" ? value : undefined;
}

/**
 * Some systems keep their numbers as text.
 * @param {object | null | undefined} source
 * @param {string} path
 */
export function readNumber(source, path) {
  const value = read(source, path);
  const number = typeof value === "string" && value.trim() ? Number(value) : value;
  return typeof number === "number" && Math.abs(number) <= 1e6 ? Math.trunc(number) : null;
}

/**
 * The words in an array or a Set.
 * @param {object | null | undefined} source
 * @param {string} path
 * @returns {string[]}
 */
export function readList(source, path) {
  const value = read(source, path);
  return Array.isArray(value) || value instanceof Set ? [...value].filter((v) => typeof v === "string") : [];
}
