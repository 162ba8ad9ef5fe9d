// What the module adds to Foundry's published types, and the few things that it uses which they lack.

import type { Borne, Effect, Methods, Resolution, Summary, Visibility } from "pifia/protocol";
import type { Receipts } from "../../../exporters/pifia_exporters/client/receipts.mjs";

export interface Settings {
  preview: boolean;
  automatic: boolean;
  players_only: boolean;
  degrees: boolean;
  secret: string;
  port: number;
  welcomed: boolean;
  fields: Record<string, string>;
  examples: Example[];
  receipts: Receipts[];
  clock: { told?: number; next?: string };
  pack: { [K in keyof Summary]: Summary[K] };
  kept: { keeper?: string; base64?: string; user?: string };
  kept_pack: { built_in?: string | null; base64?: string };
}

/** With `partial`, a roll needs only to have the label's words among its own. */
export type Example = { formula: string; label: string; attack: "melee" | "ranged"; partial?: boolean };

/** What a dnd5e message says of an attack. */
export type AttackNote = {
  natural: number | null;
  outcome: "critical" | "fumble" | null;
  mode: string | null;
  ammunition: string | null;
  targets: string[];
  waiting?: boolean;
};

// From dnd5e's applications/components/damage-application.mjs. Midi-QOL's subclass adds `damageType`.
export interface Dnd5eDamageTray extends HTMLElement {
  damageType?: string;
  getTargetOptions(uuid: string): { pifiaMessage?: string | null };
}

// From pf2e's user/document.ts.
export type Pf2eUser = User.Stored & { getActiveTokens(): TokenDocument[] };

// From Midi-QOL 13: Workflow.ts, and `setupDamageDetails` in utils.ts.
export interface MidiWorkflow {
  itemCardUuid?: string;
  attackRoll?: Roll;
  attackMode?: string;
  ammunition?: Item;
  isCritical: boolean;
  isFumble: boolean;
  targets: Set<Token | TokenDocument>;
}
export type MidiDamage = { value: number; type: string };
export interface MidiDamageItem {
  damageDetail: MidiDamage[];
  damageDetails: Partial<Record<`${"" | "raw"}${"default" | "bonus" | "other"}Damage`, MidiDamage[]>>;
}

export type WeaponFacts = {
  damage?: string;
  magical?: boolean | null;
  thrown?: boolean | null;
  type?: string | null;
  tags?: string[];
};

/** On an icon: its condition, and how far it moves each number on the sheet. */
type IconFlags = { borne?: Borne; applied?: [name: string, amount: number][] };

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
  id: string;
  uuid: string;
  item: Item;
  actionType: string;
  getDamageConfig(config: { attackMode?: string; ammunition?: Item }): {
    rolls: { parts: string[]; data: Record<string, unknown>; options: { type?: string } }[];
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
        lost: { id: string; text: string; unequipped: string; hands?: number }[];
        exhaustion: { wanted: number; added: number };
      };
    };
    Item: { pifia: IconFlags & { weapon?: WeaponFacts } };
    ActiveEffect: { pifia: IconFlags };
    ChatMessage: {
      pifia: {
        card?: Card;
        dice?: { sides: number; face: number }[];
        undone?: boolean;
        undo?: Pick<Resolution, "seq" | "epoch">;
        request?: Command;
        attack?: AttackNote;
      };
      core: { RollTable?: string };
    };
    RollTable: { pifia: { table: string } };
    TableResult: { pifia: { table: string; row: number; added?: string } };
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
        options: { origin?: unknown; originatingMessage?: unknown; pifiaMessage?: string },
      ) => boolean;
      "midi-qol.AttackRollComplete": (workflow: MidiWorkflow) => Promise<void>;
      "midi-qol.preTargetDamageApplication": (
        token: Token,
        details: { workflow?: MidiWorkflow; damageItem: MidiDamageItem },
      ) => Promise<void>;
    }
  }
}

type Prefixed<T> = { [K in keyof T & string as `pifia.${K}`]: T[K] };
