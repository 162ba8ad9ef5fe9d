/** The console's sentences, in the language that it started in. */

/** The first of the browser's languages that Pifia speaks. */
export const browserLang = navigator.languages.find((tag) => /^e[sn]\b/.test(tag))?.startsWith("es")
  ? "es"
  : "en";

/** @type {"es" | "en"} */
export const lang = (localStorage.getItem("pifia.lang") ?? browserLang) === "es" ? "es" : "en";

/** @type {Record<string, string>} */
const sentences = await (await fetch(new URL(`../lang/${lang}.json`, import.meta.url))).json();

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
