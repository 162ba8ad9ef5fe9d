/**
 * What a click asks of the bridge. The host sends it at once. Anyone else whispers it to the GMs, because a
 * chat message has an author that the server vouches for, and it waits while no host is there.
 *
 * @import { Command } from "pifia/foundry"
 */

import { undoId } from "../../client/ids.mjs";
import { freshId } from "../../client/random.mjs";
import { h } from "../../client/dom.mjs";
import { applier } from "./applying.mjs";
import { bearersOffTheMap, fighterOf } from "./fighters.mjs";
import { isHost, link, onBecomingApplier } from "./host.mjs";
import { rollAgain, sendAttack } from "./rolls.mjs";
import { readAttack } from "./systems/index.mjs";
import { chatHTML, report, t } from "./text.mjs";
import { actorOf, anyHidden, snapshot } from "./tokens.mjs";

/** @param {Command} request */
export async function command(request) {
  if (isHost()) return run(request, freshId(), game.user).catch(report);
  const what = request.do === "roll" ? t(`${request.attack}_${request.outcome}`) : t("a_change");
  await ChatMessage.implementation.create({
    content: chatHTML(h("p", {}, t("asks_for", { what }))),
    whisper: game.users.filter((user) => user.isGM).map((user) => user.id),
    flags: { pifia: { request } },
  });
}

export function serveRequests() {
  /** @type {WeakSet<ChatMessage>} */
  const taken = new WeakSet();
  const serve = async (/** @type {ChatMessage} */ message) => {
    const request = message.flags.pifia?.request;
    if (!request || !link.isApplier || taken.has(message)) return;
    taken.add(message);
    if (message.author && mayAsk(message.author, request)) {
      await run(request, `ask-${message.id}`, message.author).catch(report);
    }
    await message.delete();
  };
  Hooks.on("createChatMessage", (message) => void serve(message).catch(report));
  onBecomingApplier(async () => {
    for (const message of game.messages.contents) await serve(message);
  });
}

/**
 * @param {User} user
 * @param {Command} request
 */
function mayAsk(user, request) {
  return user.isGM || (request.do === "roll" && actorOf(request.attacker)?.testUserPermission(user, "OWNER"));
}

/**
 * @param {Command} request
 * @param {string} event_id
 * @param {User} user
 */
async function run(request, event_id, user) {
  switch (request.do) {
    case "roll":
      return roll(request, event_id, user);
    case "undo":
      return link.send("undo", { event_id: undoId(request.id), resolution: request.id });
    case "correct":
      // Called directly and not queued: the new roll must not go if the old one can't be undone.
      await applier.settled();
      if ((await link.call("undo", { event_id: undoId(request.id), resolution: request.id })).replayed)
        return;
      await applier.settled();
      return rollAgain(request.id, { sameDice: true, target: request.target, damage: request.damage });
    case "act": {
      const involved = [fighterOf(request.params.token), fighterOf(request.params.target)];
      const context = { hidden: anyHidden(involved) };
      return link.send("act", { ...request.params, event_id, tokens: snapshot(...involved), context });
    }
    case "pass_turn": {
      const everybody = canvas.scene?.tokens.filter((token) => Boolean(token.actor)) ?? [];
      const tokens = snapshot(...everybody, ...bearersOffTheMap()).map(({ id, name }) => ({ id, name }));
      const context = { hidden: anyHidden(canvas.scene?.tokens.contents ?? []) };
      await link.send("turn", { event_id, active: tokens.map(({ id }) => id), tokens, context });
      return link.send("turn", { event_id: `${event_id}-end`, active: [] });
    }
    case "end_scene":
      return link.send("end_scene", { event_id });
  }
}

/**
 * @param {Extract<Command, { do: "roll" }>} request
 * @param {string} event_id
 * @param {User} user
 */
async function roll({ attack, outcome, visibility, damage, ...request }, event_id, user) {
  const [attacker, target] = [fighterOf(request.attacker), fighterOf(request.target)];
  if (!attacker) throw new Error(t("token_gone"));
  const message = game.messages.get(request.message ?? "");
  const { item, weapon, roll } = (message && readAttack(message)) ?? {};
  // Nothing shows that a player really rolled it, so the GM always sees it first.
  const context = {
    roller: user.id,
    message: message?.id,
    preview: request.preview || !user.isGM ? "yes" : null,
  };
  await sendAttack({ event_id, visibility, context }, attacker, {
    roll: { attack, outcome, natural: roll?.attack_roll?.natural ?? roll?.natural },
    targets: target ? [target] : [],
    item,
    weapon: { ...weapon, damage: damage ?? weapon?.damage },
  });
}
