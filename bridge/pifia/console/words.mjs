/** The console's sentences, in the language that it started in. */

/** @type {"es" | "en"} */
export const lang = (localStorage.getItem("pifia.lang") ?? navigator.language).startsWith("es") ? "es" : "en";

/** @type {Record<string, string>} */
const sentences = await (await fetch(`/lang/${lang}.json`)).json();

/**
 * @param {string} key
 * @param {Record<string, string | number>} [blanks]
 */
export function t(key, blanks = {}) {
  return (sentences[key] ?? key).replace(/{(\w+)}/g, (_, name) => String(blanks[name]));
}

/**
 * Starts again in another language. Nothing is lost, as with any reload.
 * @param {string} wanted
 */
export function switchLanguage(wanted) {
  localStorage.setItem("pifia.lang", wanted);
  if (wanted !== lang) location.reload();
}

/** @param {number} value */
export function percent(value) {
  return value.toLocaleString(lang, { style: "percent", minimumFractionDigits: 1 });
}
