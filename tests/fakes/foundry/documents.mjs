/** The documents that the module touches, with Foundry's permissions and field names. */

import { demand, onlyKeys, strict } from "../strict.mjs";
import { Collection, fire, generation, getProperty, merge, randomID, server } from "./core.mjs";

export const classes = {};
export const world = Object.fromEntries(
  ["Actor", "ChatMessage", "Combat", "RollTable", "Scene", "User"].map((name) => [name, new Collection()]),
);

export class Document {
  static embedded = {};
  static get implementation() {
    return classes[this.documentName];
  }
  static create(data, options) {
    return create(null, this.documentName, data, options);
  }

  constructor(data, parent) {
    const { defaults, embedded } = this.constructor;
    this.parent = parent;
    this._stats = { createdTime: 0, modifiedTime: 0 };
    this._source = { ...structuredClone(defaults), flags: {}, ...structuredClone(data) };
    for (const key of ["flags", ...Object.keys(defaults)]) {
      if (!(key in this)) Object.defineProperty(this, key, { get: () => this._source[key] });
    }
    const self = strict(this.constructor.documentName, this);
    for (const [name, field] of Object.entries(embedded)) {
      this[field] = new Collection();
      for (const child of data[field] ?? []) this[field]._map.set(child._id, new classes[name](child, self));
    }
    return self;
  }
  /** Nothing here is in a compendium. */
  get pack() {
    return null;
  }
  get id() {
    return this._source._id;
  }
  get uuid() {
    return `${this.parent ? `${this.parent.uuid}.` : ""}${this.constructor.documentName}.${this.id}`;
  }
  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }
  testUserPermission(user, level) {
    demand(level === "OWNER", `the level ${level}`);
    return user.isGM || Boolean(this._ownedBy(user));
  }
  _ownedBy(user) {
    return this.parent?._ownedBy(user);
  }
  toObject() {
    return structuredClone(this._source);
  }
  getFlag(scope, key) {
    demand(["pifia", "core"].includes(scope), `the flag scope ${scope} is not active`);
    return getProperty(this.flags, `${scope}.${key}`);
  }
  setFlag(scope, key, value) {
    return this.update({ flags: { [scope]: { [key]: value } } });
  }
  /** The `pre` hooks fire only here, and what they add to the options reaches every client (client/hooks.d.mts). */
  async update(data, options = {}) {
    demand(this.isOwner, `${game.user.name} may not update ${this.uuid}`);
    const changes = merge({}, data);
    onlyKeys(this.uuid, changes, ["flags", ...Object.keys(this.constructor.defaults)]);
    fire(`preUpdate${this.constructor.documentName}`, this, changes, options, game.user.id);
    return server.send({ op: "update", uuid: this.uuid, changes, options });
  }
  async delete(options = {}) {
    demand(this.isOwner && fromUuidSync(this.uuid), `${this.uuid} can't be deleted`);
    return server.send({ op: "delete", uuid: this.uuid, options });
  }
  createEmbeddedDocuments(name, list, options) {
    return Promise.all(list.map((data) => create(this, name, data, options)));
  }
  deleteEmbeddedDocuments(name, ids) {
    return Promise.all(ids.map((id) => this[this.constructor.embedded[name]].get(id).delete()));
  }
}

function check(name, data) {
  const { defaults, embedded } = classes[name];
  onlyKeys(name, data, ["_id", "_stats", "flags", ...Object.keys(defaults), ...Object.values(embedded)]);
  for (const [child, field] of Object.entries(embedded)) data[field]?.forEach((entry) => check(child, entry));
}

async function create(parent, name, data, { keepId = false } = {}) {
  demand(
    parent ? parent.isOwner : game.user.isGM || name === "ChatMessage",
    `${game.user.name} may not create a ${name}`,
  );
  check(name, data);
  const _id = keepId ? data._id : randomID();
  demand(/^[A-Za-z0-9]{16}$/.test(_id) && !collectionOf(parent, name).has(_id), `the id ${_id}`);
  if (classes[name].allows?.(data) === false) return undefined;
  if (!fire(`preCreate${name}`, new classes[name](data, parent), data, {}, game.user.id)) return undefined;
  return server.send({ op: "create", parent: parent?.uuid, name, data: { ...data, _id } });
}

function collectionOf(parent, name) {
  return parent ? parent[parent.constructor.embedded[name]] : world[name];
}

export function fromUuidSync(uuid) {
  const parts = uuid.split(".");
  let found = null;
  while (parts.length && found !== undefined) {
    const [name, id] = parts.splice(0, 2);
    found = found instanceof classes.Token ? found.actor : collectionOf(found, name).get(id);
  }
  return found ?? null;
}

/** Carries out an operation that has come back from the server. */
export function perform({ op, user, time, ...operation }) {
  if (op === "create") {
    const parent = operation.parent ? fromUuidSync(operation.parent) : null;
    const data =
      operation.name === "ChatMessage"
        ? { timestamp: time, ...operation.data, author: user }
        : operation.data;
    const created = new classes[operation.name](data, parent);
    created._stats.createdTime = time ?? 0;
    collectionOf(parent, operation.name)._map.set(created.id, created);
    fire(`create${operation.name}`, created, {}, user);
    return created;
  }
  const document = fromUuidSync(operation.uuid);
  const name = document.constructor.documentName;
  if (op === "delete") {
    collectionOf(document.parent, name)._map.delete(document.id);
    fire(`delete${name}`, document, operation.options, user);
    return document;
  }
  merge(document._source, operation.changes);
  document._stats.modifiedTime = time;
  // In some systems the prior state has been overwritten by the time that the hook fires.
  if (name === "Combat") fire("combatTurnChange", document, document._state, document._state);
  fire(`update${name}`, document, operation.changes, operation.options ?? {}, user);
  return document;
}

function define(documentName, defaults, Class = class extends Document {}, embedded = {}) {
  classes[documentName] = Object.assign(Class, { documentName, defaults, embedded });
}

define(
  "User",
  { name: "", role: 1, character: null },
  class extends Document {
    active = false;
    targets = new Set();
    get isGM() {
      return this.role >= 3;
    }
    get isSelf() {
      return this === game.user;
    }
    _ownedBy(user) {
      return user === this;
    }
  },
);

// v14 keeps the changes in `system` (common/data/active-effect.d.mts).
define("ActiveEffect", {
  ...{ name: "", img: "", description: "", disabled: false, statuses: [] },
  ...(generation >= 14 ? { showIcon: 1, system: { changes: [] } } : { changes: [] }),
});

define(
  "Item",
  { name: "", img: "", type: "base", system: {} },
  class extends Document {
    get actor() {
      return this.parent;
    }
  },
);

define(
  "Actor",
  { name: "", type: "base", system: {}, ownership: {}, prototypeToken: { bar1: {} } },
  class extends Document {
    /** It borrows a token's `getBarAttribute` (the types' common/data/data.d.mts). */
    get prototypeToken() {
      const { getBarAttribute } = classes.Token.prototype;
      return strict("PrototypeToken", { ...this._source.prototypeToken, actor: this, getBarAttribute });
    }
    get visible() {
      return this.isOwner;
    }
    get token() {
      return this.parent;
    }
    get statuses() {
      return new Set(this.effects.contents.flatMap((effect) => effect.statuses));
    }
    get hasPlayerOwner() {
      return world.User.some((user) => !user.isGM && this._ownedBy(user));
    }
    _ownedBy(user) {
      return this.ownership[user.id] === 3;
    }
    /** Like the real one, it would join a number to text instead of adding them. */
    async modifyTokenAttribute(path, value, isDelta = false, isBar = true) {
      const attribute = getProperty(this.system, path);
      const total = isDelta ? (isBar ? attribute.value : attribute) + value : value;
      const clamped = isBar ? Math.max(0, Math.min(total, attribute.max)) : total;
      return this.update({ [`system.${path}${isBar ? ".value" : ""}`]: clamped });
    }
    async toggleStatusEffect(id, { active, ...rest } = {}) {
      onlyKeys("toggleStatusEffect", rest, ["overlay"]);
      demand(["dead", "prone"].includes(id), `no status is called ${id}`);
      // It passes over an effect that has other statuses too (client/documents/actor.d.mts).
      const existing = this.effects.find(({ statuses }) => statuses.length === 1 && statuses[0] === id);
      if (existing && !active) await existing.delete();
      if (!existing && active !== false) await create(this, "ActiveEffect", { name: id, statuses: [id] });
    }
  },
  { Item: "items", ActiveEffect: "effects" },
);

define(
  "Token",
  {
    name: "",
    x: 0,
    y: 0,
    elevation: 0,
    width: 1,
    height: 1,
    actorId: null,
    actorLink: false,
    disposition: -1,
    displayName: 0,
    hidden: false,
    bar1: {},
    delta: {},
  },
  class extends Document {
    _own = null;
    object = null;
    get baseActor() {
      return world.Actor.get(this.actorId) ?? null;
    }
    get actor() {
      if (this.actorLink || !this.baseActor) return this.baseActor;
      // `delta` is what an unlinked token's actor has of its own (client/documents/actor-delta.d.mts).
      return (this._own ??= new classes.Actor({ ...this.baseActor.toObject(), ...this.delta }, this));
    }
    _ownedBy(user) {
      return this.actor?._ownedBy(user);
    }
    getCenterPoint() {
      const { size } = this.parent.grid;
      return { x: this.x + (this.width * size) / 2, y: this.y + (this.height * size) / 2, elevation: 0 };
    }
    getBarAttribute(bar) {
      const { attribute } = this[bar];
      const data = attribute && getProperty(this.actor.system, attribute);
      if (data?.max !== undefined)
        return { type: "bar", attribute, value: data.value, max: data.max, editable: true };
      return Number.isFinite(Number(data)) && data
        ? { type: "value", attribute, value: Number(data), editable: true }
        : null;
    }
  },
);

define(
  "Scene",
  { name: "" },
  class extends Document {
    grid = strict("grid", {
      size: 100,
      distance: 5,
      measurePath: ([a, b]) => ({
        spaces: Math.round(Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y)) / 100),
      }),
    });
  },
  { Token: "tokens" },
);

define(
  "ChatMessage",
  {
    type: "base",
    system: {},
    content: "",
    flavor: "",
    speaker: {},
    whisper: [],
    blind: false,
    rolls: [],
    author: null,
    timestamp: 0,
  },
  class extends Document {
    _dice3danimating = undefined;
    get author() {
      return world.User.get(this._source.author);
    }
    get visible() {
      return !this.whisper.length || this.author === game.user || this.whisper.includes(game.user.id);
    }
    _ownedBy(user) {
      return user === this.author;
    }
  },
);

define(
  "Combatant",
  { tokenId: null, actorId: null, hidden: false },
  class extends Document {
    get token() {
      return this.parent.scene.tokens.get(this.tokenId) ?? null;
    }
  },
);

define(
  "Combat",
  { round: 0, turn: null },
  class extends Document {
    get scene() {
      return canvas.scene;
    }
    get started() {
      return this.round > 0;
    }
    get turns() {
      return this.combatants.contents;
    }
    get combatant() {
      return this.turns[this.turn];
    }
    get _state() {
      const { round, turn, combatant } = this;
      return { round, turn, combatantId: combatant?.id ?? null, tokenId: combatant?.tokenId ?? null };
    }
  },
  { Combatant: "combatants" },
);

define("TableResult", {
  type: "text",
  name: "",
  description: "",
  img: "",
  range: [],
  weight: 1,
  drawn: false,
});

define(
  "RollTable",
  {
    name: "",
    description: "",
    img: "",
    formula: "",
    replacement: true,
    displayRoll: true,
    folder: null,
    sort: 0,
    ownership: {},
  },
  class extends Document {},
  { TableResult: "results" },
);
