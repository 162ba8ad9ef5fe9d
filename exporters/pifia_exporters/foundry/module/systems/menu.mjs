/** Stepping into the entries that a game system puts in a chat message's menu. */

import { read, readText } from "../data.mjs";

/**
 * @param {(entry: { name: string, group?: string | null }) => boolean} isWanted
 * @param {(message: ChatMessage, proceed: () => unknown) => unknown} around  Runs in place of a wanted entry.
 */
export function wrapMenuEntries(isWanted, around) {
  Hooks.on("getChatMessageContextOptions", (_log, entries) => {
    for (const entry of entries) {
      // v14 renamed `name` and `callback`, and still takes the old names.
      const name = readText(entry, "label") ?? entry.name;
      const key = "onClick" in entry ? "onClick" : "callback";
      const original = read(entry, key);
      if (typeof original !== "function" || !isWanted({ name, group: entry.group })) continue;
      const wrapped = (/** @type {unknown[]} */ ...args) => {
        const element = args.find((argument) => argument instanceof HTMLElement);
        const message = game.messages.get(element?.dataset.messageId ?? "");
        return message ? around(message, () => original(...args)) : original(...args);
      };
      Object.assign(entry, { [key]: wrapped });
    }
  });
}
