// Short names for the types that generate.mjs makes from the JSON Schemas.

import type { Methods } from "./generated/methods";
import type { Root as Resolution } from "./generated/resolution";

export type { Methods, Resolution };
export type { Question, Roll } from "./generated/resolution";
export type { Token, Weapon } from "./generated/roll.params";
export type { ActiveCondition as Borne } from "./generated/state.result";
export type Effect = Resolution["effects"][number];
export type Visibility = Resolution["visibility"];
export type Summary = Methods["pack"]["result"];
