import assert from "node:assert/strict";
import test from "node:test";

import { Applier } from "../../exporters/pifia_exporters/client/applier.mjs";
import { damage, effect, FakeBridge, idle, memoryStore, refund, resolution } from "./support.mjs";

/** A tabletop with one orc. `decide` stands for the GM, and a test may replace it or any of the `tabletop`. */
async function table(t, { hp = 20, receipts = [] } = {}) {
  const bridge = new FakeBridge(t);
  const game = { bridge, hp, applied: [], reasons: [], errors: [], decide: () => ({ choice: "apply" }) };
  game.tabletop = {
    receipts: memoryStore(receipts),
    hp: () => game.hp,
    async apply({ kind, delta }, _resolution, undoing) {
      game.applied.push(kind);
      game.undoing = undoing;
      if (kind !== "hp") return {};
      game.hp += delta;
      return { change: delta };
    },
    async review(_offer, reason) {
      game.reasons.push(reason);
      return game.decide();
    },
    show: async () => {},
    fail: (error) => game.errors.push(error.message),
  };
  game.applier = new Applier(bridge.link, game.tabletop);
  bridge.link.deliver = (request) => game.applier.deliver(request);
  game.offer = (...args) => bridge.notify("resolution", resolution(...args));
  await bridge.connect();
  return game;
}

const ack = (id, hp = {}) => ["ack", { resolution: id, hp }];

test("an offer is applied and acked once, however often it comes", async (t) => {
  const game = await table(t);
  await game.offer("a", 1, [damage(5, 20)]);
  await game.offer("a", 1, [damage(5, 20)]);
  assert.deepEqual(game.bridge.pending, [ack("a")]);
  await game.bridge.reply();
  await game.offer("a", 1, [damage(5, 20)]);
  assert.deepEqual([game.hp, game.bridge.pending], [15, []]);
});

test("an offer whose ack was lost is acked again, and neither applied nor reviewed again", async (t) => {
  const game = await table(t);
  await game.offer("a", 1, [damage(5, 20)]);
  await game.bridge.drop();
  await game.bridge.connect({ unapplied: [resolution("a", 1, [damage(5, 20)], { redelivered: true })] });
  assert.deepEqual([game.hp, game.reasons, game.bridge.pending], [15, [null], [ack("a")]]);
});

test("a Resolution that is offered to another client is left alone", async (t) => {
  const game = await table(t);
  await game.offer("a", 1, [damage(5, 20)], { apply: false });
  assert.deepEqual([game.hp, game.bridge.pending], [20, []]);
});

test("waiting offers go in the bridge's order", async (t) => {
  const game = await table(t);
  game.decide = () => ({ choice: "later" });
  await game.offer("b", 2, [effect("death")]);
  await game.offer("a", 1, [damage(5, 20)]);
  game.decide = () => ({ choice: "apply" });
  game.applier.resume();
  await idle();
  await game.bridge.reply();
  assert.deepEqual(game.applied, ["hp", "death"]);
});

test("HP that have changed are put to the GM, damage stops at 0, and the ack says what was taken", async (t) => {
  const game = await table(t, { hp: 3 });
  await game.offer("a", 1, [damage(5, 20)]);
  assert.deepEqual(
    [game.reasons, game.hp, game.bridge.pending],
    [["hp_differs"], 0, [ack("a", { orc: -3 })]],
  );
});

test("what the GM has done by hand is acked and not applied", async (t) => {
  const game = await table(t, { hp: 15 });
  game.decide = () => ({ choice: "done" });
  await game.offer("a", 1, [damage(5, 20)], { redelivered: true });
  assert.deepEqual([game.reasons, game.hp, game.bridge.pending], [["redelivered"], 15, [ack("a")]]);
});

test("an edit changes the damage and leaves effects out, and the undo leaves them out too", async (t) => {
  const game = await table(t);
  game.decide = () => ({ choice: "apply", amounts: { 0: 2 }, omit: [1, 2] });
  const stun = effect("condition", { op: "add", condition: "stunned", instance: "1.1" });
  await game.offer("a", 1, [damage(5, 20), effect("death"), stun]);
  const clear = {
    event_id: "omit-1.1",
    action: "clear",
    token: "orc",
    condition: "stunned",
    instance: "1.1",
  };
  assert.deepEqual(game.bridge.pending, [ack("a", { orc: -2 })]);
  await game.bridge.reply();
  assert.deepEqual(game.bridge.pending, [["act", clear]]);

  game.decide = () => ({ choice: "apply" });
  const revive = effect("revive", { reverses: [{ resolution: "a", index: 1 }] });
  await game.offer("undo-a", 2, [refund(2, "a"), revive], { method: "undo" });
  assert.deepEqual([game.hp, game.applied], [20, ["hp", "hp"]]);
});

test("declining acks each part of the event with no change, and then undoes it", async (t) => {
  const game = await table(t);
  const { promise, resolve } = Promise.withResolvers();
  game.decide = () => promise;
  await game.offer("a", 1, [damage(5, 20)]);
  await game.offer("b", 2, [damage(1, 15)], { method: "answer", parent: "a" });
  resolve({ choice: "decline" });
  await idle();
  const queued = game.bridge.link.waiting.map(({ method, params }) => [method, params]);
  const undo = ["undo", { event_id: "undo-a", resolution: "a" }];
  assert.deepEqual([game.hp, queued], [20, [ack("a", { orc: 0 }), ack("b", { orc: 0 }), undo]]);
});

test("after a failure halfway, the GM is asked and only the rest is applied", async (t) => {
  const game = await table(t);
  const { apply } = game.tabletop;
  game.tabletop.apply = (one, ...rest) =>
    one.kind === "hp" ? apply(one, ...rest) : Promise.reject(Error("Locked"));
  await game.offer("a", 1, [damage(5, 20), effect("death")]);
  assert.deepEqual([game.errors, game.applier.paused, game.bridge.pending], [["Locked"], true, []]);
  game.tabletop.apply = apply;
  game.applier.resume();
  await idle();
  assert.deepEqual(
    [game.reasons, game.applied, game.bridge.pending],
    [[null, "failed"], ["hp", "death"], [ack("a")]],
  );
});

test("a tab that loses the role during a review applies nothing", async (t) => {
  const game = await table(t);
  const { promise, resolve } = Promise.withResolvers();
  game.decide = () => promise;
  await game.offer("a", 1, [damage(5, 20)]);
  await game.bridge.notify("role", { applier: false });
  resolve({ choice: "apply" });
  await idle();
  assert.deepEqual([game.hp, game.applier.offers, game.bridge.pending], [20, [], []]);
});

test("a roll waits for earlier damage, and goes with the HP that it left", async (t) => {
  let now = 1000;
  t.mock.method(Date, "now", () => (now += 1));
  const game = await table(t);
  const { promise, resolve } = Promise.withResolvers();
  game.decide = () => promise;
  await game.offer("a", 1, [damage(5, 20)]);
  await game.bridge.link.send("roll", { event_id: "b", tokens: [{ id: "orc", hp: 20 }] });
  t.mock.timers.tick(10);
  await idle();
  assert.deepEqual(game.bridge.pending, []);
  resolve({ choice: "apply" });
  await idle();
  await game.bridge.reply();
  assert.deepEqual(game.bridge.pending, [["roll", { event_id: "b", tokens: [{ id: "orc", hp: 15 }] }]]);
});

test("a full list of receipts drops its oldest, so a new offer still can't be applied twice", async (t) => {
  const old = Array.from({ length: 300 }, (_, index) => ({ id: `old-${index}`, effects: {} }));
  const game = await table(t, { receipts: old });
  await game.offer("new", 301, [damage(5, 20)]);
  await game.bridge.drop();
  await game.bridge.connect({ unapplied: [resolution("new", 301, [damage(5, 20)], { redelivered: true })] });
  const kept = game.tabletop.receipts.load().map(({ id }) => id);
  assert.deepEqual([game.hp, kept.length, kept[0], kept.at(-1)], [15, 300, "old-1", "new"]);
});

test("receipts in the released form still ack, decline and undo", async (t) => {
  const receipt = { token: "orc", at: 1760000000000, change: -4, memo: { from: 4, tempLost: 0 } };
  const receipts = [
    { id: "msg-1", effects: { 0: receipt } },
    { id: "msg-2", effects: {}, declined: true },
  ];
  const game = await table(t, { hp: 0, receipts });
  await game.offer("msg-1", 1, [damage(5, 20)], { redelivered: true });
  assert.deepEqual(game.bridge.pending, [ack("msg-1", { orc: -4 })]);
  await game.bridge.reply();
  await game.offer("undo-msg-1", 2, [refund(4, "msg-1")], { method: "undo" });
  await game.bridge.reply();
  await game.offer("msg-2", 3, [damage(1, 4)], { redelivered: true });
  assert.deepEqual([game.hp, game.undoing, game.bridge.pending], [4, [receipt], [ack("msg-2", { orc: 0 })]]);
});

for (const method of ["turn", "rolled", "pass_time"]) {
  test(`damage from ${method} and from its answer is applied once and undone exactly`, async (t) => {
    const game = await table(t, { hp: 6 });
    await game.offer("a", 1, [damage(4, 6)], { method });
    await game.bridge.drop();
    const again = resolution("a", 1, [damage(4, 6)], { method, redelivered: true });
    await game.bridge.connect({ unapplied: [again] });
    await game.bridge.reply();
    await game.offer("b", 2, [{ ...damage(5, 2), delta: -2 }], { method: "answer", parent: "a" });
    await game.bridge.reply();
    assert.equal(game.hp, 0);
    const reverses = ["a", "b"].map((id) => ({ resolution: id, index: 0 }));
    await game.offer("undo-a", 3, [{ ...refund(6, "a"), reverses }], { method: "undo" });
    assert.deepEqual([game.hp, game.reasons], [6, [null, null, null]]);
  });

  test(`${method} that only touches conditions takes no room among the receipts`, async (t) => {
    const game = await table(t);
    await game.offer("a", 1, [effect("condition")], { method });
    assert.deepEqual([game.tabletop.receipts.load(), game.bridge.pending], [[], [ack("a")]]);
  });

  test(`${method} goes with earlier healing counted once, however often it is sent`, async (t) => {
    let now = 1000;
    t.mock.method(Date, "now", () => (now += 1));
    const game = await table(t, { hp: 10 });
    const request = { method, params: { event_id: "b", tokens: [{ id: "orc", hp: 10 }] }, at: Date.now() };
    await game.offer("a", 1, [damage(-5, 10)]);
    await game.bridge.reply();
    void game.applier.deliver(request).catch(() => {});
    void game.applier.deliver(request).catch(() => {});
    await idle();
    const sent = [method, { event_id: "b", tokens: [{ id: "orc", hp: 15 }] }];
    assert.deepEqual(game.bridge.pending, [sent, sent]);
  });
}

for (const [start, lostMeanwhile, end] of [
  [3, 0, 3],
  [-4, 0, -4],
  [3, 7, 0],
  [-4, 2, -4],
]) {
  test(`healing from ${start} HP, undone after losing ${lostMeanwhile}, leaves ${end}`, async (t) => {
    const game = await table(t, { hp: start });
    await game.offer("a", 1, [damage(-6, start)]);
    assert.deepEqual([game.hp, game.bridge.pending], [start + 6, [ack("a")]]);
    await game.bridge.reply();
    game.hp -= lostMeanwhile;
    await game.offer("undo-a", 2, [refund(-6, "a")], { method: "undo" });
    assert.equal(game.hp, end);
  });
}

test("a withdrawn event is declined whether it is under review, put off or yet to come", async (t) => {
  const game = await table(t);
  const isDeclined = async (id) => {
    await idle();
    assert.deepEqual(game.bridge.pending, [ack(id, { orc: 0 })]);
    await game.bridge.reply();
    assert.deepEqual(game.bridge.pending, [["undo", { event_id: `undo-${id}`, resolution: id }]]);
    await game.bridge.reply(resolution(`undo-${id}`, 0));
  };
  game.tabletop.review = (_offer, _reason, closed) =>
    new Promise((resolve) => closed.addEventListener("abort", () => resolve({ choice: "later" })));
  await game.offer("a", 1, [damage(5, 20)]);
  game.applier.withdraw("a");
  await isDeclined("a");

  game.tabletop.review = async () => ({ choice: "later" });
  await game.offer("b", 2, [damage(5, 20)]);
  game.applier.withdraw("b");
  await isDeclined("b");

  game.applier.withdraw("c");
  await game.offer("c", 3, [damage(5, 20)]);
  await isDeclined("c");
  assert.deepEqual([game.hp, game.applier.offers], [20, []]);
});
