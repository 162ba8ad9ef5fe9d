// What the Mod notices by itself, and offers to the GM: a sheet's criticals and fumbles, and a token that falls.
// Nothing is rolled until the GM presses a button, and an offer is played once.

const OFFERS_KEPT = 50;

/** @type {Map<string, number | null>} Each token's HP when the Mod last looked. */
const lastHp = new Map();

/** @param {import("pifia/roll20").Offer["params"]} params  Those of the `roll`, as far as they are known. */
function saveOffer(params) {
  const id = uniqueId();
  saved().offers = [...saved().offers, { id, params }].slice(-OFFERS_KEPT);
  return id;
}

/**
 * A part of a button's command that has the GM click a token. Chat would expand a plain `@` too soon.
 * @param {"attacker" | "target"} role
 */
function pick(role) {
  return `&#64;{target|${say(role)}|token_id}`;
}

/** @param {import("pifia/roll20").ChatMessage} message */
function noticeAttack(message) {
  const attack = attacks.readAttack(message, saved().settings.attack_roll);
  if (!attack) return;
  const token = findAttacker(attack.character, message);
  if (token) afterAttack(token, attack.hidden);
  const offered = new Set();
  for (const thrown of attack.throws) {
    if (!thrown.outcome || offered.has(thrown.outcome)) continue;
    offered.add(thrown.outcome);
    offerAttack(attack, thrown, token);
  }
}

/**
 * The token that made a sheet's roll, if only one can have. Among several, it is the one whose turn it is.
 * @param {string} named  The character's id or name, where the sheet gives it.
 * @param {import("pifia/roll20").ChatMessage} message
 */
function findAttacker(named, { playerid, who }) {
  const isPlayer = playerid !== "API" && !playerIsGM(playerid);
  const usable = tokensInPlay().filter((token) => !isPlayer || isControlledBy(token, playerid));
  const called = (/** @type {string} */ name) =>
    usable.filter((token) => {
      const character = characterOf(token);
      return character && (character.id === name || character.get("name") === name);
    });
  let candidates = called(named);
  // With no name on the roll, a player means the character that they speak as, or else their only one.
  if (!named && isPlayer) candidates = called(who).length ? called(who) : usable.filter(characterOf);
  return candidates.length === 1 ? candidates[0] : candidates.find(({ id }) => id === currentTurn());
}

/**
 * @param {import("pifia/roll20").Attack} attack
 * @param {import("pifia/roll20").Throw} thrown
 * @param {Roll20Object | undefined} token
 */
function offerAttack(attack, { natural, formula, outcome }, token) {
  const { damage, rolls } = weapons.fromRolls(attack.damage, saved().pack.damage_types);
  const id = saveOffer({
    ...(outcome === "unknown" ? { attack_roll: { formula, natural } } : { outcome, natural }),
    weapon: { name: shortened(attack.weapon) || null, damage, tags: attack.tags },
    rolls,
    ...(attack.hidden && { visibility: "gm" }),
  });
  const tokens = `${token?.id ?? pick("attacker")} ${outcome === "fumble" ? "-" : pick("target")}`;
  const buttons = ["melee", "ranged"].map((kind) =>
    chatButton(say(outcome === "unknown" ? kind : `${kind}_${outcome}`), `play ${id} ${kind} ${tokens}`),
  );
  const blanks = { token: token?.get("name") || say("someone"), natural, weapon: shortened(attack.weapon) };
  const sentences = [say(attack.weapon ? "rolled_with" : "rolled", blanks)];
  if (attack.throws.length > 1) {
    sentences.push(say("two_dice", { dice: attack.throws.map((each) => each.natural).join(", ") }));
  }
  tellGM([...sentences, ...buttons].join(" "));
}

/** @param {string[]} args  The offer's id, `melee`, `ranged` or `down`, the attacker, and the target or `-`. */
function playOffer([id, kind, attacker = "", target = "-"]) {
  const offer = saved().offers.find((other) => other.id === id);
  if (!offer) return tellGM(say("offer_gone"));
  if (!getObj("graphic", attacker) || (target !== "-" && !getObj("graphic", target))) {
    return tellGM(say("no_token"));
  }
  if (kind === "down" && (hpOf(target) ?? 0) > 0) return tellGM(say("up_again"));
  saved().offers = saved().offers.filter((other) => other !== offer);
  requestRoll({ ...offer.params, ...(kind !== "down" && { attack: kind }) }, attacker, target);
}

/** Another Mod's changes to a bar fire no event, so the Mod looks at the bars often. */
function lookAtBars() {
  if (saved().pack.triggers?.down) tokensInPlay().forEach((token) => noticeHp(token));
}

/**
 * Offers the pack's `down` table for a token that had HP when the Mod last looked, and has none left.
 * @param {Roll20Object} token
 * @param {string} [attacker]  Who is to blame, if that is known.
 */
function noticeHp(token, attacker = token.id) {
  const [before, hp] = [lastHp.get(token.id), hpOf(token.id)];
  lastHp.set(token.id, hp);
  const hasFallen = (before ?? 0) > 0 && hp !== null && hp <= 0;
  if (!hasFallen || !saved().pack.triggers?.down || markersOn(token).includes("dead")) return;
  for (const twin of tokensLinkedTo(token)) lastHp.set(twin.id, hp);
  const id = saveOffer({ trigger: "down" });
  const button = chatButton(say("roll_for_it"), `play ${id} down ${attacker} ${token.id}`);
  tellGM(`${say("is_down", { token: token.get("name") })} ${button}`);
}

/**
 * @param {Roll20Object} token
 * @param {Record<string, unknown>} previous
 */
function onBarChanged(token, previous) {
  if (!lastHp.has(token.id)) lastHp.set(token.id, wholeOrNull(previous[barField("value")]));
  noticeHp(token);
}

/**
 * Offers `down` for those whom a result has felled. An undo that leaves a token at 0 is no new fall.
 * @param {import("pifia/protocol").Resolution} resolution
 */
function noticeFalls({ method, effects, context }) {
  const [attacker] = onBoard([context.attacker ?? ""]);
  for (const effect of effects) {
    const token = effect.kind === "hp" && getObj("graphic", effect.token);
    if (token && method === "undo") lastHp.set(token.id, hpOf(token.id));
    else if (token) noticeHp(token, attacker);
  }
}
