/** Evaluated rolls, and the entries that a system adds to a message's menu. */

import { generation, Hooks } from "./core.mjs";

/**
 * A term as Foundry evaluates it (the types' client/dice/terms/die.d.mts): a dropped or rerolled die stays among the
 * results, inactive. Here it is written as a negative face.
 */
export function die(faces, shown, modifiers = []) {
  const results = shown.map((face) => ({ result: Math.abs(face), active: face > 0 }));
  const total = shown.reduce((sum, face) => sum + Math.max(0, face), 0);
  return { number: shown.length, faces, modifiers, results, total };
}

/** A system's entries are in the menu before any module's hook runs. */
export function addMenuEntry(name, offered, act, more = {}) {
  const messageAt = (element) => game.messages.get(element.dataset.messageId);
  const condition = (element) => offered(messageAt(element));
  const callback = (element) => act(messageAt(element));
  const onClick = (_event, element) => callback(element);
  const entry =
    generation >= 14 ? { label: name, visible: condition, onClick } : { name, condition, callback };
  Hooks.on("getChatMessageContextOptions", (_log, entries) => void entries.push({ ...entry, ...more }));
}

export function speakerFor(token) {
  return { scene: token.parent.id, token: token.id, actor: token.actorId, alias: token.name };
}
