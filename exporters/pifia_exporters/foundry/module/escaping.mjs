/**
 * Foundry turns `[[…]]` and `@Name[…]` in chat into rolls and links, but never across elements. So each opening
 * bracket gets an element of its own. `documents.py` does the same for exports, and a test compares the two.
 * @param {string} html  With no bracket inside a tag.
 */
export function escapeBrackets(html) {
  return html.replaceAll("[", "<span>[</span>");
}
