/** Game time as a GM types it. The Mod includes this file, so it must import nothing. */

/** Each unit's key in the language files, its length, and how it may be typed in English or Spanish. */
const UNITS = [
  { id: "minutes", seconds: 60, typed: /^min(ut[eo]s?)?$/i },
  { id: "hours", seconds: 3600, typed: /^(h|hours?|horas?)$/i },
  { id: "days", seconds: 86_400, typed: /^(d|days?|d[ií]as?)$/i },
  { id: "weeks", seconds: 604_800, typed: /^(weeks?|semanas?)$/i },
];

/**
 * The seconds in text such as `8 hours`, or null if it can't be read.
 * @param {string} text
 */
export function secondsIn(text) {
  const [, amount, word = ""] = text.trim().match(/^(\d{1,6})\s*(\S+)$/) ?? [];
  const unit = UNITS.find(({ typed }) => typed.test(word));
  return unit ? Number(amount) * unit.seconds : null;
}

/**
 * The queries with which a macro asks for that text.
 * @param {(key: string) => string} say
 */
export function askDuration(say) {
  const choices = UNITS.map(({ id }) => `|${say(`unit_${id}`)},${id}`);
  return `?{${say("how_long")}|1} ?{${say("unit")}${choices.join("")}}`;
}
