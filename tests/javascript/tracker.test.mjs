import assert from "node:assert/strict";
import test from "node:test";

import { stepsFor } from "../../exporters/pifia_exporters/foundry/module/tracker.mjs";

const seat = (id, more) => ({ id, joined: 0, twins: [], ...more });
const ABC = [seat("a"), seat("b"), seat("c")];
const [BACK, NO_BUTTON, ON] = [-1, 0, 1];

/** Turns are written as `2b`, for b's in round 2. In the result `-` undoes one, and brackets mean it doesn't count. */
function steps(played, move, direction, seats = ABC) {
  const turns = [...played.split(" ").filter(Boolean), move].map((turn, index) => ({
    combat: "cave",
    round: Number.parseInt(turn),
    combatant: turn.replace(/\d+/, ""),
    time: 10 * (index + 1),
  }));
  const written = stepsFor(turns.pop(), direction, turns, seats).map((step) => {
    const turn = `${step.turn.round}${step.turn.combatant}`;
    if (step.do === "undo") return `-${turn}`;
    return step.counts ? turn : `(${turn})`;
  });
  return written.join(" ");
}

for (const [name, played, move, direction, expected] of [
  ["a combat first seen in a late round has nothing to catch up on", "", "5b", ON, "5b"],
  ["the same turn again is nothing", "1a 1b", "1b", NO_BUTTON, ""],
  ["whoever is passed over waits for the round's end", "1a", "1c", ON, "1c"],
  ["and passes their turn then", "1a 1c", "2b", ON, "1b 2b"],
  ["whole rounds pass", "1a 1b", "3a", NO_BUTTON, "1c 2a 2b 2c 3a"],
  ["a free order moves up the list", "1a 1c", "1b", NO_BUTTON, "1b"],
  ["and has nobody's turn in between", "1 1c 1 1a", "1", NO_BUTTON, "(1)"],
  ["a second turn in a round doesn't count", "1a 1c", "1a", NO_BUTTON, "(1a)"],
  ["nor is it taken for Previous Turn if it says that it goes on", "1a 1b", "1a", ON, "(1a)"],
  ["a macro can step back", "1a 1b", "1a", NO_BUTTON, "-1b"],
  ["going back undoes the turns that were passed", "1a 1c 1b 2a", "1c", BACK, "-2a -1b"],
  ["going back to somebody who was passed over plays their turn", "1a 1c", "1b", BACK, "-1c 1b"],
  ["going back before the start undoes everything", "1a 1b", "0", BACK, "-1b -1a"],
]) {
  test(name, () => assert.equal(steps(played, move, direction), expected));
}

test("a newcomer is owed no turn that had gone by when they joined", () => {
  const seats = [seat("x", { joined: 15 }), ...ABC, seat("y", { joined: 15 })];
  assert.equal(steps("1a 1b", "2x", ON, seats), "1c 1y 2x");
});

test("linked tokens share a turn, whichever of them plays", () => {
  const seats = [seat("a", { twins: ["b"] }), seat("b", { twins: ["a"] })];
  assert.equal(steps("1b", "3a", ON, seats), "(1a) 2a (2b) 3a");
});

test("a mistyped round passes twenty at most", () => {
  assert.equal(steps("1a", "9999a", NO_BUTTON).split(" ").length, 20 * 3 + 1);
});
