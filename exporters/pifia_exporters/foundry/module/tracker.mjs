/**
 * What a move of the combat tracker means: which turns to undo, and which to play.
 *
 * Timers count each combatant once a round, in whatever order the table plays. The turns that stand in the
 * bridge are the only record of who has played, so a turn's event id says whose it is.
 */

/** A round number that was mistyped must not play thousands of turns. */
const MOST_ROUNDS_PASSED = 20;

/**
 * @typedef {object} Turn
 * @property {string} combat
 * @property {number} round
 * @property {string} combatant  Empty while it is nobody's turn.
 * @property {number} time  The server's, as the tracker moved. A turn played again after a rewind has a new one.
 */
/**
 * @typedef {object} Seat  A combatant.
 * @property {string} id
 * @property {number} joined  The server's time.
 * @property {string[]} twins  The other combatants whose tokens are linked to the same actor.
 */
/** @typedef {{ do: "undo", turn: Turn } | { do: "play", turn: Turn, counts: boolean }} Step */

/**
 * The same in every tab.
 * @param {Turn} turn
 */
export function turnId({ combat, round, combatant, time }) {
  return ["turn", combat, round, combatant, time].join("/");
}

/**
 * Any other id, such as that of a turn passed by hand, gives null.
 * @param {string | null} eventId
 * @returns {Turn | null}
 */
export function readTurnId(eventId) {
  const [kind, combat = "", round, combatant = "", time] = eventId?.split("/") ?? [];
  return kind === "turn" ? { combat, round: Number(round), combatant, time: Number(time) } : null;
}

/**
 * @param {Turn} move  Where the tracker has gone.
 * @param {number} direction  1 or -1 if one of the tracker's buttons moved it, and otherwise 0.
 * @param {Turn[]} played  The turns that stand, oldest first.
 * @param {Seat[]} seats  In the tracker's order.
 * @returns {Step[]}
 */
export function stepsFor(move, direction, played, seats) {
  const latest = played.at(-1);
  // A later time means that another tab has already gone further.
  if (latest && (latest.time > move.time || isSame(latest, move))) return [];
  if (!latest || !goesBack(move, direction, played, seats))
    return play([...skipped(move, played, seats), move], played, seats);

  const place = played.findLastIndex((turn) => isSame(turn, move));
  if (place >= 0) return undo(played.slice(place + 1));
  // It has gone back to somebody who never had their turn, so they have it now.
  const kept =
    latest.round > move.round ? played.filter(({ round }) => round <= move.round) : played.slice(0, -1);
  return [...undo(played.slice(kept.length)), ...play([move], kept, seats)];
}

/**
 * @param {Turn} a
 * @param {Turn} b
 */
function isSame(a, b) {
  return a.round === b.round && a.combatant === b.combatant;
}

/**
 * Moving up the list is not going back, since in a free order anybody may be next.
 * @param {Turn} move
 * @param {number} direction
 * @param {Turn[]} played
 * @param {Seat[]} seats
 */
function goesBack(move, direction, played, seats) {
  const [latest, before] = [played.at(-1), played.at(-2)];
  if (latest && latest.round !== move.round) return move.round < latest.round;
  if (direction) return direction < 0;
  // A macro gives no direction. It goes back if it does just what Previous Turn would have done.
  const above = seats[placeOf(latest, seats) - 1];
  return above?.id === move.combatant && Boolean(before && isSame(before, move));
}

/**
 * @param {Turn | undefined} turn
 * @param {Seat[]} seats
 */
function placeOf(turn, seats) {
  return seats.findIndex(({ id }) => id === turn?.combatant);
}

/**
 * The turns that nobody took in the rounds that this move leaves behind. Until its round is over, a combatant
 * who has been passed over may still play.
 * @param {Turn} move
 * @param {Turn[]} played
 * @param {Seat[]} seats
 */
function skipped(move, played, seats) {
  const latest = played.at(-1);
  if (!latest) return [];
  /** @type {Turn[]} */
  const turns = [];
  for (let round = Math.max(latest.round, move.round - MOST_ROUNDS_PASSED); round < move.round; round++) {
    const taken = played.filter((turn) => turn.round === round);
    for (const [place, { id, joined }] of seats.entries()) {
      const cameTooLate = taken.some((turn) => turn.time < joined && placeOf(turn, seats) > place);
      const hasPlayed = taken.some((turn) => turn.combatant === id);
      if (!hasPlayed && !cameTooLate) turns.push({ ...move, round, combatant: id });
    }
  }
  return turns;
}

/**
 * A turn that doesn't count still ends the one before it.
 * @param {Turn[]} turns
 * @param {Turn[]} played
 * @param {Seat[]} seats
 * @returns {Step[]}
 */
function play(turns, played, seats) {
  const started = turns.filter(({ round }) => round > 0);
  return started.map((turn, index) => {
    const alike = [turn.combatant, ...(seats[placeOf(turn, seats)]?.twins ?? [])];
    const earlier = [...played, ...started.slice(0, index)];
    const counts = !earlier.some(({ round, combatant }) => round === turn.round && alike.includes(combatant));
    return { do: "play", turn, counts };
  });
}

/**
 * @param {Turn[]} turns  Oldest first.
 * @returns {Step[]}
 */
function undo(turns) {
  return turns.toReversed().map((turn) => ({ do: "undo", turn }));
}
