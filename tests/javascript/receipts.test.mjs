import assert from "node:assert/strict";
import test from "node:test";

import * as receipts from "../../exporters/pifia_exporters/client/receipts.mjs";
import { damage, effect, refund, resolution } from "./support.mjs";

const among = (list) => (id) => list.find((each) => each.id === id);
const indexesToApply = (offer, list) => receipts.effectsToApply(offer, among(list)).map(([index]) => index);

test("saving receipts again makes them the newest, and the oldest go first", () => {
  const list = Object.freeze([{ id: "a" }, { id: "b" }, { id: "c" }]);
  assert.deepEqual(receipts.withNewest(list, { id: "a" }, 3), [{ id: "b" }, { id: "c" }, { id: "a" }]);
  assert.deepEqual(receipts.withNewest(list, { id: "d" }, 3), [{ id: "b" }, { id: "c" }, { id: "d" }]);
});

test("conditions, and effects that have a receipt, need no applying", () => {
  const offer = resolution("a", 1, [damage(5, 20), effect("condition"), effect("death")]);
  assert.deepEqual(indexesToApply(offer, []), [0, 2]);
  assert.deepEqual(indexesToApply(offer, [{ id: "a", effects: { 0: { change: -5 } } }]), [2]);
});

for (const [original, list, toApply, reason] of [
  ["was applied", [{ id: "a", effects: { 0: { change: -5 } } }], [0], null],
  ["was skipped", [{ id: "a", effects: { 0: { skipped: true } } }], [], null],
  ["was declined", [{ id: "a", effects: {}, declined: true }], [], null],
  ["is unknown", [], [0], "unknown_original"],
]) {
  test(`an undo whose original ${original}`, () => {
    const undo = resolution("undo-a", 2, [refund(5, "a")], { method: "undo" });
    assert.deepEqual(indexesToApply(undo, list), toApply);
    assert.equal(
      receipts.reasonToAsk(undo, among(list), () => 15),
      reason,
    );
  });
}

test("an undo gives HP back even to a token at 0 or below", () => {
  assert.deepEqual([receipts.hpChange(-5, 0), receipts.hpChange(-5, -9)], [5, 5]);
});

test("declining an answer undoes its event, and declining an undo undoes nothing", () => {
  assert.equal(receipts.eventToUndo(resolution("b", 2, [], { method: "answer", parent: "a" })), "a");
  assert.equal(receipts.eventToUndo(resolution("c", 3, [], { method: "undo" })), null);
});

test("only a token's own later changes count towards its snapshot", () => {
  const change = (token, at, amount) => ({ effects: { 0: { token, at, change: amount } } });
  const list = [change("orc", 5, -1), change("orc", 15, -2), change("imp", 15, -4), change("orc", 20, -8)];
  assert.equal(receipts.hpChangeSince(list, "orc", 10), -10);
});

for (const [name, kept, offer, toApply] of [
  ["of the same epoch count", { epoch: "one" }, { epoch: "one" }, []],
  ["from before a restore don't count", { epoch: "one" }, { epoch: "two" }, [0]],
  [
    "from before a restore don't count for a repeat either",
    { epoch: "one" },
    { epoch: "two", redelivered: true },
    [0],
  ],
  ["of release 0.1 count for what it recorded", {}, { epoch: null }, []],
  ["of release 0.1 count for a repeat", {}, { epoch: "two", redelivered: true }, []],
  ["of release 0.1 don't count for a first offer", {}, { epoch: "two" }, [0]],
]) {
  test(`receipts ${name}`, () => {
    const list = [{ id: "a", effects: { 0: { change: -5 } }, ...kept }];
    assert.deepEqual(
      indexesToApply(resolution("a", 1, [damage(5, 20)], { method: "answer", ...offer }), list),
      toApply,
    );
  });
}

for (const [parts, amount, expected] of [
  [{ slashing: 7, fire: 3 }, 10, { slashing: 7, fire: 3 }],
  [{ slashing: 7, fire: 3 }, 5, { slashing: 4, fire: 1 }],
  [{ slashing: 7, fire: 3 }, -2, { null: -2 }],
  [{ fire: 7, null: -3 }, 4, { fire: 7, null: -3 }],
  [{ fire: 7, null: -3 }, 2, { null: 2 }],
]) {
  test(`the parts ${JSON.stringify(parts)} still add up when the GM makes it ${amount}`, () => {
    const list = Object.entries(parts).map(([type, part]) => ({ type, amount: part }));
    const total = list.reduce((sum, part) => sum + part.amount, 0);
    const hit = { ...damage(total, 20), parts: list };
    const { apply } = receipts.planEffect(hit, 0, { choice: "apply", amounts: { 0: amount } }, () => 20);
    const planned = Object.fromEntries(apply.parts.map((part) => [part.type, part.amount]));
    assert.deepEqual([apply.delta, planned], [-amount, expected]);
  });
}
