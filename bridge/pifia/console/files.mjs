/** Files on their way to and from the bridge, which carries them as base64. */

import { h } from "../client/dom.mjs";

/** @param {Blob} blob */
export async function toBase64(blob) {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** @param {string} base64 */
export function fromBase64(base64) {
  return new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]);
}

/**
 * Hands a file to the browser, as a download.
 * @param {string} name
 * @param {Blob} content
 */
export function saveFile(name, content) {
  const href = URL.createObjectURL(content);
  Object.assign(h("a", { href }), { download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
