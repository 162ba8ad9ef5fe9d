// What the module adds to Foundry's published types, and the few things that it uses which they lack.

import type { Borne, Effect, Methods, Resolution, Summary, Visibility } from "pifia/protocol";
import type { Receipts } from "../../../exporters/pifia_exporters/client/receipts.mjs";

export interface Settings {
  preview: boolean;
  automatic: boolean;
  secret: string;
  port: number;
  welcomed: boolean;
  fields: Record<string, string>;
  examples: { formula: string; label: string; attack: "melee" | "ranged" }[];
  receipts: Receipts[];
  pack: { [K in keyof Summary]: Summary[K] };
}

export type WeaponFacts = { damage?: string; magical?: boolean | null; thrown?: boolean | null };

export type Command =
  | {
      do: "roll";
      attack: "melee" | "ranged";
      outcome: "critical" | "fumble";
      attacker: string;
      target?: string;
      visibility: Visibility;
      damage?: string;
      message?: string;
      preview?: boolean;
    }
  | { do: "undo"; id: string }
  | { do: "correct"; id: string; target: string; damage: number | null }
  | { do: "act"; params: Omit<Methods["act"]["params"], "event_id"> }
  | { do: "pass_turn" }
  | { do: "end_scene" };

type Card = {
  id: string;
  epoch?: string | null;
  root: string;
  method: Resolution["method"];
  table: string | null;
  message: string;
  struck: string[];
};

// From dnd5e 5.3: documents/chat-message.mjs, data/activity/attack-data.mjs and documents/actor/actor.mjs.
export interface Dnd5eActivity {
  uuid: string;
  item: Item;
  actionType: string;
  getDamageConfig(config: { attackMode?: string; ammunition?: Item }): {
    rolls: { parts: string[]; data: Record<string, unknown> }[];
  };
}
export type Dnd5eMessage = ChatMessage & { getAssociatedActivity?(): Dnd5eActivity | undefined };

declare module "fvtt-types/configuration" {
  interface AssumeHookRan {
    ready: never;
  }
  interface RequiredModules {
    pifia: true;
  }
  interface ModuleConfig {
    pifia: { api: object };
  }
  interface SettingConfig extends Prefixed<Settings> {
    "core.messageMode": string;
  }
  interface SourceConfig {
    Item: { effect: object };
  }
  interface DataConfig {
    Item: { effect: object };
  }
  interface FlagConfig {
    User: { pifia: { paired: boolean } };
    Actor: {
      pifia: {
        facts: Record<string, number | null>;
        changes: Record<string, number>;
        tags: string[];
        held: string;
        weapon: WeaponFacts;
        lost: { id: string; text: string; unequipped: string }[];
      };
    };
    Item: { pifia: { weapon?: WeaponFacts; borne?: Borne } };
    ActiveEffect: { pifia: { borne?: Borne } };
    ChatMessage: {
      pifia: {
        card?: Card;
        dice?: { sides: number; face: number }[];
        undone?: boolean;
        undo?: Pick<Resolution, "seq" | "epoch">;
        request?: Command;
      };
      core: { RollTable?: string };
    };
    RollTable: { pifia: { table: string } };
    TableResult: { pifia: { table: string; row: number } };
  }
  interface ReadyGame {
    dice3d?: {
      show(data: object, user: User, synchronize: boolean): Promise<boolean>;
      waitFor3DAnimationByMessageID(id: string): Promise<boolean>;
    };
  }
  namespace Hooks {
    interface HookConfig {
      "pifia.preApplyEffect": (effect: Effect, actor: Actor, resolution: Resolution) => boolean | void;
      "pifia.applyEffect": (
        effect: Effect,
        actor: Actor,
        resolution: Resolution,
        change: number | null,
      ) => void;
      getChatMessageContextOptions: (
        log: object,
        entries: foundry.applications.ux.ContextMenu.Entry<HTMLElement>[],
      ) => void;
      "dnd5e.preApplyDamage": (
        actor: Actor,
        amount: number,
        updates: object,
        options: { originatingMessage?: ChatMessage },
      ) => boolean;
    }
  }
}

type Prefixed<T> = { [K in keyof T & string as `pifia.${K}`]: T[K] };
