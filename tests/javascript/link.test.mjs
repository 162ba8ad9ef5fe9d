import assert from "node:assert/strict";
import test from "node:test";

import { Offline } from "../../exporters/pifia_exporters/client/errors.mjs";
import { undoId } from "../../exporters/pifia_exporters/client/ids.mjs";
import { UNFINISHED } from "../../exporters/pifia_exporters/client/link.mjs";
import { jsonStore } from "../../exporters/pifia_exporters/client/storage.mjs";
import { FakeBridge, idle, memoryStore, resolution } from "./support.mjs";

const endScene = (id) => ["end_scene", { event_id: id }];
const keys = (link) => link.waiting.map(({ key }) => key);

/** In small steps, so that a timer set by another also comes due. */
function pass(t, ms) {
  for (let passed = 0; passed < ms; passed += 50) t.mock.timers.tick(50);
}

test("requests wait for the link, then go in order and one at a time", async (t) => {
  const bridge = new FakeBridge(t);
  for (const id of ["a", "b", "a"]) await bridge.link.send(...endScene(id));
  await bridge.connect();
  assert.deepEqual(bridge.pending, [endScene("a")]);
  await bridge.reply(resolution("a", 1));
  assert.deepEqual(bridge.pending, [endScene("b")]);
  await bridge.reply(resolution("b", 2));
  assert.deepEqual([bridge.pending, keys(bridge.link)], [[], []]);
});

test("a request with several steps keeps its place, and can be held between them", async (t) => {
  const bridge = new FakeBridge(t);
  const delivered = [];
  bridge.link.deliver = async ({ key }) => (delivered.push(key) === 1 ? UNFINISHED : undefined);
  bridge.link.holding = () => delivered.length === 1;
  for (const id of ["a", "b"]) await bridge.link.send(...endScene(id));
  await bridge.connect();
  assert.deepEqual([delivered, keys(bridge.link)], [["a"], ["a", "b"]]);
  bridge.link.holding = () => false;
  await bridge.link.flush();
  assert.deepEqual([delivered, keys(bridge.link)], [["a", "a", "b"], []]);
});

test("a request whose reply was lost goes again after reconnecting", async (t) => {
  const bridge = new FakeBridge(t);
  await bridge.connect();
  await bridge.link.send(...endScene("a"));
  await bridge.drop();
  assert.equal(bridge.link.status, "offline");
  t.mock.timers.tick(250);
  assert.equal(bridge.sockets.length, 2);
  await bridge.connect();
  assert.deepEqual(bridge.pending, [endScene("a")]);
});

test("the wait between attempts grows to five seconds, and starts again after a success", async (t) => {
  const bridge = new FakeBridge(t);
  const waitsFor = async (ms) => {
    const attempts = bridge.sockets.length;
    await bridge.drop();
    t.mock.timers.tick(ms - 1);
    assert.equal(bridge.sockets.length, attempts);
    t.mock.timers.tick(1);
    assert.equal(bridge.sockets.length, attempts + 1);
  };
  void bridge.link.start();
  for (const ms of [250, 500, 1000, 2000, 5000, 5000]) await waitsFor(ms);
  await bridge.connect();
  await waitsFor(250);
});

test("a wrong secret stops the attempts", async (t) => {
  const bridge = new FakeBridge(t);
  bridge.open();
  await bridge.refuse(401);
  t.mock.timers.tick(60_000);
  assert.deepEqual([bridge.link.status, bridge.sockets.length], ["unpaired", 1]);
});

test("a call fails as Offline with no link, and when the link drops under it", async (t) => {
  const bridge = new FakeBridge(t);
  await assert.rejects(bridge.link.call("ping", {}), Offline);
  await bridge.connect();
  const rejected = assert.rejects(bridge.link.call("ping", {}), Offline);
  await bridge.drop();
  await rejected;
});

test("a refused request is reported and dropped, and the next one goes", async (t) => {
  const bridge = new FakeBridge(t);
  const refused = [];
  bridge.link.on("refused", ({ entry, error }) => refused.push([entry.key, error.code, error.field]));
  await bridge.connect();
  for (const id of ["a", "b"]) await bridge.link.send(...endScene(id));
  await bridge.refuse(-32602, { field: "target" });
  assert.deepEqual([refused, bridge.pending], [[["a", -32602, "target"]], [endScene("b")]]);
});

test("a request that the journal couldn't take goes again later", async (t) => {
  const bridge = new FakeBridge(t);
  await bridge.connect();
  await bridge.link.send(...endScene("a"));
  await bridge.refuse(503);
  assert.deepEqual(bridge.pending, []);
  t.mock.timers.tick(5000);
  await idle();
  assert.deepEqual(bridge.pending, [endScene("a")]);
});

test("open questions follow new resolutions, and a repeat doesn't reopen one", async (t) => {
  const bridge = new FakeBridge(t);
  await bridge.connect({ questions: [{ id: "old" }] });
  const asking = resolution("a", 1, [], { questions: [{ id: "q1" }, { id: "q2" }] });
  await bridge.notify("resolution", asking);
  await bridge.notify("resolution", resolution("b", 2, [], { answered: "q1", withdrawn: ["old"] }));
  await bridge.notify("resolution", { ...asking, redelivered: true });
  assert.deepEqual([...bridge.link.questions.keys()], ["q2"]);
});

test("an idle link pings, which keeps a service worker alive", async (t) => {
  const bridge = new FakeBridge(t);
  await bridge.connect();
  for (let round = 0; round < 5; round++) {
    pass(t, 10_000);
    assert.deepEqual(bridge.pending, [["ping", {}]]);
    await bridge.reply();
  }
  assert.deepEqual([bridge.link.status, bridge.sockets.length], ["online", 1]);
});

test("a frozen bridge is given up within 15 seconds, and tried until it thaws", async (t) => {
  const bridge = new FakeBridge(t);
  await bridge.connect();
  await bridge.link.send(...endScene("a"));
  pass(t, 15_000);
  assert.deepEqual([bridge.link.status, bridge.sockets.length], ["offline", 2]);
  pass(t, 15_000); // The system takes the connection, and nobody answers it.
  assert.equal(bridge.sockets.length, 3);
  await idle();
  await bridge.connect();
  assert.deepEqual([bridge.link.status, bridge.pending], ["online", [endScene("a")]]);
});

test("a request too large for a frame is refused here, counting bytes, and the next one goes", async (t) => {
  const bridge = new FakeBridge(t);
  const refused = [];
  bridge.link.on("refused", ({ entry, error }) => refused.push([entry.key, error.message]));
  await bridge.link.send("turn", { event_id: "large", active: ["ñ".repeat(2 ** 19)] });
  await bridge.link.send(...endScene("next"));
  await bridge.connect();
  assert.deepEqual([refused, bridge.pending], [[["large", "too_large_to_send"]], [endScene("next")]]);
});

test("a refusal with no id is for the oldest request", async (t) => {
  const bridge = new FakeBridge(t);
  await bridge.connect();
  for (const id of ["a", "b"]) await bridge.link.send(...endScene(id));
  bridge.socket.pending[0].id = null;
  await bridge.refuse(-32700);
  assert.deepEqual(bridge.pending, [endScene("b")]);
});

test("a backlog brings the open questions, reopens none, and is drawn once", async (t) => {
  const bridge = new FakeBridge(t);
  await bridge.connect({ seq: 2, questions: [{ id: "q1" }] });
  let changes = 0;
  bridge.link.on("change", () => changes++);
  await bridge.notify("resolution", resolution("a", 2, [], { questions: [{ id: "answered since" }] }));
  await bridge.notify("question", { id: "q2" });
  pass(t, 1000);
  assert.deepEqual([[...bridge.link.questions.keys()], changes], [["q1", "q2"], 1]);
});

test("an undo's id is never cut in the middle of an emoji", () => {
  assert.equal(undoId("💀".repeat(200)), `undo-${"💀".repeat(195)}`);
});

test("a queue in the released form is sent, and its keys still tell a repeat", async (t) => {
  const queue = memoryStore([
    { method: "ack", params: { resolution: "msg-1", hp: { orc: 0 } }, key: "ack msg-1", at: 1760000000000 },
    {
      method: "undo",
      params: { event_id: "undo-msg-1", resolution: "msg-1" },
      key: "undo-msg-1",
      at: 1760000000001,
    },
  ]);
  const bridge = new FakeBridge(t, queue);
  await bridge.link.send("ack", { resolution: "msg-1" });
  await bridge.connect();
  assert.deepEqual(bridge.pending, [["ack", { resolution: "msg-1", hp: { orc: 0 } }]]);
  await bridge.reply();
  assert.deepEqual(keys(bridge.link), ["undo-msg-1"]);
});

test("a store gives a fresh initial value for nothing or for damaged JSON", () => {
  for (const stored of [null, "[{"]) {
    const store = jsonStore({ getItem: () => stored }, "key", []);
    store.load().push("changed");
    assert.deepEqual(store.load(), []);
  }
});
