/**
 * An import that is not saved yet: what the GM gave, and what they have chosen so far.
 *
 * @import { Methods } from "pifia/protocol"
 */

import { jsonStore } from "../../client/storage.mjs";
import { toBase64 } from "../files.mjs";
import { t } from "../words.mjs";

/** @typedef {Methods["import_tables"]["params"]} Query */
/** @typedef {NonNullable<NonNullable<Query["choices"]>[string]>} Choice */
/**
 * @typedef {object} Draft
 * @property {string} text  What is in the box.
 * @property {string} html  The clipboard's own form of that text, for as long as the GM leaves it as pasted.
 * @property {{ name: string, base64: string }[]} files  These are read in place of the box.
 * @property {string} game  Empty for the one in play.
 * @property {boolean} like
 * @property {boolean} split
 * @property {Record<string, Choice>} choices
 * @property {string[]} accepted
 */

/** What still fits in a frame once it is base64. */
export const MOST_BYTES = 700_000;

/** @returns {Draft} */
export function emptyDraft() {
  return { text: "", html: "", files: [], game: "", like: false, split: false, choices: {}, accepted: [] };
}

// Each tab has its own, so that two tabs never write over each other's.
const store = jsonStore(sessionStorage, "pifia.import", emptyDraft());

export function savedDraft() {
  return { ...emptyDraft(), ...store.load() };
}

/** @param {Draft} draft */
export function keepDraft(draft) {
  try {
    store.save(draft);
  } catch {
    // The browser has no room for it. It can still be imported, but an older one must not come back.
    store.save(emptyDraft());
  }
}

/** @param {File} file */
export async function upload(file) {
  return { name: [...file.name].slice(-200).join(""), base64: await toBase64(file) };
}

/**
 * A web page or a word processor keeps a table's cells, and a list's numbers, only in the clipboard's HTML.
 * @param {DataTransfer | null} clipboard
 */
export function structureIn(clipboard) {
  const html = clipboard?.getData("text/html") ?? "";
  return /<(table|ol|ul)[\s>]/i.test(html) && new Blob([html]).size < MOST_BYTES ? html : "";
}

/**
 * @param {Draft} draft
 * @returns {Promise<Query>}
 */
export async function queryFor({ text, html, files, game, like, split, choices }) {
  // The byte order mark overrules any encoding that the HTML names.
  const pasted = html
    ? new File(["\ufeff", html], `${t("pasted")}.html`)
    : new File([text], `${t("pasted")}.txt`);
  return {
    files: files.length ? files : [await upload(pasted)],
    game: game || null,
    like,
    split_columns: split,
    choices,
  };
}
