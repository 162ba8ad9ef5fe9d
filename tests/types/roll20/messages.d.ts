// What passes between the Mod, the content script and the service worker.

import type { Methods, Resolution, Summary } from "pifia/protocol";
import type {
  Decision,
  FindReceipts,
  Receipt,
  Receipts,
} from "../../../exporters/pifia_exporters/client/receipts.mjs";

export type { Decision, FindReceipts, Receipt, Receipts };
export type Order = {
  id: string;
  method: "roll" | "answer" | "turn" | "rolled" | "pass_time" | "end_scene" | "act" | "undo";
  params: Record<string, unknown>;
  about: string[];
};
/** The released extension sends only `marker` and `turns`. */
export type Condition = { marker: string; turns: number | null } & Partial<
  Methods["state"]["result"]["conditions"][number]
>;
export type Result = {
  unasked?: boolean;
  resolution: Resolution;
  bearers: Record<string, Condition[]>;
};
export type ShortReceipts = { id: string; hp: Record<string, number>; done: number[] };
export type ModPack = Pick<Summary, "actions" | "attributes"> &
  Partial<Pick<Summary, "triggers" | "roll_kinds" | "damage_types">> & { conditions: Record<string, string> };

export type FromMod = { world: string } | { method: Order["method"] | "ack"; params: object };
export type ToMod =
  Result | { pack: ModPack; bearers?: Result["bearers"] } | { refused: string; message: string };
export type FromPage = { fromMod: FromMod } | { shown: string } | { id: string; key: string; macro: string };
export type ToPage =
  { toMod: ToMod } | { link: true } | { confirm: string } | { tell: string } | { show: Resolution };

// What Roll20's chat gives the Mod, and what the Mod reads from it and from the tracker.

export type DiceRange = { comp: string; point: number };
export type RollPart = {
  type: string;
  sides?: number;
  results?: { v: number; d?: boolean }[];
  rolls?: RollPart[][];
  mods?: { customCrit?: DiceRange[]; customFumble?: DiceRange[] };
};
export type InlineRoll = { expression: string; results: { total: number; rolls?: RollPart[] } };
export interface ChatMessage {
  type: string;
  content: string;
  playerid: string;
  who: string;
  rolltemplate?: string;
  inlinerolls?: InlineRoll[];
  // From the D&D 2024 sheet.
  characterId?: string;
  rolls?: Record<string, InlineRoll>;
  secret?: boolean;
  secrecy?: string;
}

/** An `unknown` outcome is for the pack to judge. */
export type Throw = { natural: number; formula: string; outcome: "critical" | "fumble" | "unknown" | null };
export type DamageRoll = { expression: string; total: number; type: string };
export type Hit = { damage: string | null; rolls: Record<string, number> };
export type Attack = {
  /** There are two where the sheet leaves it to the table which one counts. */
  throws: Throw[];
  /** Its id or its name, or blank. */
  character: string;
  weapon: string;
  tags: string[];
  damage: DamageRoll[];
  hidden: boolean;
};
export type Offer = { id: string; params: Record<string, unknown> };

export type Entry = { id: string; initiative: string };
/** Up to `takesBack` turns are undone, until it is the turn of `resumes`. Then each of `starts` has a turn. */
export type Move = { takesBack?: number; resumes?: string; starts: string[]; endsScene?: boolean };

export interface Saved {
  world: string;
  key: string;
  settings: Record<string, string>;
  pack: ModPack;
  outbox: Order[];
  inbox: Result[];
  receipts: (Receipts | ShortReceipts)[];
  requested: { id: string; args: string[] }[];
  turns: { token: string | undefined; id: string }[];
  /** The tracker when the Mod last looked. */
  turnorder?: string;
  offers: Offer[];
  /** Those that Pifia put on each token. */
  markers: Record<string, string[]>;
  borne: Result["bearers"];
}
