/** The combat tracker's buttons. Paths are in the published types, and are the same in v13 and v14. */

import { classes } from "./documents.mjs";

// Each button makes one update, whose options have a `direction` of 1 or -1 (client/documents/combat.d.mts,
// `TurnUpdateOptions` and `RoundUpdateOptions`). So Next Round fires `combatTurnChange` once, however many turns
// it skips. A system with a free order sets `turn` itself (foundryvtt/foundryvtt 13983).
Object.assign(classes.Combat.prototype, {
  nextRound() {
    return this.update({ round: this.round + 1, turn: 0 }, { direction: 1 });
  },
  nextTurn() {
    const isLast = this.turn === this.turns.length - 1;
    return isLast ? this.nextRound() : this.update({ turn: this.turn + 1 }, { direction: 1 });
  },
  previousRound() {
    // Round 0 has no turn (foundryvtt/foundryvtt 11238).
    const turn = this.round > 1 ? this.turns.length - 1 : null;
    return this.update({ round: this.round - 1, turn }, { direction: -1 });
  },
  previousTurn() {
    return this.turn ? this.update({ turn: this.turn - 1 }, { direction: -1 }) : this.previousRound();
  },
});

// "The Actor document which this Combatant represents, if any" (client/documents/combatant.d.mts).
Object.defineProperty(classes.Combatant.prototype, "actor", {
  get() {
    return this.token?.actor ?? game.actors.get(this.actorId) ?? null;
  },
});
