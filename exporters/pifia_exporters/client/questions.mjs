/** @import { Question } from "pifia/protocol" */

/**
 * The values that a question can be answered with, and their labels. There are none for a number.
 * @param {Question} question
 * @param {(key: string) => string} t
 */
export function answersTo({ type, options, labels }, t) {
  /** @type {[string | boolean, string][]} */
  const answers = (options ?? []).map((option, index) => [option, labels?.[index] ?? option]);
  if (type === "boolean") answers.push([true, t("yes")], [false, t("no")]);
  if (type === "token") answers.push([false, t("nobody")]);
  return answers;
}
