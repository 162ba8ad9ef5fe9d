// The part of Roll20's Mod sandbox that Pifia uses. Values are `unknown` because Roll20 does not keep to one type.

interface Roll20Object {
  id: string;
  get(property: string): unknown;
  set(properties: Record<string, string | number>): void;
  remove(): void;
}

// What scripts.py writes ahead of the Mod's own code.
declare const WORDS: Record<string, string>;
declare const ids: typeof import("../../../exporters/pifia_exporters/client/ids.mjs");
declare const receipts: typeof import("../../../exporters/pifia_exporters/client/receipts.mjs");
declare const triggers: typeof import("../../../exporters/pifia_exporters/client/triggers.mjs");
declare const durations: typeof import("../../../exporters/pifia_exporters/roll20/durations.mjs");
declare const weapons: typeof import("../../../exporters/pifia_exporters/roll20/weapons.mjs");
declare const attacks: typeof import("../../../exporters/pifia_exporters/roll20/mod/attacks.mjs");
declare const tracker: typeof import("../../../exporters/pifia_exporters/roll20/mod/tracker.mjs");

declare const state: { Pifia?: import("pifia/roll20").Saved };
declare function on(event: "ready", handler: () => void): void;
declare function on(
  event: "chat:message",
  handler: (message: import("pifia/roll20").ChatMessage) => void,
): void;
declare function on(
  event: "change:campaign:turnorder" | `change:graphic:${string}`,
  handler: (changed: Roll20Object, previous: Record<string, unknown>) => void,
): void;
declare function Campaign(): Roll20Object & { computedSummary?: Record<string, { readonly?: boolean }> };
declare function getSheetItem(characterId: string, name: string): Promise<unknown>;
declare function setSheetItem(
  characterId: string,
  name: string,
  value: number,
  type: "current",
  options: { allowThrow: boolean },
): Promise<boolean>;
declare function setInterval(work: () => void, ms: number): unknown;
declare function setTimeout(work: () => void, ms: number): unknown;
declare function getObj(type: "graphic" | "character" | "page", id: string): Roll20Object | undefined;
declare function findObjs(
  attributes: Record<string, unknown>,
  options?: { caseInsensitive: boolean },
): Roll20Object[];
declare function createObj(type: "macro", attributes: Record<string, string | boolean>): Roll20Object;
declare function playerIsGM(id: string): boolean;
declare function sendChat(as: string, text: string, callback?: null, options?: { noarchive: boolean }): void;
