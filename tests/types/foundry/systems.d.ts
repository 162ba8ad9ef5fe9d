// What the module calls on the game systems' own classes.

import type { Dnd5eActivity } from "pifia/foundry";

// dnd5e 5.0 to 5.3, under module/: documents/actor/actor.mjs, documents/activity/mixin.mjs and dice/basic-roll.mjs.

type Dnd5eDamage = { value: number; type?: string; properties?: Set<string> };
export type Dnd5eActor = Actor & {
  calculateDamage(damages: Dnd5eDamage[], options: object): Dnd5eDamage[] | false;
  applyDamage(damages: Dnd5eDamage[] | number, options: object): Promise<unknown>;
};
export interface Dnd5eItem {
  system: { activities: { get(id: string): Dnd5eActivity | undefined } };
  clone(changes: object, options: { keepId: true }): Dnd5eItem;
}
export interface Dnd5eRollConfig {
  subject?: Actor | { actor: Actor | null };
  hookNames: string[];
  ability?: string;
  advantage?: boolean;
  disadvantage?: boolean;
}

// pf2e, under src/module/: actor/base.ts, actor/data/iwr.ts, actor/creature/document.ts, item/spell/document.ts,
// system/damage/roll.ts and system/conditions/manager.ts.

type Pf2eIWR = {
  value: number;
  test(facts: Set<string>): boolean;
  getDoubledValue(facts: Set<string>): number;
};
interface Pf2eStrike {
  item: Item;
  altUsages?: Pf2eStrike[];
  damage?(params: { getFormula: true }): Promise<unknown>;
}
interface Pf2eDamageRoll {
  formula: string;
  instances: { type: string; total: number; formalDescription: Set<string> }[];
  evaluate(): Promise<Pf2eDamageRoll>;
}
export type Pf2eDamageRollClass = new (
  formula: string,
  data: object,
  options: { evaluatePersistent: boolean },
) => Pf2eDamageRoll;
export type Pf2eActor = Actor & {
  system: {
    attributes: Record<"immunities" | "weaknesses" | "resistances", Pf2eIWR[]>;
    actions?: Pf2eStrike[];
  };
  hardness: number;
  isImmuneTo(slug: string): boolean;
  isAffectedBy(type: string): boolean;
  applyDamage(params: {
    damage: number | Pf2eDamageRoll;
    token: TokenDocument;
    rollOptions: Set<string>;
    final: boolean;
  }): Promise<unknown>;
  changeCarryType(item: Item, options: { carryType: "held" | "dropped"; handsHeld?: number }): Promise<void>;
};
export type Pf2eItem = Item & {
  getRollOptions(prefix: string): string[];
  getDamage(params: { skipDialog: true }): Promise<{ template: { damage: { roll: Pf2eDamageRoll } } } | null>;
};
export type Pf2eGame = typeof game & {
  pf2e: {
    settings: { iwr: boolean };
    ConditionManager: {
      conditions: Map<string, { slug: string; uuid: string; system: { value: { isValued: boolean } } }>;
    };
  };
};

declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      "dnd5e.preRollD20Test": (config: Dnd5eRollConfig) => void;
    }
  }
}
