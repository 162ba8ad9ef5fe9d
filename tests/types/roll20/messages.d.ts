// What passes between the Mod, the content script and the service worker.

import type { Resolution, Summary } from "pifia/protocol";
import type {
  Decision,
  FindReceipts,
  Receipt,
  Receipts,
} from "../../../exporters/pifia_exporters/client/receipts.mjs";

export type { Decision, FindReceipts, Receipt, Receipts };
export type Order = {
  id: string;
  method: "roll" | "answer" | "turn" | "end_scene" | "act" | "undo";
  params: Record<string, unknown>;
  about: string[];
};
export type Result = {
  unasked?: boolean;
  resolution: Resolution;
  bearers: Record<string, { marker: string; turns: number | null }[]>;
};
export type ShortReceipts = { id: string; hp: Record<string, number>; done: number[] };
export type ModPack = Pick<Summary, "actions" | "attributes"> & { conditions: Record<string, string> };

export type FromMod = { world: string } | { method: Order["method"] | "ack"; params: object };
export type ToMod =
  Result | { pack: ModPack; bearers?: Result["bearers"] } | { refused: string; message: string };
export type FromPage = { fromMod: FromMod } | { shown: string } | { id: string; key: string; macro: string };
export type ToPage =
  { toMod: ToMod } | { link: true } | { confirm: string } | { tell: string } | { show: Resolution };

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
  markers: Record<string, string[]>;
}
